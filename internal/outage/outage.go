// Package outage tells a broken referee or machine, which must stop the work, from weights or seeds
// whose games fail, which must not.
package outage

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"bottune/internal/game"
	"bottune/internal/store"
	"bottune/weights"
)

// So many failures within so many games may be an outage.
const (
	maxFailures   = 10
	failureWindow = 50
)

// Once nearly all of so many games have failed, there is nothing to learn from more.
const (
	hopelessWindow = 200
	hopelessShare  = 0.95
)

var errManyFailures = errors.New("too many failures")

// A Watch is a Runner that tries failed games again, and stops when outside programs are plainly broken.
type Watch struct {
	Runner game.Runner
	Fault  func(game.Job, game.Result) // is told of each game with a fault or a failure
	Warn   func(message string)
	Table  weights.Table // if set, failures are traced to one of its weights

	// Log, if set, is where the games are written as they are delivered. An outage's games are
	// cut from it, but never below Settled, so that they are played again once the cause is fixed.
	Log     *store.Log
	Settled int64

	started []string  // the programs that have played a game
	control *game.Job // the latest game that worked
	recent  []played  // the latest games
	fresh   int       // how many of them have come since the last control game
	lasting bool      // many games fail however often they are tried
}

type played struct {
	bot     game.Bot // the one that is being judged
	alone   bool
	seed    int64
	failure string
	offset  int64 // where the log has it
}

func (p played) failed() bool { return p.failure != "" }

// Reset forgets the failures so far, for games that go into another log.
func (w *Watch) Reset(log *store.Log, settled int64) {
	w.Log, w.Settled = log, settled
	w.recent, w.fresh, w.lasting = nil, 0, false
}

// LastFailed reports whether the latest game failed, which may be the start of an outage.
func (w *Watch) LastFailed() bool { return len(w.failures(1)) > 0 }

// LastFailure says what went wrong in the latest game that failed.
func (w *Watch) LastFailure() (failure string) {
	for _, p := range w.recent {
		failure = cmp.Or(p.failure, failure)
	}
	return failure
}

