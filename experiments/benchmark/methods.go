package main

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"bottune/cmaes"
	"bottune/experiments/benchmark/problems"
	"bottune/tuner"
)

const smallES = "small-es"

// tune returns the weights that a method has found after each of some budgets, which must rise.
func tune(p problems.Problem, method string, seed int64, start []float64, budgets ...int) ([][]float64, error) {
	if method == smallES {
		return tuneBySmallES(p, seed, start, budgets), nil
	}
	if method != string(cmaes.Steady) {
		p = againstRivalOnly(p)
	}
	run := tuner.Run{Plan: p.Plan, Runner: oneByOne(p.Play)}
	run.Plan.Optimizer, run.Plan.Seed, run.Plan.Start.Weights = cmaes.Method(method), seed, start
	answers := make([][]float64, len(budgets))
	// A shorter run is the beginning of a longer one, except with SPSA, which plans for its budget.
	for last, budget := range budgets {
		first := 0
		if method == string(cmaes.SPSA) {
			first = last
		} else if last < len(budgets)-1 {
			continue
		}
		run.Budget.Games = budget
		run.Hooks.Learned = func(games int, tuned func() []float64) {
			for i := first; i <= last; i++ {
				if games <= budgets[i] || answers[i] == nil {
					answers[i] = tuned()
				}
			}
		}
		if _, err := run.Tune(context.Background()); err != nil {
			return nil, err
		}
	}
	return answers, nil
}

// oneByOne is a Runner for games that take less time than handing them to a goroutine.
type oneByOne func(tuner.Job) tuner.Result

func (play oneByOne) Run(_ context.Context, jobs []tuner.Job, deliver func(int, tuner.Result) error) error {
	for i, job := range jobs {
		if err := deliver(i, play(job)); err != nil {
			return err
		}
	}
	return nil
}

// againstRivalOnly turns a match into a game for one, scored by the margin. The other methods would
// else spend games on self-play and never see a margin, which would flatter the default.
func againstRivalOnly(p problems.Problem) problems.Problem {
	if p.Plan.Game.Seats == 1 {
		return p
	}
	solo := p
	solo.Plan = tuner.Plan{Game: tuner.Game{Seats: 1}, Weights: p.Plan.Weights}
	solo.Play = func(job tuner.Job) tuner.Result {
		return tuner.Result{Scores: []float64{p.Lead(job.Seed, job.Seats[0].Weights)}}
	}
	return solo
}

// tuneBySmallES is an evolution strategy that anyone could write, and a strong rival. It plays mirrored
// pairs of random signs, each on its own seed, and answers with the mean's recent average.
func tuneBySmallES(p problems.Problem, seed int64, start []float64, budgets []int) (answers [][]float64) {
	const batch = 8
	table, rng := p.Plan.Weights, rand.New(rand.NewPCG(uint64(seed), 0))
	vector := func(point, signs []float64, width float64) []float64 {
		values := make([]float64, len(table))
		for i, w := range table {
			values[i] = w.FromUnit(min(max(point[i]+width*signs[i], 0), 1))
		}
		return values
	}
	mean, signs := make([]float64, len(table)), make([]float64, len(table))
	for i, w := range table {
		mean[i] = w.ToUnit(start[i])
	}
	average, pairs, meanSquare := slices.Clone(mean), 0.0, 0.0
	for _, budget := range budgets {
		for 2*(pairs+batch) <= float64(budget) {
			centre := slices.Clone(mean)
			for range batch {
				for i := range signs {
					signs[i] = float64(2*rng.IntN(2) - 1)
				}
				width, game := 0.14*math.Pow(1+pairs/50, -0.1), 1+rng.Int64N(1<<30)
				plus, minus := vector(centre, signs, width), vector(centre, signs, -width)
				lead := p.Plan.Game.Gain(p.Lead(game, plus), p.Lead(game, minus))
				pairs++
				meanSquare += (lead*lead - meanSquare) / min(pairs, 100)
				step := min(max(lead/math.Sqrt(meanSquare+1e-300), -2.5), 2.5) * 0.01 / math.Sqrt(1+pairs/60)
				for i, sign := range signs {
					mean[i] += step * sign
				}
			}
			for i := range mean {
				mean[i] = min(max(mean[i], 0), 1)
				average[i] += (mean[i] - average[i]) * 5 * batch / (pairs + 4*batch)
			}
		}
		answers = append(answers, vector(average, signs, 0))
	}
	return answers
}
