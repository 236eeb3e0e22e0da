package main

import (
	"reflect"
	"strings"
	"testing"

	"bottune/experiments/benchmark/problems"
)

func TestEachTableHasEveryMethod(t *testing.T) {
	const methods = 4
	for args, cells := range map[string]int{
		"long -problems ruin,failing -games 300": 2 * methods,
		"synthetic -problems equal10 -games 300": methods,
		"few -problems auction":                  3 * 8 * methods, // the problem, all, and those put aside
	} {
		var out strings.Builder
		err := run(strings.Fields(args+" -runs 2"), &out)
		if err != nil || strings.Count(out.String(), "±") != cells || strings.Contains(out.String(), "NaN") {
			t.Errorf("%s: got %v and\n%s", args, err, &out)
		}
	}
}

func TestAnAnswerOnTheWayIsThatOfAShorterRun(t *testing.T) {
	p := problems.Small()[3]
	for _, method := range []string{"steady-cma", "spsa", smallES} {
		both, _ := tune(p, method, 1, p.Good, 100, 300)
		short, err := tune(p, method, 1, p.Good, 100)
		if err != nil || !reflect.DeepEqual(both[0], short[0]) || reflect.DeepEqual(both[0], both[1]) {
			t.Errorf("%s: got %v and %v; %v", method, both, short, err)
		}
	}
}
