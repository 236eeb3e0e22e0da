package cluster

import (
	"context"
	"testing"

	"bottune/internal/playable"
	"bottune/tuner"
	"bottune/weights"
)

func TestOnlyABotThatNeverStartsFailsTheTrial(t *testing.T) {
	game := NewGame(playable.Game{Host: simulation{}, Game: tuner.Game{Seats: 1}, Weights: weights.Table{{Name: "a", Initial: 0.5, Max: 1}}}, nil)
	for name, crashes := range map[string]func(tuner.Job) bool{
		"on most seeds":            func(job tuner.Job) bool { return job.Seed%20 != 0 },
		"with the initial weights": func(job tuner.Job) bool { return job.Seats[0].Weights[0] == 0.5 },
		"always":                   func(tuner.Job) bool { return true },
	} {
		err := game.try(t.Context(), func(_ context.Context, job tuner.Job) (tuner.Result, error) {
			result := tuner.Result{Scores: []float64{0}}
			if crashes(job) {
				result.Faults = []tuner.Fault{{Cause: tuner.NoStart, Detail: "crashed"}}
			}
			return result, nil
		})
		if (err != nil) != (name == "always") {
			t.Errorf("for a bot that crashes %s, the error is %v", name, err)
		}
	}
}
