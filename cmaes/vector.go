package cmaes

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

func clamp(x, low, high float64) float64 { return min(max(x, low), high) }

func square(x float64) float64 { return x * x }

func meanSquare(values []float64) float64 { return floats.Dot(values, values) / float64(len(values)) }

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

// bounded returns the scores, with any whose sums could overflow cut down.
func bounded(scores []float64) []float64 {
	cut := slices.Clone(scores)
	if largest := floats.Norm(scores, math.Inf(1)); largest > largestValue {
		floats.Scale(largestValue/largest, cut)
	}
	return cut
}

// divide puts values in a unit. Not every value counts towards its unit, so they need a cap.
func divide(values []float64, unit float64) {
	const largest = 1000
	for i, x := range values {
		values[i] = 0
		if unit > 0 {
			values[i] = clamp(x/unit, -largest, largest)
		}
	}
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
