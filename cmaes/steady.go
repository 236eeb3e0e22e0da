package cmaes

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

// steady is a CMA-ES for scores that are mostly luck.
//
// It samples x = m + D R z, where the diagonal D holds the widths and R the correlations [3], and follows
// the natural gradient of the mean score [2]. It differs from the textbook [1] in three ways.
//
//   - Scores count by their size, not their rank, so the optimum is that of the mean and not of the median.
//   - One batch says little, so every learning rate is small, and falls as the games add up [4].
//   - Under noise the evolution path says more of the distance to go than of the best width. So the path
//     sets the mean's learning rate, and the step size is set by what the samples cost against the mean.
//
// This file updates the mean, and steady_shape.go the covariance. steady_batch.go draws the samples,
// steady_scores.go reads their scores, and steady_rates.go has every constant.
//
//	[1] Hansen, "The CMA Evolution Strategy: A Tutorial", arXiv:1604.00772. Equation numbers are its own.
//	[2] Wierstra and others, "Natural Evolution Strategies", 2014.
//	[3] Akimoto and Hansen, "Diagonal Acceleration for Covariance Matrix Adaptation Evolution Strategies", 2020.
//	[4] Spall, "Multivariate Stochastic Approximation Using a Simultaneous Perturbation Gradient Approximation", 1992.
type steady struct {
	Games   float64   `json:"games"`   // that have been learnt from
	Mean    []float64 `json:"mean"`    // m
	Average []float64 `json:"average"` // of the recent means: the answer
	Path    []float64 `json:"path"`    // p; luck alone gives each entry a variance of 1
	Widths  []float64 `json:"widths"`  // D
	Mixing  []float64 `json:"mixing"`  // R, by rows of length 1; empty, for the identity, past mostCorrelated
	Choices []choice  `json:"choices"`
	scoreScale
	marginModel

	settings Settings
	batch    batch
}

func newSteady(settings Settings) *steady {
	n := len(settings.Start)
	s := &steady{
		Mean:        slices.Clone(settings.Start),
		Average:     slices.Clone(settings.Start),
		Path:        make([]float64, n),
		Mixing:      identity(n),
		Choices:     newChoices(settings),
		marginModel: marginModel{Residual: make([]float64, n)},
		settings:    settings,
	}
	s.Widths = slices.Repeat([]float64{cmp.Or(settings.Step, firstWidth*narrowness(n))}, n)
	s.scaleWidths(make([]float64, n))
	return s
}

func (s *steady) sample(rng *rand.Rand) []Trial {
	s.batch = s.draw(rng)
	return s.trials()
}

func (s *steady) update(scores []float64) error {
	r, informative := s.read(s.batch, scores, s.Games)
	if !informative { // a plateau: look farther
		s.scaleWidths(slices.Repeat([]float64{largestChange}, len(s.Widths)))
		return nil
	}
	games := float64(2 * len(r.leads))
	s.Games += games
	rates := s.rates()

	step := s.mix(s.batch.weighted(r.leads)) // (41), as a sum over mirrored pairs
	s.project(step, rates)
	drift := s.cumulate(step, games)
	s.moveMean(step, drift, games, rates)
	s.adaptWidths(r, games, rates)
	s.adaptCorrelations(r, rates)
	s.learnChoices(r, games)
	return nil
}

// project takes from a step what would leave the box, since a push against a bound leads nowhere however long
// it lasts. Coordinates that are correlated with it would move along, so it takes that too: C times the excess.
func (s *steady) project(step []float64, rates steadyRates) {
	n := len(step)
	excess := make([]float64, n)
	for i, m := range s.Mean {
		unit := rates.mean * min(s.Widths[i], rates.widest)
		excess[i] = step[i] - clamp(step[i], -m/unit, (1-m)/unit)
	}
	if len(s.Mixing) > 0 {
		vector(excess).MulVec(mat.NewDense(n, n, s.Mixing).T(), vector(slices.Clone(excess)))
	}
	floats.Sub(step, s.mix(excess))
}

// cumulate adds a step to the evolution path (43), and returns the path's mean square. That is 1 by luck,
// more while steps agree and there is far to go, and less once they only correct each other.
func (s *steady) cumulate(step []float64, games float64) (drift float64) {
	c := share(games, s.Games, pathForgetting)
	luck := 2 * square(mat.Norm(s.batch.draws, 2)) / float64(len(step)) // the variance of an entry of the step
	for i := range s.Path {
		s.Path[i] = (1-c)*s.Path[i] + math.Sqrt(c*(2-c)/max(luck, 1))*step[i]
	}
	return meanSquare(s.Path)
}

// moveMean is (42), faster while the path drifts, and with a pull back to the start that undoes lucky moves.
// The answer averages the means (Polyak and Juditsky, 1992), over more of the run the less they drift.
func (s *steady) moveMean(step []float64, drift, games float64, rates steadyRates) {
	rate := rates.mean * (1 + haste*max(drift-1, 0))
	fresh := share(games, s.Games, max(averageForgetting*drift, leastForgetting))
	for i, m := range s.Mean {
		move := min(s.Widths[i], rates.widest) * clamp(rate*step[i], -longestMove, longestMove)
		anchor, pull := s.anchor(i, rates)
		s.Mean[i] = clamp(m+move+min(pull*games, 1)*(anchor-m), 0, 1)
		s.Average[i] += fresh * (s.Mean[i] - s.Average[i])
	}
}

// anchor returns where a coordinate is pulled to, and how hard. A guess on a bound is seldom more than
// a part that is switched off, and says less of the best value than the range does.
func (s *steady) anchor(i int, rates steadyRates) (at, pull float64) {
	start := s.settings.Start[i]
	// The end value of a coordinate that is rounded lies half a step inside the box.
	onBound := min(start, 1-start) <= min(nearFloor*s.settings.floor(i), boundReach)
	if onBound && !s.settings.Warm && s.settings.options(i) == 0 {
		return 0.5, rates.boundPull
	}
	return start, rates.pull
}

// travel is the mean's squared distance from the start, in widths and by coordinate.
func (s *steady) travel() (total float64) {
	for i, width := range s.Widths {
		total += square((s.Mean[i] - s.settings.Start[i]) / width)
	}
	return total / float64(len(s.Mean))
}

func (s *steady) best() []float64 {
	point := shifted(s.Average, 0, s.Average) // rounding may have left the box
	for _, c := range s.Choices {
		point[c.Coordinate] = c.value(floats.MaxIdx(c.Average))
	}
	return point
}

func (s *steady) check() error {
	n := len(s.settings.Start)
	err := cmp.Or(
		checkNumbers("the count of games", 0, largestCount, s.Games),
		checkVector("the mean", s.Mean, n, 0, 1),
		checkVector("the average", s.Average, n, -1, 2),
		checkVector("the path", s.Path, n, -largestCount, largestCount),
		checkVector("the list of widths", s.Widths, n, smallestStep, 1),
		checkVector("the mixing", s.Mixing, len(identity(n)), -2, 2),
		checkChoices(s.Choices, s.settings),
		s.scoreScale.check(),
		s.marginModel.check(n),
	)
	for row := range slices.Chunk(s.Mixing, n) {
		err = cmp.Or(err, checkNumbers("the length of a row of the mixing", 0.5, 2, floats.Norm(row, 2)))
	}
	return err
}
