package cmaes

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

// adaptWidths is the diagonal of (47), and the step size, all as changes of log D [3].
func (s *steady) adaptWidths(r reading, games float64, rates steadyRates) {
	changes := make([]float64, len(s.Widths))
	// Rank mu: the slope cancels in a pair's sum, which leaves how the score bends along each axis.
	for pair, sum := range r.sums {
		for i, z := range s.batch.draws.RawRowView(pair) {
			changes[i] += rates.widths * sum * z * z
		}
	}
	// Rank one: an axis along which the mean keeps moving widens.
	for i, p := range s.Path {
		changes[i] += rates.rankOne * games * min(p*p, longestPath)
	}
	// Those two change only the shape. The size is that at which the samples score aimedCost less
	// than the probes: wider ones would show the slope better, but of a blurred score.
	growth := 0.0
	for _, cost := range r.costs {
		growth += rates.size * (rates.aimedCost - cost)
	}
	floats.AddConst(growth-floats.Sum(changes)/float64(len(changes)), changes)
	s.scaleWidths(changes)
}

// scaleWidths multiplies each width by the exponential of its change, within its limits.
func (s *steady) scaleWidths(changes []float64) {
	widest := s.rates().widest
	for i, change := range changes {
		width := s.Widths[i] * math.Exp(clamp(change, -largestChange, largestChange))
		s.Widths[i] = max(min(width, widest), s.settings.floor(i))
	}
}

// adaptCorrelations is the rank-mu update off the diagonal, as R ← R exp(K) with K = rate Σ sum z z' [2].
// Unlike (47) it needs no decomposition of the covariance.
func (s *steady) adaptCorrelations(r reading, rates steadyRates) {
	n := len(s.Widths)
	if len(s.Mixing) == 0 {
		return
	}
	bend := mat.NewSymDense(n, nil)
	for pair, sum := range r.sums {
		bend.SymRankOne(bend, rates.correlations*sum, s.batch.draws.RowView(pair))
	}
	var change mat.Dense
	largest := largestChange / math.Sqrt(float64(n))
	change.Apply(func(i, j int, k float64) float64 {
		if i == j {
			return 1 // I + K is near enough to exp(K)
		}
		return clamp(k, -largest, largest)
	}, bend)
	mixing := mat.NewDense(n, n, s.Mixing)
	mixing.Mul(mixing, &change)
	for i, length := range normaliseRows(s.Mixing, n) {
		s.Widths[i] = max(min(length*s.Widths[i], rates.widest), s.settings.floor(i))
	}
}

// mix returns R z.
func (s *steady) mix(z []float64) []float64 {
	mixed := slices.Clone(z)
	if n := len(z); len(s.Mixing) > 0 {
		vector(mixed).MulVec(mat.NewDense(n, n, s.Mixing), vector(z))
	}
	return mixed
}

func (s *steady) covariance() mat.Symmetric {
	n, widths := len(s.Mean), slices.Clone(s.Widths)
	for _, c := range s.Choices {
		widths[c.Coordinate] = c.spread()
	}
	if len(s.Mixing) == 0 {
		return mat.NewDiagDense(n, floats.MulTo(widths, widths, widths))
	}
	var factor mat.Dense
	var covariance mat.SymDense
	factor.Mul(mat.NewDiagDense(n, widths), mat.NewDense(n, n, s.Mixing))
	covariance.SymOuterK(1, &factor)
	return &covariance
}

// identity returns the first mixing.
func identity(n int) []float64 {
	if n > mostCorrelated {
		return []float64{}
	}
	rows := make([]float64, n*n)
	for i := range n {
		rows[i*n+i] = 1
	}
	return rows
}

// normaliseRows scales each row of n entries to length 1, and returns the lengths that they had.
func normaliseRows(rows []float64, n int) (lengths []float64) {
	for row := range slices.Chunk(rows, n) {
		length := floats.Norm(row, 2)
		floats.Scale(1/length, row)
		lengths = append(lengths, length)
	}
	return lengths
}
