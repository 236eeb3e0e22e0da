package measure

import (
	"context"

	"bottune/internal/game"
	"bottune/tuner"
)

// sharing is a runner for a series of matches that have one bot and their seeds in common.
// In a single-player game it plays that bot's games only once, which nearly halves the cost.
type sharing struct {
	tuner.Runner
	common tuner.Role
	known  map[int64]*tuner.Result // by seed
	played int
}

func (m *meter) newSharing(common tuner.Role) *sharing {
	return &sharing{Runner: m.Runner, common: common, known: map[int64]*tuner.Result{}}
}

func (s *sharing) Run(ctx context.Context, jobs []tuner.Job, deliver func(int, tuner.Result) error) error {
	shared := func(i int) bool { return len(jobs[i].Seats) == 1 && jobs[i].Seats[0].Role == s.common }
	known := func(i int) *tuner.Result {
		if !shared(i) {
			return nil
		}
		return s.known[jobs[i].Seed]
	}
	return game.RunUnknown(ctx, s.Runner, jobs, known, func(i int, result tuner.Result, played bool) error {
		if played {
			s.played++
		}
		if shared(i) && result.Failure == "" {
			s.known[jobs[i].Seed] = &result
		}
		return deliver(i, result)
	})
}
