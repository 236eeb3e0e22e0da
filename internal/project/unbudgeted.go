package project

import (
	"context"
	"slices"

	"bottune/tuner"
)

// unbudgeted plays a built-in bot's games as a match would, with no budget of work. It is for the
// methods other than the default, which play as they were released so that their logs replay.
type unbudgeted struct{ tuner.Runner }

func (u unbudgeted) Run(ctx context.Context, jobs []tuner.Job, deliver func(int, tuner.Result) error) error {
	jobs = slices.Clone(jobs)
	for i := range jobs {
		jobs[i].Stage = tuner.Matching
	}
	return u.Runner.Run(ctx, jobs, deliver)
}
