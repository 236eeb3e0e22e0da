package cmaes

import (
	"math"

	"gonum.org/v1/gonum/floats"
)

// fastestRankMu binds only for populations far above the default. The tutorial
// would let each of those replace the whole covariance, and so with noise.
const fastestRankMu = 0.2

// rates are the constants of CMA-ES for one dimension and population. Symbols
// and equation numbers are those of Hansen, "The CMA Evolution Strategy: A
// Tutorial" (arXiv:1604.00772, 2016).
type rates struct {
	weights   []float64 // w_i by place: the better half sums to 1, the rest is negative
	effective float64   // mu_eff, the number of parents that the weights amount to
	stepPath  float64   // c_sigma
	damping   float64   // d_sigma
	shapePath float64   // c_c
	rankOne   float64   // c_1
	rankMu    float64   // c_mu
}

// defaultPopulation is equation 48.
func defaultPopulation(dimension int) int {
	return 4 + int(3*math.Log(float64(dimension)))
}

func newRates(dimension, population int) rates {
	n := float64(dimension)
	weights := make([]float64, population)
	for place := range weights {
		weights[place] = math.Log(float64(population+1) / 2 / float64(place+1)) // (49)
	}
	better, worse := weights[:population/2], weights[population/2:]
	mu := effectiveCount(better)

	r := rates{weights: weights, effective: mu}
	r.stepPath = (mu + 2) / (n + mu + 5)                             // (55)
	r.damping = 1 + 2*max(0, math.Sqrt((mu-1)/(n+1))-1) + r.stepPath // (55)
	r.shapePath = (4 + mu/n) / (n + 4 + 2*mu/n)                      // (56)
	r.rankOne = 2 / (square(n+1.3) + mu)                             // (57)
	r.rankMu = min(1-r.rankOne, 2*(mu-1.75+1/mu)/(square(n+2)+mu))   // (58), plus 1/4 as in pycma
	r.rankMu = min(r.rankMu, fastestRankMu)

	negativeTotal := min(
		1+r.rankOne/r.rankMu,                // (50) no decay of the old covariance
		1+2*effectiveCount(worse)/(mu+2),    // (51)
		(1-r.rankOne-r.rankMu)/(n*r.rankMu), // (52) it stays positive definite
	)
	floats.Scale(1/floats.Sum(better), better) // (53)
	floats.Scale(-negativeTotal/floats.Sum(worse), worse)
	return r
}

func effectiveCount(weights []float64) float64 {
	return square(floats.Sum(weights)) / floats.Dot(weights, weights)
}

// expectedLength approximates the mean length of a standard normal vector.
func expectedLength(dimension int) float64 {
	n := float64(dimension)
	return math.Sqrt(n) * (1 - 1/(4*n) + 1/(21*n*n))
}
