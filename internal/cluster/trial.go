package cluster

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"

	"bottune/internal/clock"
	"bottune/internal/playable"
	"bottune/tuner"
)

// try makes sure that the user's programs work on this machine. Where they do not, games would
// come back as losses or failures, and spoil or stop a run that is sound.
//
// A bot may also crash by chance, or with some weights, on every machine. So one sound game is
// proof enough, and quick failures are tried many times, with other weights too.
func (g Game) try(ctx context.Context, player tuner.Player) error {
	const least, most = 3, 60
	if g.InProcess {
		return nil
	}
	watch := clock.Start()
	defer watch.Stop()
	trial := job{Game: g.Name, Variant: g.Variant}
	vector, problem := g.Weights.Initial(), ""
	for trial.Seed = 1; trial.Seed <= least || trial.Seed <= most && watch.Elapsed() < 2*silence; trial.Seed++ {
		trial.Seats = slices.Repeat([]seat{{Weights: vector, Search: playable.Fast}}, g.Seats)
		result, err := player.Play(ctx, trial.unpack())
		if err != nil {
			return cannotPlay(err)
		} else if breakdown(result) == "" {
			return nil
		}
		problem, vector = cmp.Or(problem, breakdown(result)), g.Weights.Initial()
		if trial.Seed%2 == 0 {
			for i, w := range g.Weights {
				vector[i] = w.FromUnit(rand.Float64())
			}
		}
	}
	return cannotPlay(errors.New(problem))
}

func cannotPlay(cause error) error { return fmt.Errorf("the worker cannot play: %w", cause) }

// breakdown says what in a result may be this machine's doing rather than the weights'.
func breakdown(result tuner.Result) string {
	for _, fault := range result.Faults {
		if fault.Cause == tuner.NoStart {
			return "the bot " + fault.Detail
		}
	}
	return result.Failure
}
