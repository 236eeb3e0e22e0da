package cli

import (
	"context"
	"fmt"
	"slices"

	"bottune/internal/arena"
	"bottune/weights"
)

// A widened runner plays an older run's vectors on today's bot, with what that has gained since switched off.
type widened struct {
	arena.Runner
	today   weights.Table
	indices []int // in today's table, of each of the run's weights
}

// widen adapts a runner of today's bot to the weights that a run began with, or says why it cannot.
func widen(runner arena.Runner, then, today weights.Table) (arena.Runner, error) {
	w := widened{Runner: runner, today: today}
	for _, old := range then {
		i, err := today.Index(old.Name)
		if err != nil {
			return nil, fmt.Errorf("the bot no longer has the weight %q", old.Name)
		}
		if now := today[i]; old.Min < now.Min || old.Max > now.Max || old.Integer != now.Integer {
			return nil, fmt.Errorf("the range of the weight %q has changed", old.Name)
		}
		w.indices = append(w.indices, i)
	}
	if len(then) == len(today) && slices.IsSorted(w.indices) {
		return runner, nil
	}
	return w, nil
}

func (w widened) Run(ctx context.Context, jobs []arena.Job, deliver func(int, arena.Result) error) error {
	jobs = slices.Clone(jobs)
	for j := range jobs {
		jobs[j].Seats = slices.Clone(jobs[j].Seats)
		for seat, bot := range jobs[j].Seats {
			if bot.Weights == nil {
				continue
			}
			vector := w.today.Plain()
			for old, value := range bot.Weights {
				vector[w.indices[old]] = value
			}
			jobs[j].Seats[seat].Weights = vector
		}
	}
	return w.Runner.Run(ctx, jobs, deliver)
}
