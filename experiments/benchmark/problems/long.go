package problems

import (
	"fmt"

	"bottune/tuner"
	"bottune/weights"
)

// Long returns the problems for runs of thousands of games. Their weights start in the middle of their range.
func Long() []Problem {
	lone := func(name string, w weights.Table, play func(tuner.Job) tuner.Result, games, tests int) Problem {
		return Problem{Name: name, Plan: tuner.Plan{Game: highest, Weights: w}, Play: play, Games: games, Tests: tests}
	}
	return []Problem{
		othello("pairs", pairWeights, newPairs, 50_000),
		othello("squares", 64, newSquares, 20_000),
		lone("tetris", Table(tetrisFeatures, -1, 1), alone(playTetris), 2000, 2000),
		lone("2048", Table(slideFeatures, -1, 1), alone(play2048), 2000, 1000),
		lone("cliff", Table(hazardWeights, 0, 1), hazard(cliff).play, 4000, 20_000),
		lone("ruin", Table(hazardWeights, 0, 1), hazard(rareRuin).play, 4000, 20_000),
		lone("failing", Table(hazardWeights, 0, 1), hazard(failingRegion).play, 4000, 20_000),
	}
}

// Table returns n weights that start in the middle of their range.
func Table(n int, low, high float64) weights.Table {
	t := make(weights.Table, n)
	for i := range t {
		t[i] = weights.Weight{Name: fmt.Sprint("w", i), Initial: (low + high) / 2, Min: low, Max: high}
	}
	return t
}

func alone(play func(seed int64, weights []float64) int) func(tuner.Job) tuner.Result {
	return func(job tuner.Job) tuner.Result {
		return tuner.Result{Scores: []float64{float64(play(job.Seed, job.Seats[0].Weights))}}
	}
}

// othello is played against the standard squares, which the tuner knows as a named opponent. It is told the discs.
func othello(name string, n int, evaluate func([]float64) evaluation, games int) Problem {
	rival := newSquares(standardSquares())
	play := func(job tuner.Job) tuner.Result {
		seats := [2]evaluation{rival, rival}
		for seat, bot := range job.Seats {
			if bot.Weights != nil {
				seats[seat] = evaluate(bot.Weights)
			}
		}
		discs := playOthello(job.Seed, seats)
		return tuner.Result{Scores: []float64{float64(discs[0]), float64(discs[1])}}
	}
	plan := tuner.Plan{Game: tuner.Game{Seats: 2}, Weights: Table(n, -1, 1), Opponents: []tuner.Bot{{BuiltIn: "standard"}}}
	return Problem{Name: name, Plan: plan, Play: play, Games: games, Tests: 10_000}
}
