package cmaes

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

const (
	// mostCorrelated is the largest n whose correlations are learnt. That takes some 10 n² games.
	mostCorrelated = 100

	// Each part learns at rate h / (prior + Σ games h²), the gain of a Kalman filter.
	axisRate  = 1.9
	axisPrior = 8.0

	crossRate  = 2.6
	crossPrior = 20.0
)

// ellipsoid is the factor A = diag(Widths) Mixing of the covariance. It changes by A ← A exp(K),
// where K narrows the axes along which the score bends most and widens the others.
type ellipsoid struct {
	Widths []float64 `json:"widths"`
	// Mixing has rows of length 1. It is empty, for the identity, beyond mostCorrelated.
	Mixing []float64 `json:"mixing"`
	// Cross is a fading total of each batch's bend off the diagonal, and CrossNoise the variance
	// that luck alone would give each of its entries.
	Cross      []float64 `json:"cross"`
	CrossNoise float64   `json:"cross_noise"`
	// ShapeGames and ShapeAge count ordinary games only, since a duel cannot see curvature.
	ShapeGames float64 `json:"shape_games"`
	ShapeAge   float64 `json:"shape_age"`
}

func newEllipsoid(n int, width float64) ellipsoid {
	size := mixingSize(n)
	e := ellipsoid{Widths: slices.Repeat([]float64{width}, n), Mixing: make([]float64, size), Cross: make([]float64, size)}
	for i := 0; i < size; i += n + 1 {
		e.Mixing[i] = 1
	}
	return e
}

func mixingSize(n int) int {
	if n > mostCorrelated {
		return 0
	}
	return n * n
}

func (e *ellipsoid) mixing() *mat.Dense { return mat.NewDense(len(e.Widths), len(e.Widths), e.Mixing) }

// mixRows returns Mixing z for each row z.
func (e *ellipsoid) mixRows(rows *mat.Dense) *mat.Dense {
	if len(e.Mixing) == 0 {
		return mat.DenseCopyOf(rows)
	}
	var mixed mat.Dense
	mixed.Mul(rows, e.mixing().T())
	return &mixed
}

func (e *ellipsoid) mix(z []float64) []float64 {
	return e.mixRows(mat.NewDense(1, len(z), z)).RawRowView(0)
}

// squaredDistances returns each coordinate's squared difference in widths, and their mean.
func (e *ellipsoid) squaredDistances(a, b []float64) (squares []float64, mean float64) {
	squares = make([]float64, len(a))
	for i, width := range e.Widths {
		squares[i] = square((a[i] - b[i]) / width)
	}
	return squares, floats.Sum(squares) / float64(len(a))
}

// adapt is CMA-ES's rank-mu update. The slope cancels in a pair's sum, so the bend, Σ sum z z',
// estimates the Hessian up to a multiple of the identity.
func (e *ellipsoid) adapt(b pairBatch, sums []float64, curvature float64) {
	n, games := len(e.Widths), float64(2*len(sums))
	e.ShapeGames, e.ShapeAge = e.ShapeGames+games, e.ShapeAge+games*square(curvature)

	diagonal := make([]float64, n)
	for pair, sum := range sums {
		for i, z := range b.draws.RawRowView(pair) {
			diagonal[i] += sum * z * z
		}
	}
	floats.AddConst(-floats.Sum(diagonal)/float64(n), diagonal)
	floats.Scale(axisRate*curvature/(unevenness*(axisPrior+e.ShapeAge)), diagonal)
	if len(e.Mixing) == 0 {
		for i, change := range diagonal {
			e.Widths[i] *= math.Exp(clamp(change, -largestChange, largestChange))
		}
		return
	}
	change := e.crossBend(b, sums)
	change.Scale(crossRate*curvature/(crossPrior+e.ShapeAge), change)
	for i, along := range diagonal {
		change.Set(i, i, along)
	}
	timesExp(e.mixing(), change)
	for i := range n {
		row := e.mixing().RawRowView(i)
		length := floats.Norm(row, 2)
		floats.Scale(1/length, row)
		e.Widths[i] *= length
	}
}

// crossBend returns the bend off the diagonal, times the share of its recent total that luck
// does not explain. So independent coordinates pick up few false correlations.
func (e *ellipsoid) crossBend(b pairBatch, sums []float64) *mat.Dense {
	n := len(e.Widths)
	draws := b.draws.Slice(0, len(sums), 0, n)
	weighted, bend := mat.DenseCopyOf(draws), mat.NewDense(n, n, nil)
	for pair, sum := range sums {
		floats.Scale(sum, weighted.RawRowView(pair))
	}
	bend.Mul(weighted.T(), draws)
	for i := range n {
		bend.Set(i, i, 0)
	}
	kept := 1 - float64(2*len(sums))/(e.ShapeGames+float64(n*n))
	floats.AddScaledTo(e.Cross, bend.RawMatrix().Data, kept, e.Cross)
	e.CrossNoise = kept*kept*e.CrossNoise + floats.Dot(sums, sums)
	bend.Scale(signalShare(e.Cross, float64(n*(n-1))*e.CrossNoise), bend)
	return bend
}

func (s *steady) covariance() mat.Symmetric {
	n, widths := len(s.Mean), s.stretchedWidths()
	s.choices.setSpread(widths)
	if len(s.Mixing) == 0 {
		return mat.NewDiagDense(n, floats.MulTo(widths, widths, widths))
	}
	var factor mat.Dense
	var covariance mat.SymDense
	factor.Mul(mat.NewDiagDense(n, widths), s.mixing())
	covariance.SymOuterK(1, &factor)
	return &covariance
}

func (e *ellipsoid) check(n int) error {
	err := cmp.Or(
		checkVector("the list of widths", e.Widths, n, smallestStep, 1),
		checkVector("the mixing", e.Mixing, mixingSize(n), -2, 2),
		checkVector("the cross bend", e.Cross, mixingSize(n), -largestCount, largestCount),
		checkNumbers("the shape's evidence", 0, largestCount, e.CrossNoise, e.ShapeGames, e.ShapeAge),
	)
	for row := range slices.Chunk(e.Mixing, n) {
		err = cmp.Or(err, checkNumbers("the length of a row of the mixing", 0.5, 2, floats.Norm(row, 2)))
	}
	return err
}
