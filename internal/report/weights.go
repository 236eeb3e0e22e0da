package report

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"

	"bottune/internal/importance"
	"bottune/internal/phrase"
	"bottune/internal/store"
	"bottune/weights"
)

// A weightTable lists the tuned weights, those that matter first.
type weightTable struct {
	Rows, Frozen []weightRow
	Estimated    bool
	Unit         string  // of a cost
	Zero         float64 // where no cost lies on the costs' axis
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
	Estimate, Within  string
	Span              span
}

// Label words the finding; it is also a class in the style sheet.
func (w weightRow) Label() string {
	return map[importance.Finding]string{importance.Matters: "matters", importance.Slight: "slight", importance.Unclear: "unclear"}[w.Finding]
}

func (r *run) weightTable(d *digest) weightTable {
	effects := d.model.Effects()
	t := weightTable{Estimated: effects != nil, Step: 100 * importance.Step, Error: 100 * importance.ErrorRate, SlightShare: 100 * importance.SlightShare}
	unit := axis{0, 1}
	for i, w := range r.Plan.Weights {
		start, end := r.Plan.Start.Weights[i], r.answer[i]
		row := weightRow{Weight: w, Index: i, Start: phrase.Number(start), End: phrase.Number(end), Range: phrase.Range(w)}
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

// rank words the costs, puts them on one axis, and sorts the rows by what is proven of them.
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
		extremes, largest = append(extremes, row.Low, row.High), max(largest, factor*math.Abs(row.Cost))
	}
	// The largest cost gets two digits, and the others as many decimals.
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
		row.Estimate, row.Within = write(row.Cost), fmt.Sprintf("%s to %s", write(row.Low), write(row.High))
		row.Span = x.span(store.Figure{Mean: row.Cost, Low: row.Low, High: row.High})
	}
	order := []importance.Finding{importance.Matters, importance.Unclear, importance.Slight}
	slices.SortStableFunc(t.Rows, func(a, b weightRow) int {
		return cmp.Or(slices.Index(order, a.Finding)-slices.Index(order, b.Finding), cmp.Compare(b.Cost, a.Cost))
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
			ys = append(ys, unit.span(store.Figure{Mean: mean, Low: mean - spread, High: mean + spread}))
		}
	}
	return newCurve(xs, ys)
}

// A pair is two weights that the optimiser has learned to vary together.
type pair struct {
	First, Second string
	Correlation   float64
}

func (r *run) pairs() []pair {
	const weakest, most = 0.3, 8
	var pairs []pair
	for a, i := range r.free {
		for b, j := range r.free[:a] {
			if c := r.correlation[a][b]; math.Abs(c) >= weakest {
				pairs = append(pairs, pair{r.Plan.Weights[j].Name, r.Plan.Weights[i].Name, c})
			}
		}
	}
	slices.SortStableFunc(pairs, func(a, b pair) int { return cmp.Compare(math.Abs(b.Correlation), math.Abs(a.Correlation)) })
	return pairs[:min(most, len(pairs))]
}
