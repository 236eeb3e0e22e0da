// Package importance estimates how much each weight matters, from the games that tuning has
// already played.
//
// It fits strength as a sum of one parabola for each weight, comparing only games that shared a
// seed, so that the luck of the map and the choice of opponent drop out. A weight's cost is what
// its parabola loses a fixed step from the answer, on the worse side. The uncertainty is a
// jackknife's, which needs no assumption about the noise. Memory does not grow with the games.
package importance

import (
	"cmp"
	"math"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"bottune/weights"
)

const (
	// Step is the share of its range by which a weight is moved to state its cost.
	Step = 0.2
	// ErrorRate bounds the chance that any weight without an effect is said to matter.
	ErrorRate = 0.05
	// SlightShare is the part of the heaviest weight's cost below which a cost is slight.
	SlightShare = 0.25

	// pull allows for the standard errors by which tuning itself inflates an idle weight's cost. The
	// optimiser moves such a weight by the luck of the very games that are fitted, so wherever it ends
	// looks like a peak, as in Dickey and Fuller's regression. TestUnequal20 checks that this is enough.
	pull = 1
)

// A Finding is what the games show of one weight.
type Finding int

// The findings.
const (
	Unclear Finding = iota // the games cannot tell
	Matters                // its cost is above zero, at the ErrorRate
	Slight                 // its whole interval is below the SlightShare
)

// An Effect is what it costs to move one weight by a Step from the answer, on the worse side:
// in Elo for Points, and otherwise as a share.
type Effect struct {
	Cost, Low, High float64 // with its 95% interval
	Finding         Finding
	// Better is 1 or -1 if a Step up or down is a gain, at the ErrorRate, and otherwise 0.
	Better int
}

// Effects returns the effect of each weight in the table, or nil if there are too few games.
// A frozen weight's is zero.
func (m *Model) Effects() []Effect {
	whole, partial, ok := m.fit()
	if !ok {
		return nil
	}
	student := distuv.StudentsT{Sigma: 1, Nu: float64(len(partial) - 1)}
	const sides, tail = 2, 0.025
	usual := student.Quantile(1 - tail)
	strict := student.Quantile(1 - ErrorRate/float64(sides*len(m.free))) // Bonferroni's correction

	effects := make([]Effect, len(m.table))
	heaviest := 0.0
	for axis, i := range m.free {
		e := Effect{Cost: math.Inf(-1), Low: math.Inf(-1), High: math.Inf(-1)}
		for _, offset := range steps(m.table[i], m.answer[i]) {
			cost, spread := jackknife(whole, partial, func(c coefficients) float64 { return -m.unit() * c.change(axis, offset) })
			e.Cost, e.Low, e.High = max(e.Cost, cost), max(e.Low, cost-(usual+pull)*spread), max(e.High, cost+usual*spread)
			if cost > (strict+pull)*spread {
				e.Finding = Matters
			} else if cost < -strict*spread {
				e.Better = cmp.Compare(offset, 0)
			}
		}
		if e.Finding == Matters {
			heaviest = max(heaviest, e.Cost)
		}
		effects[i] = e
	}
	for _, i := range m.free {
		if e := &effects[i]; e.Finding == Unclear && e.Better == 0 && e.High < SlightShare*heaviest {
			e.Finding = Slight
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
