package cmaes

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

// Steady and Noisy share these.
const (
	groupPairs          = 8 // mirrored pairs that share a seed
	coordinatesPerGroup = 4 // a batch has a group for every so many
	// smallestSize is the dimension whose learning rates smaller problems borrow.
	smallestSize = 4
	// flooredWithin is how near its floor a width counts as held up by it.
	flooredWithin = 1.1
	leastVariance = 1e-18
)

func clamp(x, low, high float64) float64 { return min(max(x, low), high) }

func square(x float64) float64 { return x * x }

func vector(values []float64) *mat.VecDense { return mat.NewVecDense(len(values), values) }

// shifted returns the point of the box that is nearest to from + scale*offset.
func shifted(from []float64, scale float64, offset []float64) []float64 {
	point := make([]float64, len(from))
	for i := range point {
		point[i] = clamp(from[i]+scale*offset[i], 0, 1)
	}
	return point
}

// mirrored returns the two trials mean ± offset, as duels or as ordinary games.
func mirrored(mean, offset []float64, group int, duel bool) []Trial {
	plus := Trial{Point: shifted(mean, 1, offset), Group: group}
	minus := Trial{Point: shifted(mean, -1, offset), Group: group}
	if duel {
		plus.Rival, minus.Rival = slices.Clone(minus.Point), slices.Clone(plus.Point)
	}
	return []Trial{plus, minus}
}

// share is the weight of the latest part of a total in a mean that remembers
// about the last 1/forgetting of that total.
func share(latest, total, forgetting float64) float64 {
	return forgetting * latest / (total + (forgetting-1)*latest)
}

// signalShare is James and Stein's factor, 1 - noise/|v|²: the share of v that
// is real, if luck alone would give it a squared length of noise.
func signalShare(v []float64, noise float64) float64 {
	if observed := floats.Dot(v, v); observed > noise {
		return 1 - noise/observed
	}
	return 0
}

// largestChange caps one change of a factor, as a root mean square over its axes.
const largestChange = 0.2

// timesExp multiplies a factor by I + K + K²/2, which is near exp(K) and, like
// it, positive definite for any symmetric K.
func timesExp(factor, change *mat.Dense) {
	n, _ := factor.Dims()
	change.Scale(min(1, largestChange*math.Sqrt(float64(n))/change.Norm(2)), change)
	var first, second mat.Dense
	first.Mul(factor, change)
	second.Mul(&first, change)
	floats.Add(factor.RawMatrix().Data, first.RawMatrix().Data)
	floats.AddScaled(factor.RawMatrix().Data, 0.5, second.RawMatrix().Data)
}

// deviations returns the square roots of a covariance's diagonal.
func deviations(covariance mat.Symmetric) []float64 {
	spread := make([]float64, covariance.SymmetricDim())
	for i := range spread {
		spread[i] = math.Sqrt(covariance.At(i, i))
	}
	return spread
}

// byRank gives each score the worth of its place, where place 0 is the highest
// score. Tied scores share the worth of their places equally.
func byRank(scores []float64, worth func(place int) float64) []float64 {
	order := make([]int, len(scores))
	for i := range order {
		order[i] = i
	}
	slices.SortFunc(order, func(a, b int) int { return cmp.Compare(scores[b], scores[a]) })

	shares := make([]float64, len(scores))
	for first := 0; first < len(order); {
		end, total := first, 0.0
		for ; end < len(order) && scores[order[end]] == scores[order[first]]; end++ {
			total += worth(end)
		}
		for _, i := range order[first:end] {
			shares[i] = total / float64(end-first)
		}
		first = end
	}
	return shares
}

// centredRanks spreads scores evenly over (-2, 2). Of wins and losses, a win
// then always ranks 2 above a loss.
func centredRanks(scores []float64) []float64 {
	count := float64(len(scores))
	return byRank(scores, func(place int) float64 { return 2 * (count - 1 - 2*float64(place)) / count })
}

// checkVector reports a wrong length, or a value that is not in [low, high].
func checkVector(name string, values []float64, length int, low, high float64) error {
	if len(values) != length {
		return fmt.Errorf("%s has %d values: want %d", name, len(values), length)
	}
	for i, x := range values {
		if !(x >= low && x <= high) {
			return fmt.Errorf("%s has %g at index %d: want %g to %g", name, x, i, low, high)
		}
	}
	return nil
}

// checkNumbers is checkVector for a few separate numbers.
func checkNumbers(name string, low, high float64, values ...float64) error {
	return checkVector(name, values, len(values), low, high)
}
