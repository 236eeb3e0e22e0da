package tuner

import (
	"context"
	"errors"
	"fmt"

	"bottune/engine"
	"bottune/internal/arena"
	"bottune/internal/store"
)

// A steward plays bouts: it takes from the log what is already there, logs the rest, and stops
// when outside programs are plainly broken.
type steward struct {
	game     engine.Game
	runner   arena.Runner
	observer Observer
	log      *store.Log // may be nil
	settled  int64      // how much of it a checkpoint rests on, and so must never be cut

	seen     map[string]bool // outside programs that have played a game
	played   int
	failures []failure // the latest
}

// A failure is the place of a failed game: its number, and where the log has it.
type failure struct {
	game   int
	offset int64
}

// useLog starts logging. What the log holds up to its present offset is settled.
func (s *steward) useLog(log *store.Log) {
	s.log, s.settled, s.failures = log, log.Offset(), nil
}

// lastFailed reports whether the latest game failed, which may be the start of a breakdown.
func (s *steward) lastFailed() bool {
	return len(s.failures) > 0 && s.failures[len(s.failures)-1].game == s.played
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
	return s.runner.Run(ctx, jobs, func(i int, result arena.Result) error {
		if err := s.inspect(jobs[i], result); err != nil {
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

	if s.played++; result.Failure != "" {
		return s.countFailure(job, result)
	}
	return nil
}

func (s *steward) countFailure(job arena.Job, result arena.Result) error {
	latest := failure{game: s.played}
	if s.log != nil {
		latest.offset = s.log.Offset()
	}
	if s.failures = append(s.failures, latest); len(s.failures) < maxFailures {
		return nil
	}
	oldest := s.failures[0]
	s.failures = s.failures[1:]
	span := latest.game - oldest.game + 1
	if span > failureWindow {
		return nil
	}
	err := fmt.Errorf("too many failures: %d of the last %d games. On seed %d, %s", maxFailures, span, job.Seed, result.Failure)
	if s.log != nil { // so that these games are played again once the cause is mended
		err = errors.Join(err, s.log.Rewind(max(oldest.offset, s.settled)))
	}
	return err
}

// identity is the same for bots that are the same program, whatever their weights.
func identity(bot arena.Bot) string {
	if len(bot.Command) == 0 {
		return bot.BuiltIn
	}
	return bot.Name
}
