package main

import (
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// plainES is the evolution strategy that anyone could write in twenty lines: eight mirrored pairs
// on one seed, ranked by their margins, with a step that falls to the end of the budget. Its weights
// have no bounds, except where the game itself needs them.
func (p problem) plainES(seed int64, games int) []float64 {
	const pairs = 8
	rng, mean := rand.New(rand.NewPCG(uint64(seed), 0)), p.plan.Weights.Initial()
	span := p.plan.Weights[0].Max - p.plan.Weights[0].Min
	for used := 0; used+2*pairs <= games; used += 2 * pairs {
		var offsets [pairs][]float64
		var margins []float64
		gameSeed := rng.Int64N(1 << 31)
		for pair := range offsets {
			for range mean {
				offsets[pair] = append(offsets[pair], span/20*float64(2*rng.IntN(2)-1))
			}
			for _, side := range []float64{1, -1} {
				_, margin := p.score(gameSeed, p.bound(floats.AddScaledTo(slices.Clone(mean), mean, side, offsets[pair])))
				margins = append(margins, margin)
			}
		}
		step := 10 * p.esGain * math.Sqrt((1.02-float64(used)/float64(games))/float64(games))
		for pair, offset := range offsets {
			floats.AddScaled(mean, step*(rank(margins, 2*pair)-rank(margins, 2*pair+1)), offset)
		}
		p.bound(mean)
	}
	return mean
}

// rank returns the share of the other scores that one beats, a tie being half.
func rank(scores []float64, i int) float64 {
	below := floats.Count(func(score float64) bool { return score < scores[i] }, scores)
	tied := floats.Count(func(score float64) bool { return score == scores[i] }, scores) - 1
	return (float64(below) + float64(tied)/2) / float64(len(scores)-1)
}

// bound holds a hazard's weights in their range. In the real games only ratios matter.
func (p problem) bound(vector []float64) []float64 {
	for i, w := range p.plan.Weights {
		if w.Min == 0 {
			vector[i] = min(max(vector[i], w.Min), w.Max)
		}
	}
	return vector
}
