package constraint

import (
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"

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

func TestRulesThatLeaveNoRoomAreMetNearby(t *testing.T) {
	shares := weights.Table{{Name: "a", Initial: 0.1, Max: 1}, {Name: "b", Initial: 0.2, Max: 1}, {Name: "c", Initial: 0.7, Max: 1}}
	counts := weights.Table{
		{Name: "a", Initial: 11, Max: 100, Integer: true}, {Name: "b", Initial: 22, Max: 100, Integer: true},
		{Name: "c", Initial: 67, Max: 100, Integer: true},
	}
	sumsTo := func(total, within float64) func([]float64) bool {
		return func(v []float64) bool { return math.Abs(v[0]+v[1]+v[2]-total) <= within }
	}
	for _, c := range []struct {
		rule     string
		table    weights.Table
		holds    func([]float64) bool
		farthest float64 // that a weight may move, once the vector is a tenth of a range away from the rule
	}{
		{"a + b + c == 1", shares, sumsTo(1, 1e-9), 0.11},
		{"a + b + c - 1 == 0 and a < 0.95", shares, sumsTo(1, 1e-9), 0.11},
		{"abs(a + b + c - 1) < 1e-6", shares, sumsTo(1, 1e-6), 0.11},
		{"a + b + c >= 1 && a + b + c <= 1", shares, sumsTo(1, 1e-9), 0.11},
		{"a + b + c == 100", counts, sumsTo(100, 0), 11},
		{"a % 2 == 1", counts, func(v []float64) bool { return int(v[0])%2 == 1 }, 1},
		{"int(a) % 10 == 1", counts, func(v []float64) bool { return int(v[0])%10 == 1 }, 9},
		{"a % 4 != 0 && (b > 500) == false", counts, func(v []float64) bool { return int(v[0])%4 != 0 }, 1},
	} {
		rules, err := New([]string{c.rule}, c.table, c.table.Initial())
		if err = cmp.Or(err, rules.CheckRoom(c.table.Initial())); err != nil {
			t.Fatalf("%s: %v", c.rule, err)
		}
		rng := rand.New(rand.NewPCG(1, 1))
		for range 200 {
			a := 0.9 * rng.Float64()
			b := (1 - a) * rng.Float64()
			was := []float64{a, b, 1 - a - b + 0.2*(rng.Float64()-0.5)}
			for i, w := range c.table {
				was[i] = w.FromUnit(w.ToUnit(was[i] * w.Max))
			}
			v := slices.Clone(was)
			rules.Repair(v)
			if !c.holds(v) || c.table.Check(v) != nil || floats.Distance(v, was, math.Inf(1)) > c.farthest {
				t.Fatalf("%s: %v became %v", c.rule, was, v)
			}
		}
	}
}

func TestARuleThatPinsAWeightIsRefused(t *testing.T) {
	rules, err := New([]string{"low + max == 1.1"}, table, table.Initial())
	if err = cmp.Or(err, rules.CheckRoom(table.Initial())); !strings.Contains(fmt.Sprint(err), "no value of low") {
		t.Errorf("got %v", err)
	}
}
