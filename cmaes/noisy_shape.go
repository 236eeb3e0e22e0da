package cmaes

import (
	"cmp"
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

// Each part of the covariance learns at a rate of gain / (prior + evidence).
const (
	sizeGain  = 3 // the overall size, from the centre probes
	sizePrior = 240

	widthGain  = 1.6 // each axis's width against the others
	widthPrior = 2.7 // times n²

	correlationGain  = 3.5
	correlationPrior = 8 // times n²

	firstWidth = 0.1
	hotWidest  = 0.24 // the cap that stops an idle coordinate, at full heat
)

// shape is the factor A of the covariance. It changes by A ← A exp(K), where K
// narrows the axes along which the score bends more than aimed for and widens
// the others. A stays invertible, and needs no decomposition.
type shape struct {
	Factor []float64 `json:"factor"` // A, by rows
	// Squares and OrdinaryEvidence total the same fields of the readings.
	Squares          float64 `json:"squares"`
	OrdinaryEvidence float64 `json:"ordinary_evidence"`
	// Twist is a fading total of the entries below the diagonal of each batch's
	// bend. TwistNoise is the variance that noise alone would give each of them.
	Twist      []float64 `json:"twist"`
	TwistNoise float64   `json:"twist_noise"`

	n int
}

func newShape(settings Settings) shape {
	n := len(settings.Start)
	s := shape{Factor: make([]float64, n*n), Twist: make([]float64, n*(n-1)/2), n: n}
	for i := range n {
		s.factor().Set(i, i, max(cmp.Or(settings.Step, firstWidth), settings.floor(i)))
	}
	return s
}

func (s *shape) factor() *mat.Dense { return mat.NewDense(s.n, s.n, s.Factor) }

func (s *shape) row(i int) []float64 { return s.Factor[i*s.n : (i+1)*s.n] }

// widths returns each coordinate's standard deviation.
func (s *shape) widths() []float64 {
	widths := make([]float64, s.n)
	for i := range widths {
		widths[i] = math.Sqrt(floats.Dot(s.row(i), s.row(i)))
	}
	return widths
}

// typicalWidth is the root mean square of the widths.
func (s *shape) typicalWidth() float64 {
	return math.Sqrt(floats.Dot(s.Factor, s.Factor) / float64(s.n))
}

// floored lists the coordinates whose width is held up by MinStep.
func (s *shape) floored(settings Settings) []int {
	var floored []int
	for i, width := range s.widths() {
		if width < flooredWithin*settings.floor(i) {
			floored = append(floored, i)
		}
	}
	return floored
}

func (s *shape) adapt(b batch, r reading, now schedule) {
	if r.ordinaryEvidence == 0 {
		return
	}
	s.Squares += r.squares
	s.OrdinaryEvidence += r.ordinaryEvidence

	// The slope cancels in a pair's sum, so the bend, Σ sum z z', estimates the
	// Hessian up to a multiple of the identity. It is CMA-ES's rank-mu update.
	bend := mat.NewSymDense(s.n, nil)
	for pair, sum := range r.sums {
		bend.SymRankOne(bend, sum, b.draws.RowView(pair))
	}
	scale := square(now.size)
	widthRate := widthGain / (b.unevenness * now.curvature * (widthPrior*scale + s.OrdinaryEvidence))
	correlationRate := correlationGain / (now.curvature * (correlationPrior*scale + s.OrdinaryEvidence))
	correlationRate *= s.twistSignal(bend, r, now)

	var change mat.Dense
	change.Scale(correlationRate, bend)
	growth, level := s.growth(b, r, now), bend.Trace()/float64(s.n)
	for i := range s.n {
		change.Set(i, i, growth+widthRate*(bend.At(i, i)-level))
	}
	timesExp(s.factor(), &change)
}

// growth returns the log of the factor by which all widths grow. It is 0 when
// the pairs trail the centre by as much as the curvature aimed for implies.
func (s *shape) growth(b batch, r reading, now schedule) float64 {
	freeShare := float64(max(s.n-len(s.floored(b.settings)), 1)) / float64(s.n)
	aimedDrop := freeShare * now.size * now.curvature / 2
	games := float64(2 * b.pairs())
	// A unit of strength moves a rank by trust times the ranks' variance.
	shortfall := r.trust*r.squares - games*r.drop/aimedDrop
	return sizeGain * shortfall / (sizePrior + s.Squares)
}

// twistSignal returns the share of the recent off-diagonal bend that noise does
// not explain, as in James and Stein's estimator. Independent coordinates thus
// pick up few false correlations, and coupled ones learn theirs fast.
func (s *shape) twistSignal(bend *mat.SymDense, r reading, now schedule) float64 {
	kept := 1 - r.ordinaryEvidence/(s.OrdinaryEvidence+square(now.size))
	s.TwistNoise = kept*kept*s.TwistNoise + r.ordinaryEvidence
	entry := 0
	for i := range s.n {
		for j := range i {
			s.Twist[entry] = kept*s.Twist[entry] + bend.At(i, j)
			entry++
		}
	}
	observed, noise := floats.Dot(s.Twist, s.Twist), float64(len(s.Twist))*s.TwistNoise
	if observed <= noise {
		return 0
	}
	return 1 - noise/observed
}

// limitWidths holds each width between its floor and the cap, and keeps the
// correlations.
func (s *shape) limitWidths(settings Settings, now schedule) {
	widest := hotWidest * now.narrowing()
	for i, width := range s.widths() {
		floats.Scale(max(min(width, widest), settings.floor(i))/width, s.row(i))
	}
}

func (s *shape) check() error {
	if err := checkVector("the factor", s.Factor, s.n*s.n, -2, 2); err != nil {
		return err
	}
	return cmp.Or(
		checkVector("the list of widths", s.widths(), s.n, smallestStep/2, 2),
		checkVector("the twist", s.Twist, s.n*(s.n-1)/2, -largestCount, largestCount),
		checkNumbers("the shape's evidence", 0, largestCount, s.Squares, s.OrdinaryEvidence, s.TwistNoise),
	)
}
