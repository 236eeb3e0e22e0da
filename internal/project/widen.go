package project

import (
	"context"
	"fmt"
	"slices"

	"bottune/tuner"
	"bottune/weights"
)

// A widening plays an older run's vectors on today's bot, with what that has gained since switched off.
type widening struct {
	today   weights.Table
	indices []int // in today's table, of each of the run's weights
	next    tuner.Runner
}

func newWidening(then, today weights.Table) (widening, error) {
	w := widening{today: today}
	for _, old := range then {
		i, err := today.Index(old.Name)
		if err != nil {
			return w, fmt.Errorf("the bot no longer has the weight %q", old.Name)
		}
		if now := today[i]; old.Min < now.Min || old.Max > now.Max || old.Integer != now.Integer {
			return w, fmt.Errorf("the range of the weight %q has changed", old.Name)
		}
		w.indices = append(w.indices, i)
	}
	return w, nil
}

func (w widening) job(job tuner.Job) tuner.Job {
	job.Seats = slices.Clone(job.Seats)
	for seat, bot := range job.Seats {
		if bot.Weights != nil {
			job.Seats[seat].Weights = w.today.Plain()
		}
		for old, value := range bot.Weights {
			job.Seats[seat].Weights[w.indices[old]] = value
		}
	}
	return job
}

// runner adapts a runner of today's bot.
func (w widening) runner(next tuner.Runner) tuner.Runner {
	w.next = next
	if len(w.indices) == len(w.today) && slices.IsSorted(w.indices) {
		return next
	}
	return w
}

func (w widening) Run(ctx context.Context, jobs []tuner.Job, deliver func(int, tuner.Result) error) error {
	jobs = slices.Clone(jobs)
	for i := range jobs {
		jobs[i] = w.job(jobs[i])
	}
	return w.next.Run(ctx, jobs, deliver)
}
