package weights

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

type toy struct {
	Voronoi  float64 `initial:"0.5" range:"0,1" about:"Territory."`
	ProteinA float64 `initial:"0.35" range:"-2,2" about:"Stock."`
	Radius   int     `initial:"4" range:"1,10" about:"Reach."`
	Decay    float64 `initial:"0.1" range:"0.01,10" scale:"log" about:"Fading."`
	Threat   float64 `initial:"2" range:"1,3" off:"0" frozen:"true" about:"A later addition."`
}

var schema = MustDeclare[toy]("toy")

func TestTagsDeclareTheTable(t *testing.T) {
	table := schema.Table
	if table[1].Name != "protein_a" || !table[2].Integer || !table[3].Log || table[0].Off != nil || table[0].Frozen || !table[4].Frozen {
		t.Errorf("table = %+v", table)
	}
	if got, want := schema.Bind(table.Initial()), (toy{0.5, 0.35, 4, 0.1, 2}); got != want {
		t.Errorf("initial = %v, want %v", got, want)
	}
	if got, want := schema.Bind(table.Plain()), (toy{0.5, 0.35, 4, 0.1, 0}); got != want {
		t.Errorf("plain = %v, want %v", got, want)
	}
}

func TestBadDeclarationsAreNamed(t *testing.T) {
	for cause, table := range map[string]Table{
		"min 2 is above max 1": {{Name: "a", Min: 2, Max: 1}},
		"both 1":               {{Name: "a", Initial: 1, Min: 1, Max: 1}},
		"out of its range":     {{Name: "a", Initial: 3, Max: 1}},
		"log scale":            {{Name: "a", Max: 1, Log: true}},
		"whole min and max":    {{Name: "a", Max: 1.5, Integer: true}},
		"not finite":           {{Name: "a", Max: math.Inf(1)}},
		"letters, digits":      {{Name: "a b", Max: 1}},
		"duplicate":            {{Name: "Speed", Max: 1}, {Name: "speed", Max: 1}},
		"limit":                make(Table, Limit+1),
	} {
		if err := table.Validate(); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v, want an error with %q", err, cause)
		}
	}
}

func TestEveryPointOfTheBoxIsAValidValue(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		w := Weight{Name: "w", Integer: rapid.Bool().Draw(t, "integer"), Log: rapid.Bool().Draw(t, "log")}
		w.Min = rapid.Float64Range(-1e6, 1e6).Draw(t, "min")
		if w.Log {
			w.Min = math.Abs(w.Min) + 1e-9
		}
		w.Max = w.Min + rapid.Float64Range(1e-3, 1e6).Draw(t, "span")
		if w.Integer {
			w.Min, w.Max = math.Ceil(w.Min), math.Ceil(w.Max)+1
		}
		unit := rapid.Float64Range(0, 1).Draw(t, "unit")
		value := w.FromUnit(unit)
		if err := w.Check(value); err != nil {
			t.Fatal(err)
		}
		if back := w.ToUnit(value); w.Integer && w.FromUnit(back) != value || !w.Integer && math.Abs(back-unit) > 1e-4 {
			t.Fatalf("%v became %v and then %v", unit, value, back)
		}
	})
}

func TestIntegersShareTheBoxEvenly(t *testing.T) {
	w := Weight{Min: 1, Max: 4, Integer: true}
	var got []float64
	for _, unit := range []float64{0, 0.24, 0.26, 0.49, 0.51, 0.74, 0.76, 1} {
		got = append(got, w.FromUnit(unit))
	}
	if want := []float64{1, 1, 2, 2, 3, 3, 4, 4}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestAStepLeavesOnlyItsGrid(t *testing.T) {
	for want, w := range map[string]Weight{
		"[0.1 0.4 0.7 1]":   {Min: 0.1, Max: 1, Step: 0.3},
		"[-1 -0.25 0.5]":    {Min: -1, Max: 1, Step: 0.75},
		"[1 9 17 25]":       {Min: 1, Max: 30, Step: 8, Integer: true, Log: true},
		"[2 3 4]":           {Min: 2, Max: 4, Choice: true},
		"[1000.5 1000.625]": {Min: 1000.5, Max: 1000.7, Step: 0.125},
	} {
		w.Name, w.Initial = "w", w.Min
		var values []float64
		for i := range 101 {
			value := w.FromUnit(float64(i) / 100)
			if err := cmp.Or(w.Validate(), w.Check(value)); err != nil || w.FromUnit(w.ToUnit(value)) != value {
				t.Fatalf("%+v gave %v: %v", w, value, err)
			}
			values = append(values, value)
		}
		if got := fmt.Sprint(slices.Compact(values)); got != want || w.Check((values[0]+values[1])/2) == nil {
			t.Errorf("got %s, want %s and nothing between", got, want)
		}
	}
}
