package synthetic

import (
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

// Varied returns problems that each differ from [Benchmark] in one way that
// real bots do. They guard against an optimiser that fits the benchmark alone.
func Varied() []Problem {
	rng := rand.New(rand.NewPCG(1, 2))
	scatter := func(n int) []float64 {
		return table(n, func(float64) float64 { return 0.15 + 0.7*rng.Float64() })
	}
	bowl := func(name string, n int, startLoss float64) Problem {
		return newProblem(name, scatter(n), startLoss, weighted(table(n, inverse), square))
	}

	weak := newProblem("weakpool30", scatter(30), 250, weighted(table(24, inverse), lopsided))
	weak.Handicap = 350
	quiet := newProblem("quiet12", scatter(12), 150, rotated(rng, 12, 100))
	quiet.Scoring, quiet.Noise = Measured, 0.02
	exact := newProblem("exact8", scatter(8), 300, weighted(table(8, inverse), lopsided))
	exact.Scoring = Measured
	seeded := newProblem("seeded16", scatter(16), 100, weighted(table(16, inverse), roundedCone))
	seeded.Scoring, seeded.Noise = BySeed, 0.1

	return []Problem{
		newProblem("rotated16", scatter(16), 180, rotated(rng, 16, 50)),
		onBounds(scatter(12)),
		newProblem("few3", scatter(3), 100, weighted(ones(3), lopsided)),
		bowl("many60", 60, 250),
		bowl("flat15", 15, 40),
		renamed("near20", bowl("", 20, 300).Nearer(0.25)),
		integers(scatter(12)),
		weak, quiet, exact, seeded,
	}
}

func renamed(name string, p Problem) Problem {
	p.Name = name
	return p
}

func inverse(i float64) float64 { return 1 / i }

// lopsided is smooth, steep below the optimum and gentle above it.
func lopsided(d float64) float64 { return math.Exp(-4*d) + 4*d - 1 }

// rotated returns a bowl with random axes and the given ratio of curvatures.
func rotated(rng *rand.Rand, n int, condition float64) func([]float64) float64 {
	var qr mat.QR
	qr.Factorize(mat.NewDense(n, n, table(n*n, func(float64) float64 { return rng.NormFloat64() })))
	var axes mat.Dense
	qr.QTo(&axes)
	curvatures := floats.LogSpan(make([]float64, n), 1, condition)
	return func(offset []float64) float64 {
		total := 0.0
		for i, curvature := range curvatures {
			total += curvature * square(floats.Dot(axes.RawRowView(i), offset))
		}
		return total
	}
}

// onBounds has four weights that would rather leave the box.
func onBounds(optimum []float64) Problem {
	const pinned = 4
	copy(optimum, []float64{0, 1, 0, 1})
	return newProblem("bounds12", optimum, 200, func(offset []float64) float64 {
		return floats.Dot(offset, offset) + 0.3*floats.Norm(offset[:pinned], 1)
	})
}

// integers rounds four weights to one of five values.
func integers(optimum []float64) Problem {
	const rounded, unit = 4, 0.25
	copy(optimum, []float64{0.25, 0.5, 0.75, 1})
	p := newProblem("integer12", optimum, 200, func(offset []float64) float64 {
		for i := range rounded {
			offset[i] = unit * math.Round(offset[i]/unit)
		}
		return floats.Dot(offset, offset)
	})
	p.MinStep = make([]float64, len(optimum))
	copy(p.MinStep, slices.Repeat([]float64{unit / 2}, rounded))
	return p
}
