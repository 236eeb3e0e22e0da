package constraint

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"bottune/weights"
)

var table = weights.Table{
	{Name: "low", Initial: 0.2, Max: 1}, {Name: "high", Initial: 0.3, Max: 1}, {Name: "max", Initial: 0.9, Max: 1, Frozen: true},
	{Name: "width", Initial: 60, Min: 1, Max: 200, Integer: true}, {Name: "depth", Initial: 10, Min: 1, Max: 40, Integer: true},
	{Name: "other", Max: 1},
}

func TestRepairMeetsEveryRuleAndMovesNothingElse(t *testing.T) {
	rules, err := New([]string{"low < High", "width * depth <= 600", "high <= max"}, table, table.Initial())
	if err != nil {
		t.Fatal(err)
	}
	rng, sizes := rand.New(rand.NewPCG(1, 1)), map[[2]float64]bool{}
	for range 500 {
		v := table.Initial()
		for i, w := range table {
			if !w.Frozen {
				v[i] = w.FromUnit(rng.Float64())
			}
		}
		was := slices.Clone(v)
		rules.Repair(v)
		ordered, small := was[0] < was[1] && was[1] <= 0.9, was[3]*was[4] <= 600
		if !(v[0] < v[1] && v[1] <= 0.9 && v[3]*v[4] <= 600) || table.Check(v) != nil || v[2] != was[2] || v[5] != was[5] ||
			ordered && !slices.Equal(v[:2], was[:2]) || small && !slices.Equal(v[3:], was[3:]) || !small && v[3]*v[4] < 400 {
			t.Fatalf("%v became %v", was, v)
		}
		if !small {
			sizes[[2]float64{v[3], v[4]}] = true
		}
	}
	if len(sizes) < 30 { // the start is on the edge, and must not swallow the rest of it
		t.Errorf("repairs reach only %v", sizes)
	}
}

func TestBadConstraints(t *testing.T) {
	for text, want := range map[string]string{
		"low < hihg": `did you mean "high"`, "low <": "unexpected token", "low + high": "expected bool", "low > high": "the start breaks", "low = high": "unexpected token",
	} {
		if _, err := New([]string{text}, table, table.Initial()); err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "\n") {
			t.Errorf("%s: got %v, want %q", text, err, want)
		}
	}
}
