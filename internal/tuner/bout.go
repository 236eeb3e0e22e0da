package tuner

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"bottune/engine"
	"bottune/internal/arena"
	"bottune/internal/store"
)

// An Observer is told how things go, from one goroutine.
type Observer interface {
	// Begin starts a stretch of work. It has so many games, or lasts so many seconds, to go.
	Begin(title string, games int, seconds float64)
	// Played counts one game; strength is the running figure, in the game's measure.
	Played(strength float64)
	// Mishap reports a fault or a failure in a job.
	Mishap(job arena.Job, result arena.Result)
	Warn(message string)
}

// A bout is a job with a question: how does the bot in this seat do?
type bout struct {
	arena.Job
	seat     int
	rival    int    // the seat that it is measured against, or everybody
	opponent string // under which name the result is totalled
}

const everybody = -1

// newBout seats a bot among copies of an opponent.
func newBout(venue store.Venue, seed int64, bot arena.Bot, seat int, opponent arena.Bot) bout {
	job := arena.Job{Game: venue.Game.Name, Board: venue.Board, Objective: venue.Objective, Seed: seed}
	job.Seats = slices.Repeat([]arena.Bot{opponent}, venue.Game.Seats)
	job.Seats[seat] = bot
	b := bout{Job: job, seat: seat, rival: everybody}
	if venue.Game.Seats > 1 {
		b.opponent = opponent.Name
	}
	return b
}

func (b bout) names() []string {
	names := make([]string, len(b.Seats))
	for i, bot := range b.Seats {
		names[i] = bot.Name
	}
	return names
}

// value is a lone bot's score, or else its points: the share of rivals that it beat, a draw being half.
func (b bout) value(game engine.Game, scores []float64) float64 {
	if len(scores) == 1 {
		return scores[0]
	}
	points, rivals := 0.0, 0.0
	for seat, score := range scores {
		if seat == b.seat || b.rival != everybody && seat != b.rival {
			continue
		}
		rivals++
		if score == scores[b.seat] {
			points += 0.5
		} else if scores[b.seat] > score != game.Minimize {
			points++
		}
	}
	return points / rivals
}

// is reports whether a logged record is this very game.
func (b bout) is(r store.Record) bool {
	return r.Seed == b.Seed && r.Seat == b.seat && slices.Equal(r.Bots, b.names()) &&
		slices.Equal(r.Weights, b.Seats[b.seat].Weights)
}

// A steward plays bouts: it takes from the log what is already there, logs the rest, and stops
// when outside programs are plainly broken.
type steward struct {
	game     engine.Game
	runner   arena.Runner
	observer Observer
	log      *store.Log // may be nil

	seen     map[string]bool // outside programs that have played a game
	played   int
	failures []int // the numbers of the latest failed games
}

// So many failures within so many games stop the work.
const (
	maxFailures   = 10
	failureWindow = 50
)

// play hands each bout's record to use, in order. fresh is false for one from the log.
func (s *steward) play(ctx context.Context, generation int, bouts []bout, use func(r store.Record, fresh bool) error) error {
	for s.log != nil && len(bouts) > 0 {
		record, found, err := s.log.Replay(bouts[0].is)
		if err != nil {
			return err
		} else if !found {
			break
		}
		if err := use(record, false); err != nil {
			return err
		}
		bouts = bouts[1:]
	}
	jobs := make([]arena.Job, len(bouts))
	for i, b := range bouts {
		jobs[i] = b.Job
	}
	firstFailure := int64(-1)
	return s.runner.Run(ctx, jobs, func(i int, result arena.Result) error {
		if s.log != nil && result.Failure != "" && firstFailure < 0 {
			firstFailure = s.log.Offset()
		}
		if err := s.inspect(jobs[i], result); err != nil {
			if firstFailure >= 0 { // so that these games are played again once the cause is mended
				err = errors.Join(err, s.log.Rewind(firstFailure))
			}
			return err
		}
		record := s.record(generation, bouts[i], result)
		if s.log != nil {
			if err := s.log.Append(record); err != nil {
				return err
			}
		}
		return use(record, true)
	})
}

func (s *steward) record(generation int, b bout, result arena.Result) store.Record {
	r := store.Record{Generation: generation, Seed: b.Seed, Bots: b.names(), Seat: b.seat,
		Opponent: b.opponent, Result: result, Weights: b.Seats[b.seat].Weights}
	if result.Failure == "" {
		r.Value = new(b.value(s.game, result.Scores))
	}
	return r
}

// inspect reports a game's mishaps, and returns an error if there is no sense in going on.
func (s *steward) inspect(job arena.Job, result arena.Result) error {
	for _, fault := range result.Faults {
		if bot := job.Seats[fault.Seat]; fault.Cause == arena.NoStart && !s.seen[identity(bot)] {
			return fmt.Errorf("%s cannot start: it %s", bot.Name, fault.Detail)
		}
	}
	if s.seen == nil {
		s.seen = map[string]bool{}
	}
	for _, bot := range job.Seats {
		s.seen[identity(bot)] = true
	}
	if result.Failure != "" || len(result.Faults) > 0 {
		s.observer.Mishap(job, result)
	}

	s.played++
	if result.Failure == "" {
		return nil
	}
	s.failures = append(s.failures, s.played)
	if len(s.failures) < maxFailures {
		return nil
	}
	span := s.played - s.failures[0] + 1
	s.failures = s.failures[1:]
	if span > failureWindow {
		return nil
	}
	return fmt.Errorf("too many failures: %d of the last %d games. On seed %d, %s", maxFailures, span, job.Seed, result.Failure)
}

// identity is the same for bots that are the same program, whatever their weights.
func identity(bot arena.Bot) string {
	if len(bot.Command) == 0 {
		return bot.BuiltIn
	}
	return bot.Name
}
