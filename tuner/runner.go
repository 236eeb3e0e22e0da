package tuner

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"bottune/internal/store"
)

// Hooks are told how things go, from one goroutine. Each may be nil.
type Hooks struct {
	// Begin starts a stretch of work. It has so many games, or lasts so many seconds, to go.
	Begin func(title string, games int, seconds float64)
	// Played counts one game; strength is the running figure, in the game's measure.
	Played func(strength float64)
	// Fault reports a game with a fault or a failure.
	Fault func(Job, Result)
	Warn  func(message string)
}

// A gameRunner plays scored jobs: it takes from the log what is already there, logs the rest,
// and stops when outside programs are plainly broken.
type gameRunner struct {
	game    Game
	runner  Runner
	hooks   Hooks
	log     *store.Log // may be nil
	settled int64      // how much of it a checkpoint rests on, and so must never be cut

	seen     map[string]bool // the programs that have played a game
	played   int
	failures []failure // the latest
}

func newGameRunner(game Game, runner Runner, hooks Hooks) *gameRunner {
	if hooks.Begin == nil {
		hooks.Begin = func(string, int, float64) {}
	}
	if hooks.Played == nil {
		hooks.Played = func(float64) {}
	}
	if hooks.Fault == nil {
		hooks.Fault = func(Job, Result) {}
	}
	if hooks.Warn == nil {
		hooks.Warn = func(string) {}
	}
	return &gameRunner{game: game, runner: runner, hooks: hooks, seen: map[string]bool{}}
}

// A failure is the place of a failed game: its number, and where the log has it.
type failure struct {
	game   int
	offset int64
}

// openLog starts logging, if there is a folder. What the log holds up to the offset is settled.
func (g *gameRunner) openLog(folder *Folder, name string, offset int64) (err error) {
	g.closeLog()
	if g.settled, g.failures = offset, nil; folder != nil {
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

// lastFailed reports whether the latest game failed, which may be the start of a breakdown.
func (g *gameRunner) lastFailed() bool {
	return len(g.failures) > 0 && g.failures[len(g.failures)-1].game == g.played
}

// So many failures within so many games stop the work.
const (
	maxFailures   = 10
	failureWindow = 50
)

// play hands each job's record to use, in order. fresh is false for one from the log.
func (g *gameRunner) play(ctx context.Context, generation int, jobs []scoredJob, use func(r Record, fresh bool) error) error {
	for ; g.log != nil && len(jobs) > 0; jobs = jobs[1:] {
		var record Record
		found, err := g.log.Replay(func(line []byte) (whole bool, err error) {
			record, whole, err = decodeRecord(g.log.Path(), line)
			return whole && jobs[0].is(record), err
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
	plain := make([]Job, len(jobs))
	for i, job := range jobs {
		plain[i] = job.Job
	}
	if g.runner == nil {
		return errors.New("there is no Runner to play the games")
	}
	return g.runner.Run(ctx, plain, func(i int, result Result) error {
		if err := g.inspect(plain[i], result); err != nil {
			return err
		}
		record := jobs[i].record(g.game, generation, result)
		if g.log != nil {
			if err := g.log.Append(record.encode()); err != nil {
				return err
			}
		}
		return use(record, true)
	})
}

// inspect reports a game's faults, and returns an error if there is no sense in going on.
func (g *gameRunner) inspect(job Job, result Result) error {
	if err := result.validate(len(job.Seats)); err != nil {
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

	if g.played++; result.Failure != "" {
		return g.countFailure(job, result)
	}
	return nil
}

func (g *gameRunner) countFailure(job Job, result Result) error {
	latest := failure{game: g.played}
	if g.log != nil {
		latest.offset = g.log.Offset()
	}
	if g.failures = append(g.failures, latest); len(g.failures) < maxFailures {
		return nil
	}
	oldest := g.failures[0]
	g.failures = g.failures[1:]
	span := latest.game - oldest.game + 1
	if span > failureWindow {
		return nil
	}
	err := fmt.Errorf("too many failures: %d of the last %d games. On seed %d, %s", maxFailures, span, job.Seed, result.Failure)
	if g.log != nil { // so that these games are played again once the cause is fixed
		err = errors.Join(err, g.log.Rewind(max(oldest.offset, g.settled)))
	}
	return err
}

// program is the same for bots that are the same program, whatever their weights.
func program(bot Bot) string { return bot.BuiltIn + strings.Join(bot.Command, " ") }
