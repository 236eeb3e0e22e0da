package synthetic

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// Benchmark returns the five problems with won or lost games whose geometric
// mean is the headline figure.
func Benchmark() []Problem {
	return []Problem{
		newProblem("equal10", sineOptimum(10), 200, weighted(ones(10), square)),
		newProblem("unequal20", sineOptimum(20), 200, weighted(table(14, hundredfold), square)),
		newProblem("valley20", sineOptimum(20), 200, valley),
		newProblem("cliff10", sineOptimum(10), 250, weighted(ones(10), cliff)),
		newProblem("wide40", sineOptimum(40), 300, weighted(table(40, inverseRoot), roundedCone)),
	}
}

// Coverage returns a problem with a measured score, chained weights of unequal
// scale, and plateaus far from the optimum.
func Coverage() Problem {
	const n = 24
	scales := table(n, func(i float64) float64 { return math.Pow(3, math.Mod(i, 3)) })
	optimum := table(n, func(i float64) float64 { return 0.5 + 0.4*math.Cos(1.7*i)/scales[int(i)-1] })
	p := newProblem("coverage24", optimum, 200, func(offset []float64) float64 {
		floats.Mul(offset, scales)
		total := 0.0
		for i, u := range offset {
			total += math.Log(1 + 4*u*u)
			if i > 0 {
				total += square(u - offset[i-1])
			}
		}
		return total
	})
	p.Scoring, p.Noise = Measured, 0.15
	return p
}

func sineOptimum(n int) []float64 {
	return table(n, func(i float64) float64 { return 0.5 + 0.3*math.Sin(2.4*i) })
}

// hundredfold falls from 1 to 0.01 over fourteen weights.
func hundredfold(i float64) float64 { return math.Pow(10, -2*(i-1)/13) }

func inverseRoot(i float64) float64 { return 1 / math.Sqrt(i) }

func roundedCone(d float64) float64 { return math.Sqrt(1+square(d/0.1)) - 1 }

func cliff(d float64) float64 {
	if d > 0 {
		return 10 * d * d
	}
	return d * d
}

// valley is steep in the sum of each four weights.
func valley(offset []float64) float64 {
	total := floats.Dot(offset, offset)
	for four := range slices.Chunk(offset, 4) {
		total += 10 * square(floats.Sum(four))
	}
	return total
}