// Run implements game.Runner.
func (w *Watch) Run(ctx context.Context, jobs []game.Job, deliver func(int, game.Result) error) error {
	for done := 0; done < len(jobs); {
		rest := slices.Clone(jobs[done:])
		for i := range rest {
			rest[i].Retries = w.retries(rest[i].Stage)
		}
		err := w.Runner.Run(ctx, rest, func(i int, result game.Result) error {
			if err := w.inspect(rest[i], result); err != nil {
				return err
			}
			many := w.add(rest[i], result)
			done++
			if err := deliver(done-1, result); err != nil || !many {
				return err
			}
			return errManyFailures
		})
		if errors.Is(err, errManyFailures) {
			err = w.playControl(ctx)
		} else if err == nil && done < len(jobs) {
			err = errors.New("the Runner did not deliver every result")
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// retries is higher outside tuning, where a single lost output can outweigh a small gain.
func (w *Watch) retries(stage game.Stage) int {
	switch {
	case w.lasting, stage == game.Tuning && w.control == nil: // the latter for trial games
		return 0
	case stage == game.Tuning:
		return 1
	}
	return 3
}

// inspect reports a game's faults, and returns an error if there is no sense in going on.
func (w *Watch) inspect(job game.Job, result game.Result) error {
	if err := result.Validate(len(job.Seats)); err != nil {
		return fmt.Errorf("the game on seed %d gave %w", job.Seed, err)
	}
	for _, fault := range result.Faults {
		if bot := job.Seats[fault.Seat]; fault.Cause == game.NoStart && !slices.Contains(w.started, bot.Program()) {
			return fmt.Errorf("%s cannot start: it %s", bot.Name, fault.Detail)
		}
	}
	for _, bot := range job.Seats {
		if !slices.Contains(w.started, bot.Program()) {
			w.started = append(w.started, bot.Program())
		}
	}
	if result.Failure != "" || len(result.Faults) > 0 {
		w.Fault(job, result)
	}
	return nil
}

// add takes in a game, and reports whether so many have failed that it is time for a control game.
func (w *Watch) add(job game.Job, result game.Result) bool {
	judged := slices.IndexFunc(job.Seats, func(b game.Bot) bool {
		return b.Role == game.Candidate || b.Role == game.Tuned
	})
	p := played{bot: job.Seats[max(judged, 0)], alone: len(job.Seats) == 1, seed: job.Seed, failure: result.Failure}
	if w.Log != nil {
		p.offset = w.Log.Offset()
	}
	w.recent = append(w.recent[max(0, len(w.recent)-hopelessWindow+1):], p)
	w.fresh = min(w.fresh+1, failureWindow)
	if !p.failed() {
		w.control = &job
	}
	return p.failed() && len(w.failures(w.fresh)) >= maxFailures
}

// failures returns those among the last so many games.
func (w *Watch) failures(last int) []played {
	games := slices.Clone(w.recent[max(0, len(w.recent)-last):])
	return slices.DeleteFunc(games, func(p played) bool { return !p.failed() })
}

// playControl plays a game again that has worked. If it still does, the failures are the weights'
// or the seeds' own, and the work goes on.
func (w *Watch) playControl(ctx context.Context) error {
	if w.control == nil {
		return w.stop(w.failures(w.fresh), "no game has worked")
	}
	var control game.Result
	err := w.Runner.Run(ctx, []game.Job{*w.control}, func(_ int, result game.Result) error {
		control = result
		return nil
	})
	switch all := w.failures(hopelessWindow); {
	case err != nil:
		return err
	case control.Failure != "":
		return w.stop(w.failures(w.fresh), "they follow no weights, as a game that had worked now fails too")
	case len(all) >= hopelessShare*hopelessWindow:
		return w.stop(all, w.suspect())
	case !w.lasting:
		w.Warn("many games fail, and others still work, so this goes on: " + w.suspect())
	}
	w.fresh, w.lasting = 0, true
	return nil
}

func (w *Watch) stop(failures []played, cause string) error {
	last := failures[len(failures)-1]
	err := fmt.Errorf("%v: %d of the last games; %s. On seed %d, %s",
		errManyFailures, len(failures), cause, last.seed, last.failure)
	if w.Log == nil {
		return err
	}
	return errors.Join(err, w.Log.Rewind(max(failures[0].offset, w.Settled)))
}

// suspect names the bot whose games fail, or the threshold on one weight that best parts them from the others.
func (w *Watch) suspect() string {
	games, failures := slices.Clone(w.recent), w.failures(hopelessWindow)
	first := failures[0]
	others := slices.ContainsFunc(failures, func(p played) bool { return p.bot.Name != first.bot.Name })
	if first.alone && first.bot.Role != game.Candidate && !others {
		return "they follow the weights of " + first.bot.Name
	}
	if len(failures) == len(games) {
		games = append(games, played{bot: w.control.Seats[0]})
	}
	games = slices.DeleteFunc(games, func(p played) bool { return len(p.bot.Weights) != len(w.Table) })
	best, verdict := 0.6, "they follow no single weight"
	for i, weight := range w.Table {
		slices.SortFunc(games, func(a, b played) int { return cmp.Compare(a.bot.Weights[i], b.bot.Weights[i]) })
		gap := 0.0 // the share of the failures up to here, less that of the other games
		for k, p := range games[:max(0, len(games)-1)] {
			if p.failed() {
				gap += 1 / float64(len(failures))
			} else {
				gap -= 1 / float64(len(games)-len(failures))
			}
			below, above := p.bot.Weights[i], games[k+1].bot.Weights[i]
			switch {
			case below == above:
			case gap > best:
				best, verdict = gap, fmt.Sprintf("they follow %s below %v", weight.Name, above)
			case -gap > best:
				best, verdict = -gap, fmt.Sprintf("they follow %s above %v", weight.Name, below)
			}
		}
	}
	return verdict
}
