// Package importance estimates how much each weight matters, from the games that tuning has
// already played.
//
// It fits strength as a sum of one parabola for each weight, comparing only games that shared a
// seed, so that the luck of the map and the choice of opponent drop out. A weight's cost is what
// its parabola loses a fixed step from the answer, on the worse side, and its gain what the
// parabola has risen since the start. The uncertainty is a jackknife's, which needs no model of
// the noise. Memory does not grow with the games.
package importance

import (
	"cmp"
	"math"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"bottune/internal/stats"
	"bottune/weights"
)

const (
	// Step is the share of its range by which a weight is moved to state its cost.
	Step = 0.2
	// ErrorRate bounds the chance that any weight without an effect is said to matter.
	ErrorRate = 0.05
	// SlightShare is the part of the heaviest weight's cost below which a cost is slight.
	SlightShare = 0.25

	// pull allows for the standard errors by which tuning itself inflates an idle weight's figures. The
	// optimiser moves such a weight by the luck of the very games that are fitted, so wherever it ends
	// looks like a peak, as in Dickey and Fuller's regression. TestUnequal20 checks that this is enough.
	pull = 1
)

// A Finding is what the games show of one weight.
type Finding int

// The findings.
const (
	Unclear Finding = iota // the games cannot tell
	Matters                // its cost or its gain is above zero, at the ErrorRate
	Likely                 // one of its intervals is above zero, as a few of many are by luck
	Slight                 // its cost's whole interval is below the SlightShare
)

// An Effect is how much one weight matters: in Elo for Points, and otherwise as a share.
type Effect struct {
	Cost    stats.Interval // of a Step from the answer, to the worse side
	Gain    stats.Interval // of its move from the start to the answer
	Finding Finding
	// Better is 1 or -1 if a Step up or down is a gain, at the ErrorRate, and otherwise 0.
	Better int
}

// Effects returns the effect of each weight in the table, or nil if there are too few games.
// A frozen weight's is zero.
func (m *Model) Effects(start []float64) []Effect {
	whole, partial, ok := m.fit()
	if !ok {
		return nil
	}
	const testsPerWeight, tail = 3, 0.025 // two steps and the way back
	student := distuv.StudentsT{Sigma: 1, Nu: float64(len(partial) - 1)}
	usual := student.Quantile(1 - tail)
	strict := student.Quantile(1 - ErrorRate/float64(testsPerWeight*len(m.free))) // Bonferroni's correction

	effects := make([]Effect, len(m.table))
	heaviest := 0.0
	for axis, i := range m.free {
		e := &effects[i]
		// loss tests a move from the answer, and reports whether that move is in fact a gain.
		loss := func(offset float64) (interval stats.Interval, gains bool) {
			mean, spread := jackknife(whole, partial, func(c coefficients) float64 { return -m.unit() * c.change(axis, offset) })
			if mean > (strict+pull)*spread {
				e.Finding = Matters
			}
			return stats.Interval{Mean: mean, Low: mean - (usual+pull)*spread, High: mean + usual*spread}, mean < -strict*spread
		}
		e.Gain, _ = loss(m.table[i].ToUnit(start[i]) - m.centre[axis])
		for side, offset := range steps(m.table[i], m.answer[i]) {
			cost, gains := loss(offset)
			if side > 0 {
				cost = stats.Interval{Mean: max(cost.Mean, e.Cost.Mean), Low: max(cost.Low, e.Cost.Low), High: max(cost.High, e.Cost.High)}
			}
			if e.Cost = cost; gains {
				e.Better = cmp.Compare(offset, 0)
			}
		}
		if e.Finding == Matters {
			heaviest = max(heaviest, e.Cost.Mean)
		}
	}
	for _, i := range m.free {
		switch e := &effects[i]; {
		case e.Finding == Matters:
		case e.Better == 0 && max(e.Cost.High, e.Gain.Low) < SlightShare*heaviest:
			e.Finding = Slight
		case e.Cost.Low > 0 || e.Gain.Low > 0:
			e.Finding = Likely
		}
	}
	return effects
}

// steps returns the offsets in the unit box at which a weight's cost is read: a Step to each
// side, but only as far as the bound, and for an integer to another whole value.
func steps(w weights.Weight, value float64) []float64 {
	const shortest = Step / 4 // a bound nearer than this leaves nothing to measure
	var offsets []float64
	for _, side := range []float64{-1, 1} {
		moved := w.FromUnit(min(max(w.ToUnit(value)+side*Step, 0), 1))
		if w.Integer && moved == value {
			moved = min(max(value+side, w.Min), w.Max)
		}
		if offset := w.ToUnit(moved) - w.ToUnit(value); math.Abs(offset) >= shortest {
			offsets = append(offsets, offset)
		}
	}
	return offsets
}

// jackknife returns a figure of the whole fit, and its standard error from the fits that each lack a fold.
func jackknife(whole coefficients, partial []coefficients, figure func(coefficients) float64) (value, spread float64) {
	values := make([]float64, len(partial))
	for k, c := range partial {
		values[k] = figure(c)
	}
	return figure(whole), math.Sqrt(float64(len(values)-1) * stat.PopVariance(values, nil))
}
