package main

import (
	"cmp"
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"strconv"

	"gonum.org/v1/gonum/stat"

	"bottune/experiments/benchmark/problems"
	"bottune/experiments/benchmark/synthetic"
	"bottune/tuner"
)

// printLong shows the strength of each method's answer: its mean score on unseen seeds or, in a
// made-up problem, the Elo that it loses to the optimum.
func (e experiment) printLong(out io.Writer) error {
	printHeading(out, append([]string{"problem", "games"}, e.methods...)...)
	for _, p := range e.problems {
		games := cmp.Or(e.games, p.Games)
		row := []string{p.Name, strconv.Itoa(games)}
		for _, method := range e.methods {
			strengths := make([]float64, e.runs)
			for run := range strengths {
				answers, err := tune(p, method, e.seed+int64(run), p.Plan.Weights.Initial(), games)
				if err != nil {
					return fmt.Errorf("%s on %s: %w", method, p.Name, err)
				}
				if p.Loss != nil {
					strengths[run] = p.Loss(answers[0])
				} else {
					strengths[run] = stat.Mean(p.Test(answers[0], run*p.Tests, p.Tests), nil)
				}
			}
			row = append(row, cell(strengths))
		}
		printRow(out, row...)
	}
	return nil
}

// madeUp presents synthetic problems as games for one.
func madeUp(list []synthetic.Problem) func() []problems.Problem {
	return func() (all []problems.Problem) {
		for _, s := range list {
			p := problems.Problem{Name: s.Name, Loss: s.Loss, Games: 20_000}
			p.Plan.Game = tuner.Game{Seats: 1, Relative: s.Scoring == synthetic.BySeed}
			p.Plan.Weights = problems.Table(len(s.Start), 0, 1)
			for i, x := range s.Start {
				p.Plan.Weights[i].Initial = x
				if s.MinStep != nil {
					p.Plan.Weights[i].Step = 2 * s.MinStep[i]
				}
			}
			// Each game has its own noise, as in a game where any change of a weight brings other luck.
			p.Play = func(job tuner.Job) tuner.Result {
				luck := rand.New(rand.NewPCG(uint64(job.Seed), 0)).Float64()
				noise := uint64(0)
				for _, x := range job.Seats[0].Weights {
					noise = noise*1_000_003 + math.Float64bits(x)
				}
				rng := rand.New(rand.NewPCG(uint64(job.Seed), noise))
				return tuner.Result{Scores: []float64{s.Play(rng, job.Seats[0].Weights, luck)}}
			}
			all = append(all, p)
		}
		return all
	}
}
