// Package synthetic has made-up tuning problems whose optimum is known, to
// measure optimisers and tuners without playing real games.
package synthetic

import (
	"math/rand/v2"
	"slices"

	"bottune/internal/stats"
)

// Scoring says how a game's score follows from the chance of winning it.
type Scoring int

// The kinds of score.
const (
	WinOrLoss Scoring = iota // 1 with that chance, else 0
	Measured                 // the chance plus normal noise
	BySeed                   // as Measured, scaled and shifted greatly by the game's seed
)

// Problem is a bot with weights in [0, 1]^n whose strength is a formula.
type Problem struct {
	Name    string
	Start   []float64
	Optimum []float64
	// MinStep is the sampling width that integer weights need, or nil.
	MinStep []float64
	// Loss returns the Elo that a point loses to the optimum.
	Loss    func(point []float64) float64
	Scoring Scoring
	Noise   float64 // standard deviation of a Measured or BySeed score
	// Handicap is the Elo by which the usual opponent is below the optimum.
	Handicap float64
}

// Play scores one game against the usual opponent. Games on the same seed have
// the same luck, a number in [0, 1).
func (p Problem) Play(rng *rand.Rand, point []float64, luck float64) float64 {
	chance := stats.Rate(p.Handicap - p.Loss(point))
	if p.Scoring == WinOrLoss {
		return win(rng, chance)
	}
	score := chance + p.Noise*rng.NormFloat64()
	if p.Scoring == BySeed {
		const luckiest = 1000
		return (1 + luckiest*luck) * (1 + score)
	}
	return score
}

// Duel returns 1 if point beats rival in one game, and 0 if not.
func (p Problem) Duel(rng *rand.Rand, point, rival []float64) float64 {
	return win(rng, stats.Rate(p.Loss(rival)-p.Loss(point)))
}

func win(rng *rand.Rand, chance float64) float64 {
	if rng.Float64() < chance {
		return 1
	}
	return 0
}

// Nearer returns the problem with only a share of the way left from the start
// to the optimum. A share of 0 starts at the optimum.
func (p Problem) Nearer(share float64) Problem {
	p.Start = slices.Clone(p.Start)
	for i, best := range p.Optimum {
		p.Start[i] = best + share*(p.Start[i]-best)
	}
	return p
}

// newProblem starts in the middle of the box, startLoss Elo below the optimum.
// The shape is a function of the offset from the optimum, and is 0 at 0.
func newProblem(name string, optimum []float64, startLoss float64, shape func(offset []float64) float64) Problem {
	unscaled := func(point []float64) float64 {
		offset := make([]float64, len(point))
		for i := range offset {
			offset[i] = point[i] - optimum[i]
		}
		return shape(offset)
	}
	start := slices.Repeat([]float64{0.5}, len(optimum))
	scale := startLoss / unscaled(start)
	return Problem{
		Name:    name,
		Start:   start,
		Optimum: optimum,
		Loss:    func(point []float64) float64 { return scale * unscaled(point) },
	}
}

// table returns f(1), ..., f(n).
func table(n int, f func(i float64) float64) []float64 {
	values := make([]float64, n)
	for i := range values {
		values[i] = f(float64(i + 1))
	}
	return values
}

// weighted returns the shape that sums weights[i] * term(offset[i]).
func weighted(weights []float64, term func(float64) float64) func([]float64) float64 {
	return func(offset []float64) float64 {
		total := 0.0
		for i, weight := range weights {
			total += weight * term(offset[i])
		}
		return total
	}
}

func ones(n int) []float64 { return slices.Repeat([]float64{1}, n) }

func square(x float64) float64 { return x * x }
