package report

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"bottune/internal/phrase"
	"bottune/internal/report/importance"
	"bottune/tuner"
	"bottune/weights"
)

// A weightTable lists the tuned weights, those that matter first.
type weightTable struct {
	Rows, Frozen []weightRow
	Estimated    bool
	Unit         string  // of gains and costs
	Zero         float64 // on their axis
	Step, Error  float64 // in percent
	SlightShare  float64
}

type weightRow struct {
	weights.Weight
	importance.Effect
	Index             int
	Start, End, Range string
	Pinned            string
	Path              curve
	StartAt, EndAt    float64
	Estimates         []estimate // the gain's and the cost's
}

type estimate struct {
	Value, Within string
	Span          span
}

// Label words the finding; it is also a class in the style sheet.
func (w weightRow) Label() string {
	return labels[w.Finding]
}

var labels = map[importance.Finding]string{
	importance.Matters: "matters", importance.Likely: "likely", importance.Slight: "slight", importance.Unclear: "unclear",
}

// proven is what a row is ranked by. Short of proof the largest estimates are mostly the
// noisiest, so then it is the better of the intervals' lower ends.
func (w weightRow) proven() float64 {
	if w.Finding != importance.Matters {
		return max(w.Cost.Low, w.Gain.Low)
	}
	return w.Cost.Mean
}

func (r *run) weightTable(d *digest) weightTable {
	effects := d.model.Effects(r.Plan.Start.Weights)
	t := weightTable{Estimated: effects != nil, Step: 100 * importance.Step, Error: 100 * importance.ErrorRate, SlightShare: 100 * importance.SlightShare}
	unit := axis{0, 1}
	for i, w := range r.Plan.Weights {
		start, end := r.Plan.Start.Weights[i], r.Tuned[i]
		row := weightRow{Weight: w, Index: i, Start: phrase.Value(w, start), End: phrase.Value(w, end), Range: phrase.Range(w)}
		if w.Frozen {
			t.Frozen = append(t.Frozen, row)
			continue
		}
		row.Pinned = phrase.Pinned(w, end)
		row.Path, row.StartAt, row.EndAt = d.pathOf(i), unit.at(w.ToUnit(start)), unit.at(w.ToUnit(end))
		if t.Estimated {
			row.Effect = effects[i]
		}
		t.Rows = append(t.Rows, row)
	}
	if t.Estimated {
		r.rank(&t)
	}
	return t
}

// rank words the effects, puts them on one axis, and sorts the rows by what is proven of them.
func (r *run) rank(t *weightTable) {
	factor := 100.0
	switch measure := r.Plan.Game.Measure; r.scale() {
	case importance.Points:
		t.Unit, factor = "Elo", 1
	case importance.Absolute:
		t.Unit = "points of " + measure
	case importance.Relative:
		t.Unit = "% of the " + measure
	}
	extremes := []float64{0}
	largest := 0.0
	for _, row := range t.Rows {
		extremes = append(extremes, row.Cost.Low, row.Cost.High, row.Gain.Low, row.Gain.High)
		largest = max(largest, factor*row.Cost.Mean, factor*row.Gain.Mean)
	}
	// The largest figure gets two digits, and the others as many decimals.
	const mostDecimals = 6
	decimals := int(min(max(1-math.Floor(math.Log10(largest)), 0), mostDecimals))
	write := func(cost float64) string {
		precision := math.Pow10(decimals)
		return strconv.FormatFloat(math.Round(factor*cost*precision)/precision+0, 'f', decimals, 64) // adding zero turns -0 into 0
	}
	x := axisOver(extremes...)
	t.Zero = x.at(0)
	for i := range t.Rows {
		row := &t.Rows[i]
		for _, f := range []tuner.Interval{row.Gain, row.Cost} {
			row.Estimates = append(row.Estimates, estimate{write(f.Mean), write(f.Low) + " to " + write(f.High), x.span(f)})
		}
	}
	order := []importance.Finding{importance.Matters, importance.Likely, importance.Unclear, importance.Slight}
	slices.SortStableFunc(t.Rows, func(a, b weightRow) int {
		return cmp.Or(slices.Index(order, a.Finding)-slices.Index(order, b.Finding), cmp.Compare(b.proven(), a.proven()))
	})
}

// pathOf draws the mean of a weight's candidates, with a standard deviation to each side.
func (d *digest) pathOf(i int) curve {
	unit := axis{0, 1}
	start := unit.at(d.Plan.Weights[i].ToUnit(d.Plan.Start.Weights[i]))
	xs, ys := []float64{0}, []span{{start, start, start}}
	for _, stretch := range d.paths {
		if stretch.when.Count() > 0 {
			mean, spread := stretch.units[i].Mean(), math.Sqrt(stretch.units[i].Variance())
			xs = append(xs, unit.at(stretch.when.Mean()))
			ys = append(ys, unit.span(tuner.Interval{Mean: mean, Low: mean - spread, High: mean + spread}))
		}
	}
	return newCurve(xs, ys)
}

// A pair is two weights that the optimiser has learned to vary together.
type pair struct {
	First, Second string
	Correlation   float64
}

func pairs(table weights.Table, correlation [][]float64) []pair {
	free := slices.DeleteFunc(slices.Clone(table), func(w weights.Weight) bool { return w.Frozen })
	const weakest, most = 0.3, 8
	var pairs []pair
	for a, second := range free {
		for b, first := range free[:a] {
			if c := correlation[a][b]; math.Abs(c) >= weakest {
				pairs = append(pairs, pair{first.Name, second.Name, c})
			}
		}
	}
	slices.SortStableFunc(pairs, func(a, b pair) int { return cmp.Compare(math.Abs(b.Correlation), math.Abs(a.Correlation)) })
	return pairs[:min(most, len(pairs))]
}
