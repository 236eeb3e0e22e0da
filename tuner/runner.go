package tuner

import (
	"context"
	"errors"
	"slices"

	"bottune/internal/game"
	"bottune/internal/outage"
	"bottune/internal/store"
)

// Hooks are told how things go, from one goroutine. Each may be nil.
type Hooks struct {
	// Begin starts a stretch of work. It has so many games, or lasts so many seconds, to go.
	Begin func(title string, games int, seconds float64)
	// Played counts one game; strength is the running figure, in the game's measure.
	Played func(strength float64)
	// Scored gets each game that was played rather than read from a log, with its Details.
	Scored func(Job, Record)
	// Learned is called between generations, when the Runner is free, with the games played so far
	// and a function that returns the best weights by now.
	Learned func(games int, tuned func() []float64)
	// Fault reports a game with a fault or a failure.
	Fault func(Job, Result)
	Warn  func(message string)
}

func (h Hooks) complete() Hooks {
	if h.Begin == nil {
		h.Begin = func(string, int, float64) {}
	}
	if h.Played == nil {
		h.Played = func(float64) {}
	}
	if h.Scored == nil {
		h.Scored = func(Job, Record) {}
	}
	if h.Learned == nil {
		h.Learned = func(int, func() []float64) {}
	}
	if h.Fault == nil {
		h.Fault = func(Job, Result) {}
	}
	if h.Warn == nil {
		h.Warn = func(string) {}
	}
	return h
}

// A gameRunner plays scored jobs: it takes from the log what is already there, and logs the rest.
type gameRunner struct {
	game  Game
	hooks Hooks
	watch outage.Watch

	log     *store.Log         // may be nil
	earlier map[int64][]Record // by seed: the sound games of an earlier check, wherever its log had them
	times   *store.Log         // may be nil
}

func newGameRunner(game Game, runner Runner, hooks Hooks) *gameRunner {
	hooks = hooks.complete()
	return &gameRunner{
		game: game, hooks: hooks, watch: outage.Watch{Runner: runner, Fault: hooks.Fault, Warn: hooks.Warn},
	}
}

// openLog starts logging, if there is a folder. What the log holds up to the offset is settled.
func (g *gameRunner) openLog(folder *Folder, name string, offset int64) (err error) {
	g.closeLog()
	if folder != nil {
		g.log, err = store.OpenLog(folder.Path(name), offset)
	}
	g.watch.Reset(g.log, offset)
	return err
}

func (g *gameRunner) closeLog() {
	if g.log != nil {
		g.log.Close()
		g.log = nil
	}
}

// A recordUser takes the records of some jobs, in order. fresh is false for one from a log.
type recordUser func(r Record, fresh bool) error

func (g *gameRunner) play(ctx context.Context, generation int, jobs []scoredJob, use recordUser) error {
	if g.watch.Runner == nil {
		return errors.New("there is no Runner to play the games")
	}
	jobs, err := g.replay(generation, jobs, use)
	if err != nil {
		return err
	}
	plain := make([]Job, len(jobs))
	for i, job := range jobs {
		plain[i] = job.Job
	}
	recall := func(i int) *Result {
		earlier := g.earlier[jobs[i].Seed]
		if at := slices.IndexFunc(earlier, jobs[i].is); at >= 0 {
			return &earlier[at].Result
		}
		return nil
	}
	return game.RunUnknown(ctx, &g.watch, plain, recall, func(i int, result Result, fresh bool) (err error) {
		record := jobs[i].record(g.game, generation, result)
		if fresh {
			g.hooks.Scored(plain[i], record)
			err = g.logTime(plain[i].Stage, record)
		}
		if err == nil && g.log != nil {
			err = g.log.Append(record.encode())
		}
		if err != nil {
			return err
		}
		return use(record, fresh)
	})
}

// replay takes from the log the jobs that are next in it, and returns the others.
func (g *gameRunner) replay(generation int, jobs []scoredJob, use recordUser) ([]scoredJob, error) {
	for ; g.log != nil && len(jobs) > 0; jobs = jobs[1:] {
		var record Record
		found, err := g.log.Replay(func(line []byte) (whole bool, err error) {
			record, whole, err = decodeRecord(g.log.Path(), line)
			return whole && jobs[0].is(record) && (jobs[0].Stage == Tuning || record.Sound()), err
		})
		if !found {
			return jobs, err
		}
		if err := use(jobs[0].record(g.game, generation, record.Result), false); err != nil {
			return nil, err
		}
	}
	return jobs, nil
}
