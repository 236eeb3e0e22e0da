package tuner

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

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

// A failureWatch tells an outage, which stops the work, from weights or seeds that fail, which do not.
type failureWatch struct {
	recent  []playedGame // the latest games
	fresh   int          // how many of them have come since the last control game
	control *Job         // the latest that worked
	lasting bool         // many games fail however often they are tried
}

type playedGame struct {
	Record
	offset int64 // where the log has it
}

func failed(game playedGame) bool { return game.Failure != "" }

// add takes in a game, and reports whether so many have failed that it is time for a control game.
func (w *failureWatch) add(job Job, game playedGame) bool {
	w.recent = append(w.recent[max(0, len(w.recent)-hopelessWindow+1):], game)
	if w.fresh = min(w.fresh+1, failureWindow); !failed(game) {
		w.control = &job
		return false
	}
	return len(w.failures(w.fresh)) >= maxFailures
}

// failures returns those among the last so many games.
func (w *failureWatch) failures(last int) []playedGame {
	games := slices.Clone(w.recent[max(0, len(w.recent)-last):])
	return slices.DeleteFunc(games, func(game playedGame) bool { return !failed(game) })
}

// lastFailed reports whether the latest game failed, which may be the start of an outage.
func (w *failureWatch) lastFailed() bool { return len(w.failures(1)) > 0 }

// playControl plays a game again that has worked. If it still does, the failures are the weights'
// or the seeds' own, and the work goes on.
func (g *gameRunner) playControl(ctx context.Context) error {
	w := &g.watch
	failures, cause := w.failures(w.fresh), "no game has worked"
	if w.control != nil {
		var control Result
		if err := g.runner.Run(ctx, []Job{*w.control}, func(_ int, r Result) error { control = r; return nil }); err != nil {
			return err
		}
		switch all := w.failures(hopelessWindow); {
		case control.Failure != "":
			cause = "they follow no weights, as a game that had worked now fails too"
		case len(all) >= hopelessShare*hopelessWindow:
			failures, cause = all, w.suspect(g.table)
		default:
			if !w.lasting {
				g.hooks.Warn("many games fail, and others still work, so this goes on: " + w.suspect(g.table))
			}
			w.fresh, w.lasting = 0, true
			return nil
		}
	}
	last := failures[len(failures)-1]
	err := fmt.Errorf("%w: %d of the last games; %s. On seed %d, %s", errManyFailures, len(failures), cause, last.Seed, last.Failure)
	if g.log != nil { // so that these games are played again once the cause is fixed
		err = errors.Join(err, g.log.Rewind(max(failures[0].offset, g.settled)))
	}
	return err
}

// suspect names the threshold on one weight that best parts the failed games from the others.
// Without a table, as in a match, it names the bot.
func (w *failureWatch) suspect(table weights.Table) string {
	games := slices.Clone(w.recent)
	failures := w.failures(len(games))
	if len(failures) == len(games) {
		games = append(games, playedGame{Record: Record{Weights: w.control.Seats[0].Weights}})
	}
	name := failures[0].Bots[failures[0].Seat]
	if len(failures[0].Bots) == 1 && failures[0].Role != Candidate && !slices.ContainsFunc(failures, func(f playedGame) bool { return f.Bots[0] != name }) {
		return "they follow the weights of " + name
	}
	games = slices.DeleteFunc(games, func(game playedGame) bool { return len(game.Weights) != len(table) })
	best, verdict := 0.6, "they follow no single weight"
	for i, weight := range table {
		slices.SortFunc(games, func(a, b playedGame) int { return cmp.Compare(a.Weights[i], b.Weights[i]) })
		gap := 0.0 // the share of the failures up to here, less that of the other games
		for k, game := range games[:max(0, len(games)-1)] {
			if failed(game) {
				gap += 1 / float64(len(failures))
			} else {
				gap -= 1 / float64(len(games)-len(failures))
			}
			if below, above := game.Weights[i], games[k+1].Weights[i]; below < above && math.Abs(gap) > best {
				if best, verdict = math.Abs(gap), fmt.Sprintf("they follow %s above %v", weight.Name, below); gap > 0 {
					verdict = fmt.Sprintf("they follow %s below %v", weight.Name, above)
				}
			}
		}
	}
	return verdict
}
