package tuner

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"bottune/internal/store"
	"bottune/weights"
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

// A gameRunner plays scored jobs: it takes from the log what is already there, logs the rest,
// and stops when outside programs are plainly broken.
type gameRunner struct {
	game   Game
	table  weights.Table // may be nil
	runner Runner
	hooks  Hooks

	log     *store.Log         // may be nil
	settled int64              // how much of it a checkpoint rests on, and so must never be cut
	earlier map[int64][]Record // by seed: the sound games of an earlier check, wherever its log had them

	times *store.Log      // may be nil
	seen  map[string]bool // the programs that have played a game
	watch failureWatch
}

func newGameRunner(game Game, runner Runner, hooks Hooks) *gameRunner {
	return &gameRunner{game: game, runner: runner, hooks: hooks.complete(), seen: map[string]bool{}}
}

// openLog starts logging, if there is a folder. What the log holds up to the offset is settled.
func (g *gameRunner) openLog(folder *Folder, name string, offset int64) (err error) {
	g.closeLog()
	if g.settled, g.watch = offset, (failureWatch{control: g.watch.control}); folder != nil {
		g.log, err = store.OpenLog(folder.Path(name), offset)
	}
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
	if g.runner == nil {
		return errors.New("there is no Runner to play the games")
	}
	for ; g.log != nil && len(jobs) > 0; jobs = jobs[1:] {
		var record Record
		found, err := g.log.Replay(func(line []byte) (whole bool, err error) {
			record, whole, err = decodeRecord(g.log.Path(), line)
			return whole && jobs[0].is(record) && (jobs[0].Stage == Tuning || record.Sound()), err
		})
		if err != nil {
			return err
		} else if !found {
			break
		}
		if err := use(jobs[0].record(g.game, generation, record.Result), false); err != nil {
			return err
		}
	}
	for len(jobs) > 0 {
		done, err := g.playBatch(ctx, generation, jobs, use)
		if jobs = jobs[done:]; errors.Is(err, errManyFailures) {
			err = g.playControl(ctx)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// playBatch plays the jobs that no earlier check has, and says how many of all it has dealt with.
func (g *gameRunner) playBatch(ctx context.Context, generation int, jobs []scoredJob, use recordUser) (done int, _ error) {
	var unplayed []Job
	for _, job := range jobs {
		if _, found := g.recall(job); !found {
			job.Retries = g.retries(job.Stage)
			unplayed = append(unplayed, job.Job)
		}
	}
	keep := func(record Record, fresh bool) error {
		if done++; g.log != nil {
			if err := g.log.Append(record.encode()); err != nil {
				return err
			}
		}
		return use(record, fresh)
	}
	keepRecalled := func() (err error) {
		for err == nil && done < len(jobs) {
			result, found := g.recall(jobs[done])
			if !found {
				break
			}
			err = keep(jobs[done].record(g.game, generation, result), false)
		}
		return err
	}
	if err := keepRecalled(); err != nil {
		return done, err
	}
	err := g.runner.Run(ctx, unplayed, func(i int, result Result) error {
		if err := g.inspect(unplayed[i], result); err != nil {
			return err
		}
		game := playedGame{Record: jobs[done].record(g.game, generation, result)}
		if g.log != nil {
			game.offset = g.log.Offset()
		}
		g.hooks.Scored(unplayed[i], game.Record)
		if err := cmp.Or(g.logTime(unplayed[i].Stage, game.Record), keep(game.Record, true)); err != nil {
			return err
		} else if g.watch.add(unplayed[i], game) {
			return errManyFailures
		}
		return keepRecalled()
	})
	if err == nil && done < len(jobs) {
		err = errors.New("the Runner did not deliver every result")
	}
	return done, err
}

func (g *gameRunner) recall(job scoredJob) (Result, bool) {
	i := slices.IndexFunc(g.earlier[job.Seed], job.is)
	if i < 0 {
		return Result{}, false
	}
	return g.earlier[job.Seed][i].Result, true
}

// retries is higher outside tuning, where a single lost output can outweigh a small gain.
func (g *gameRunner) retries(stage Stage) int {
	switch {
	case g.watch.lasting, stage == Tuning && g.watch.control == nil: // the latter for trial games
		return 0
	case stage == Tuning:
		return 1
	}
	return 3
}

// inspect reports a game's faults, and returns an error if there is no sense in going on.
func (g *gameRunner) inspect(job Job, result Result) error {
	if err := result.Validate(len(job.Seats)); err != nil {
		return fmt.Errorf("the game on seed %d gave %w", job.Seed, err)
	}
	for _, fault := range result.Faults {
		if bot := job.Seats[fault.Seat]; fault.Cause == NoStart && !g.seen[program(bot)] {
			return fmt.Errorf("%s cannot start: it %s", bot.Name, fault.Detail)
		}
	}
	for _, bot := range job.Seats {
		g.seen[program(bot)] = true
	}
	if result.Failure != "" || len(result.Faults) > 0 {
		g.hooks.Fault(job, result)
	}
	return nil
}

// program is the same for bots that are the same program, whatever their weights.
func program(bot Bot) string { return bot.BuiltIn + strings.Join(bot.Command, " ") }
