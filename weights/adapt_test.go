package weights

import (
	"slices"
	"strings"
	"testing"
)

var today = Table{
	{Name: "voronoi", Initial: 0.5, Max: 0.7},
	{Name: "depth", Initial: 3, Min: 1, Max: 8, Integer: true},
	{Name: "pst_1", Initial: 2, Min: -5, Max: 5},
	{Name: "y", Initial: 1, Min: 0.5, Max: 2, Off: new(0.0)},
}

func TestAnOldFileIsAdapted(t *testing.T) {
	for _, c := range []struct {
		file  string
		want  []float64
		notes []string
	}{
		{`{"voronoi": 0.6, "y": 0}`, []float64{0.6, 3, 2, 0}, nil},
		{`{"voronoi": 0.9, "pst_1": -7}`, []float64{0.7, 3, -5, 1}, []string{"voronoi: 0.9 is out of its range, 0 to 0.7: moved to 0.7", "moved to -5"}},
		{`{"depth": 4.6}`, []float64{0.5, 5, 2, 1}, []string{"4.6 is not a whole number: moved to 5"}},
		{`{"depth": 4, "threat": 1, "pst_2": 1, "x": 1}`, []float64{0.5, 4, 2, 1}, []string{"has threat", "has pst_2", "has x"}},
		{`{"depth": 4, "depth2": 1}`, []float64{0.5, 4, 2, 1}, []string{"has depth2"}},
		{`{"weights": {"voronoi": 0.1, "depth": 9, "pst_1": 0, "threat": 1}}`, []float64{0.1, 8, 0, 0}, []string{"moved to 8", "has threat", "lacks y: switched off"}},
	} {
		f, err := today.Adapt("toy", "old.json", []byte(c.file))
		if err != nil || !slices.Equal(f.Vector, c.want) || !slices.EqualFunc(f.Notes, c.notes, strings.Contains) {
			t.Errorf("%s: got %v, %q, %v", c.file, f.Vector, f.Notes, err)
		}
		if _, err := today.Decode("toy", "old.json", []byte(c.file)); (err == nil) != (c.notes == nil) {
			t.Errorf("%s: Decode must stay strict, and gave %v", c.file, err)
		}
	}
}

func TestAdaptingKeepsToChoicesAndSteps(t *testing.T) {
	table := Table{{Name: "plan", Initial: 1, Max: 3, Choice: true}, {Name: "size", Initial: 1, Max: 2.1, Step: 0.25}, {Name: "rate", Max: 1, Step: 0.1}}
	f, err := table.Adapt("toy", "old.json", []byte(`{"plan": 7, "size": 5, "rate": 0.27}`))
	if err != nil || !slices.Equal(f.Vector, []float64{1, 2, 0.3}) {
		t.Errorf("got %v, %v", f.Vector, err)
	}
}

func TestASlipIsNotAdapted(t *testing.T) {
	for file, want := range map[string]string{
		`{"vornoi": 0.1, "depth": 2}`:                `did you mean "voronoi"?`,
		`{"weights": {"voronoi": 0.1, "dpeth": 2}}`:  `did you mean "depth"?`,
		`{"voronoi": 0.1, "pts_1": 2}`:               `did you mean "pst_1"?`,
		`{"of": 1, "another": 2, "bot": 3}`:          `unknown weight "of"`,
		`{"voronoi": "high"}`:                        "is not a number",
		`{"voronoi": 0.1, "wieghts": {"depth": 2}}`:  "expected a single value",
		`{"game": "other", "weights": {"depth": 2}}`: `are for "other"`,
	} {
		if _, err := today.Adapt("toy", "old.json", []byte(file)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", file, err, want)
		}
	}
}
