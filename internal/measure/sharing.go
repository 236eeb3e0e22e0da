package measure

import (
	"context"

	"bottune/tuner"
)

// sharing is a runner for a series of matches that have one bot and their seeds in common.
// In a single-player game it plays that bot's games only once, which nearly halves the cost.
type sharing struct {
	tuner.Runner
	common tuner.Role
	known  map[int64]tuner.Result // by seed
	played int
}

func (m *meter) newSharing(common tuner.Role) *sharing {
	return &sharing{Runner: m.Runner, common: common, known: map[int64]tuner.Result{}}
}

func (s *sharing) shared(job tuner.Job) bool {
	return len(job.Seats) == 1 && job.Seats[0].Role == s.common
}

func (s *sharing) Run(ctx context.Context, jobs []tuner.Job, deliver func(int, tuner.Result) error) error {
	var fresh []tuner.Job
	var places []int
	for i, job := range jobs {
		if _, known := s.known[job.Seed]; !known || !s.shared(job) {
			fresh, places = append(fresh, job), append(places, i)
		}
	}
	next := 0
	deliverKnown := func(until int) (err error) {
		for ; next < until && err == nil; next++ {
			err = deliver(next, s.known[jobs[next].Seed])
		}
		return err
	}
	err := s.Runner.Run(ctx, fresh, func(i int, result tuner.Result) error {
		if s.played++; s.shared(fresh[i]) && result.Failure == "" {
			s.known[fresh[i].Seed] = result
		}
		if err := deliverKnown(places[i]); err != nil {
			return err
		}
		next++
		return deliver(places[i], result)
	})
	if err != nil {
		return err
	}
	return deliverKnown(len(jobs))
}
