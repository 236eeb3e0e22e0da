package cmaes

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

const (
	// An average remembers about the last 1/forgetting of the evidence. It
	// remembers less until the evidence is several times n² (the haste), while
	// the mean is still travelling.
	noisyRecentForgetting = 9
	recentHaste           = 12
	noisyLongForgetting   = 2
	longHaste             = 6

	// A caution is how many times the expected noise a difference must be before
	// any of it is believed. The expectation is too low for flat axes.
	noisyLongCaution      = 2
	noisyColdStartCaution = 0.25
	noisyWarmStartCaution = 1
)

// The rows and columns of answer.Noise.
const (
	meanIndex = iota
	recentIndex
	longIndex
	tracked
)

// answer turns the mean's noisy path into an estimate of the optimum.
//
// A long average has the least noise, but lags while the mean still travels,
// and the start has no noise at all. So the answer begins as a recent average,
// and gives up as much of its difference from each of those as noise explains.
type answer struct {
	Recent []float64 `json:"recent_average"`
	Long   []float64 `json:"long_average"`
	// Noise is the covariance of the errors that luck leaves in the mean and in
	// the two averages, by rows, along an axis of z at full heat.
	Noise []float64 `json:"noise"`
}

func newAnswer(start []float64) answer {
	return answer{Recent: slices.Clone(start), Long: slices.Clone(start), Noise: make([]float64, tracked*tracked)}
}

func (a *answer) noise() *mat.Dense { return mat.NewDense(tracked, tracked, a.Noise) }

// follow adds the mean to the averages, after a batch of the given evidence.
func (a *answer) follow(mean []float64, evidence, total, gain float64, now schedule) {
	youth := square(now.size) / total
	recent := min(1, (noisyRecentForgetting+recentHaste*youth)*(evidence/total))
	long := min(1, (noisyLongForgetting+longHaste*youth)*(evidence/total))
	for i, m := range mean {
		a.Recent[i] += recent * (m - a.Recent[i])
		a.Long[i] += long * (m - a.Long[i])
	}

	// The errors pass through the same linear steps: the slope pulls back some
	// of the mean's old error, luck adds a new one, and the averages take a share.
	kept := math.Exp(-gain * evidence * now.curvature)
	step := mat.NewDense(tracked, tracked, []float64{
		kept, 0, 0,
		recent * kept, 1 - recent, 0,
		long * kept, 0, 1 - long,
	})
	shares := vector([]float64{1, recent, long})
	var stepped, carried mat.Dense
	stepped.Mul(step, a.noise())
	carried.Mul(&stepped, step.T())
	a.noise().RankOne(&carried, gain*gain*evidence*now.heat, shares, shares)
}

func (a *answer) best(settings Settings, factor *mat.Dense, now schedule) []float64 {
	startCaution := noisyColdStartCaution
	if settings.Warm {
		startCaution = noisyWarmStartCaution
	}
	recentNoise := a.noise().At(recentIndex, recentIndex) / now.heat
	sharedNoise := a.noise().At(recentIndex, longIndex) / now.heat

	point := slices.Clone(a.Recent)
	shrink(point, a.Long, factor, noisyLongCaution*(recentNoise-sharedNoise))
	shrink(point, settings.Start, factor, startCaution*recentNoise)
	for i, x := range point {
		point[i] = clamp(x, 0, 1)
	}
	return point
}

// shrink moves point towards target by the share of their difference that the
// noise, a variance along each axis of z, explains. An axis is judged half by its
// own difference and half by all: one real change then survives among many false.
func shrink(point, target []float64, factor *mat.Dense, noise float64) {
	difference := floats.SubTo(make([]float64, len(point)), target, point)
	axes := make([]float64, len(point))
	if noise <= 0 || vector(axes).SolveVec(factor, vector(difference)) != nil {
		return // no noise to remove, or a factor too near singular to measure with
	}
	meanSquare := floats.Dot(axes, axes) / float64(len(axes))
	for i, along := range axes {
		axes[i] *= min(1, 2*noise/(meanSquare+along*along))
	}
	vector(difference).MulVec(factor, vector(axes))
	floats.Add(point, difference)
}

func (a *answer) check(n int) error {
	return cmp.Or(
		checkVector("the recent average", a.Recent, n, -1, 2),
		checkVector("the long average", a.Long, n, -1, 2),
		checkVector("the noise", a.Noise, tracked*tracked, 0, largestValue),
	)
}
