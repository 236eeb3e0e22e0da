package cmaes

import (
	"cmp"
	"encoding/json"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

// formerNoisy is a method that format 1 may name, and that Steady has replaced.
const formerNoisy Method = "noisy-cma"

// UnmarshalText reads a stored method's name, which may be one that Steady has replaced.
func (m *Method) UnmarshalText(name []byte) error {
	*m = Method(name)
	if *m == formerNoisy {
		*m = Steady
	}
	return nil
}

// format1 is what matters of the states that steady-cma and noisy-cma saved in format 1. Neither held
// its answer, so the methods below work that out again, with the constants that they had.
type format1 struct {
	Mean     []float64 `json:"mean"`
	Recent   []float64 `json:"recent_average"`
	Long     []float64 `json:"long_average"`
	Evidence float64   `json:"evidence"`

	// Only steady-cma has these.
	Age     float64   `json:"age"`
	Widths  []float64 `json:"widths"`
	Choices []choice  `json:"choices"`

	// Only noisy-cma has these.
	Factor []float64 `json:"factor"`
	Noise  []float64 `json:"noise"`
}

// migrate goes on from a state of format 1: from its answer, with its widths and its count of games.
func (s *steady) migrate(state []byte) error {
	var old format1
	if err := json.Unmarshal(state, &old); err != nil {
		return err
	}
	n := len(s.Mean)
	err := cmp.Or(
		checkVector("the mean", old.Mean, n, -1, 2),
		checkVector("the recent average", old.Recent, n, -1, 2),
		checkVector("the long average", old.Long, n, -1, 2),
		checkNumbers("the evidence", 0, largestCount, old.Evidence, old.Age),
	)
	if old.Factor == nil {
		err = cmp.Or(err, checkVector("the list of widths", old.Widths, n, smallestStep, 1))
	} else {
		err = cmp.Or(err,
			checkVector("the factor", old.Factor, n*n, -1, 1),
			checkVector("the noise", old.Noise, 9, 0, largestValue))
	}
	if err != nil {
		return err
	}
	if old.Factor == nil {
		s.Average, s.Widths, s.Choices = old.steadyAnswer(s.settings), old.Widths, old.Choices
	} else {
		s.Average, s.Widths = old.noisyAnswer(s.settings), normaliseRows(slices.Clone(old.Factor), n)
		answered := s.settings
		answered.Start = s.Average
		s.Choices = newChoices(answered)
	}
	s.Mean, s.Games = slices.Clone(s.Average), old.Evidence
	return nil
}

func (old format1) steadyAnswer(settings Settings) []float64 {
	n := float64(len(old.Mean))
	size, youth := max(n, 4), 1/(1+old.Age/2.5)
	prior, reach, startCaution := 3.5*math.Pow(size, 1.5), 1.0, 0.0
	if settings.Warm {
		prior, startCaution = prior+12*size*size, 7
	}
	if settings.Duels {
		heat := math.Pow(1+old.Evidence/(150*size*size), -0.2)
		reach = clamp(0.23*heat/math.Sqrt(meanSquare(old.Widths)), 1, 2)
	}
	walk := square(0.92*reach*math.Pow(youth, 0.14)) * old.Evidence / (prior + old.Evidence)

	point := slices.Clone(old.Recent)
	discount := func(target []float64, luck float64) {
		way := floats.SubTo(make([]float64, len(point)), target, point)
		inWidths := floats.DivTo(make([]float64, len(point)), way, old.Widths)
		typical := meanSquare(inWidths)
		for i, own := range inWidths {
			point[i] += way[i] * luck / (luck + (own*own+typical)/2 + smallestStep)
		}
	}
	discount(old.Long, 0.22*walk*(1-youth))
	discount(settings.Start, startCaution*walk*youth)
	return shifted(point, 0, point)
}

func (old format1) noisyAnswer(settings Settings) []float64 {
	n := len(old.Mean)
	size, startCaution := float64(max(n, 4)), 0.25
	if settings.Warm {
		startCaution = 1
	}
	heat := 1 / math.Sqrt(1+old.Evidence/(70*size*size))
	recentNoise, sharedNoise := old.Noise[4]/heat, old.Noise[5]/heat

	point, factor := slices.Clone(old.Recent), mat.NewDense(n, n, old.Factor)
	shrink := func(target []float64, noise float64) {
		way, axes := floats.SubTo(make([]float64, n), target, point), make([]float64, n)
		if noise <= 0 || vector(axes).SolveVec(factor, vector(way)) != nil {
			return
		}
		typical := meanSquare(axes)
		for i, own := range axes {
			axes[i] *= min(1, 2*noise/(typical+own*own))
		}
		vector(way).MulVec(factor, vector(axes))
		floats.Add(point, way)
	}
	shrink(old.Long, 2*(recentNoise-sharedNoise))
	shrink(settings.Start, startCaution*recentNoise)
	return shifted(point, 0, point)
}
