package measure

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat/distuv"

	"bottune/internal/stats"
	"bottune/tuner"
)

// An Effect is what matches found about a group. Either figure may be missing.
type Effect struct {
	Group
	Gain *Figure // what its move from the start has brought
	Cost *Figure // what another value would lose
}

// Proven reports whether either figure is proven not to be zero.
func (e Effect) Proven() bool {
	return e.Gain.Positive() || e.Gain.Negative() || e.Cost.Positive() || e.Cost.Negative()
}

// A Figure is the tuned weights' lead over a variation, in the verdict's unit. The intervals of a report
// all hold together with 95% confidence. After a clean sweep one end is infinite.
type Figure struct {
	tuner.Interval
	Games int
	Value *float64 // that a cost's weight had
	// Overlaps marks a proven gain that, with the others, would exceed the verdict: the weights
	// need each other, so each seems to bring all that they bring together. Its size is not to be shown.
	Overlaps bool
}

// Positive reports whether the figure is proven to be above zero.
func (f *Figure) Positive() bool { return f != nil && f.Low > 0 }

// Negative reports whether the figure is proven to be below zero.
func (f *Figure) Negative() bool { return f != nil && f.High < 0 }

// Within reports whether the figure is proven to be no larger than a size.
func (f *Figure) Within(size float64) bool { return f != nil && max(-f.Low, f.High) <= size }

// Effects returns each of a run's groups, those that moved most first, with what is known of it.
func (l Log) Effects(run tuner.Snapshot) (effects []Effect) {
	var answers map[question]Entry
	checked := run.Summary != nil && run.Summary.Check.Lead() != nil
	if checked {
		answers = l.answers(run.Games, run.Tuned)
	}
	for _, g := range Groups(run.Plan, run.Tuned) {
		figure := func(kind Kind) *Figure { return newFigure(answers[question{kind, g.Name}], len(answers)) }
		effects = append(effects, Effect{g, figure(Gain), figure(Cost)})
	}
	if checked {
		markOverlaps(effects, run.Summary.Check.Lead().High)
	}
	return effects
}

// newFigure widens a match's interval by Bonferroni's correction for so many matches.
func newFigure(e Entry, matches int) *Figure {
	if !e.Sound() {
		return nil
	}
	o := e.Outcome
	lead := *o.Lead()
	t := distuv.StudentsT{Sigma: 1, Nu: float64(max(cmp.Or(o.Cases, o.Games)-1, 1))}
	wider := t.Quantile(stats.Tail/float64(matches)) / t.Quantile(stats.Tail)
	f := &Figure{Games: o.Games, Value: e.Value}
	f.Mean, f.Low, f.High = lead.Mean, lead.Mean-wider*(lead.Mean-lead.Low), lead.Mean+wider*(lead.High-lead.Mean)
	if o.Elo != nil && o.Mean == 1 {
		f.High = math.Inf(1)
	} else if o.Elo != nil && o.Mean == 0 {
		f.Low = math.Inf(-1)
	}
	return f
}

// markOverlaps keeps the proven gains within the most that the check allows, the best proven first.
func markOverlaps(effects []Effect, allowed float64) {
	var gains []*Figure
	for _, e := range effects {
		if e.Gain.Positive() {
			gains = append(gains, e.Gain)
		}
	}
	slices.SortStableFunc(gains, func(a, b *Figure) int { return cmp.Compare(b.Low, a.Low) })
	for _, gain := range gains {
		claimed := gain.Mean
		if math.IsInf(gain.High, 1) {
			claimed = gain.Low
		}
		gain.Overlaps = claimed > allowed
		if !gain.Overlaps {
			allowed -= claimed
		}
	}
}
