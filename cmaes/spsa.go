package cmaes

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/interp"
	"gonum.org/v1/gonum/mat"
)

// The schedule of fishtest. For pair k of N, the width is c (N/k)^0.101 and
// the gain is r c² ((A+N)/(A+k))^0.602, with A = 0.1 N.
const (
	spsaWidthDecay = 0.101
	spsaGainDecay  = 0.602
	spsaStability  = 0.1

	spsaPairs        = 8 // in a batch
	spsaDefaultGames = 20_000
	spsaWarmRate     = 0.25 // share of r left for a warm start
)

// spsa is simultaneous perturbation stochastic approximation: it nudges all
// coordinates by random signs, and moves towards the better of two mirror images.
type spsa struct {
	Mean  []float64 `json:"mean"`
	Pairs int       `json:"pairs"`
	// Unit is the largest difference seen within a pair. It counts as a win
	// against a loss, which r is chosen for.
	Unit float64 `json:"unit"`

	settings     Settings
	plannedPairs float64 // N
	finalWidth   float64 // c
	finalRate    float64 // r
	offsets      [][]float64
}

func newSPSA(settings Settings) *spsa {
	games := float64(cmp.Or(settings.Games, spsaDefaultGames))
	s := &spsa{
		Mean:         slices.Clone(settings.Start),
		settings:     settings,
		plannedPairs: max(games/2, 1),
		finalWidth:   byBudget(games, 0.15, 0.15, 0.1),
		finalRate:    byBudget(games, 0.032, 0.008, 0.004),
	}
	if settings.Step > 0 {
		s.finalWidth = settings.Step / math.Pow(s.plannedPairs, spsaWidthDecay)
	}
	if settings.Warm {
		s.finalRate *= spsaWarmRate
	}
	return s
}

// byBudget interpolates, on log scales, between the values that work best for
// 2,000, 20,000 and 200,000 games. Beyond those it is constant.
func byBudget(games, short, medium, long float64) float64 {
	var line interp.PiecewiseLinear
	// Fit only fails on bad abscissas, and these are fixed.
	_ = line.Fit([]float64{0, 1, 2}, []float64{math.Log(short), math.Log(medium), math.Log(long)})
	return math.Exp(line.Predict(math.Log10(games / 2000)))
}

// width returns c_k, for pairs counted from 0.
func (s *spsa) width(pair int) float64 {
	return s.finalWidth * math.Pow(s.plannedPairs/float64(pair+1), spsaWidthDecay)
}

// gain returns a_k, for pairs counted from 0.
func (s *spsa) gain(pair int) float64 {
	stability := spsaStability * s.plannedPairs
	decay := math.Pow((stability+s.plannedPairs)/(stability+float64(pair+1)), spsaGainDecay)
	return s.finalRate * square(s.finalWidth) * decay
}

func (s *spsa) sample(rng *rand.Rand) []Trial {
	trials := make([]Trial, 0, 2*spsaPairs)
	s.offsets = s.offsets[:0]
	for pair := range spsaPairs {
		width := s.width(s.Pairs + pair)
		offset := make([]float64, len(s.Mean))
		for i := range offset {
			sign := float64(2*rng.IntN(2) - 1)
			offset[i] = sign * max(width, s.settings.floor(i))
		}
		s.offsets = append(s.offsets, offset)
		trials = append(trials, mirrored(s.Mean, offset, pair, s.settings.Duels)...)
	}
	return trials
}

func (s *spsa) update(scores []float64) error {
	differences := make([]float64, spsaPairs)
	for pair := range differences {
		differences[pair] = clamp(scores[2*pair]-scores[2*pair+1], -largestValue, largestValue)
	}
	s.Unit = max(s.Unit, floats.Norm(differences, math.Inf(1)))

	for pair, difference := range differences {
		if s.Unit > 0 {
			lead := difference / s.Unit
			s.Mean = shifted(s.Mean, lead*s.gain(s.Pairs)/square(s.width(s.Pairs)), s.offsets[pair])
		}
		s.Pairs++
	}
	return nil
}

func (s *spsa) best() []float64 { return slices.Clone(s.Mean) }

func (s *spsa) covariance() mat.Symmetric {
	variances := make([]float64, len(s.Mean))
	for i := range variances {
		variances[i] = square(max(s.width(s.Pairs), s.settings.floor(i)))
	}
	return mat.NewDiagDense(len(variances), variances)
}

func (s *spsa) check() error {
	return cmp.Or(
		checkVector("the mean", s.Mean, len(s.settings.Start), 0, 1),
		checkNumbers("the count of pairs", 0, largestCount, float64(s.Pairs)),
		checkNumbers("the unit of scores", 0, largestValue, s.Unit),
	)
}
