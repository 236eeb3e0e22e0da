package main

import (
	"strings"
	"testing"
)

func TestPrintsARowForEachBudgetAndMethod(t *testing.T) {
	e, err := parse(strings.Fields("-runs 2 -budgets 200,400 -duels -warm -distance 0.5"))
	if err != nil {
		t.Fatal(err)
	}
	var out strings.Builder
	if err := e.print(&out); err != nil {
		t.Fatal(err)
	}
	const rows, cellsPerRow = 8, 7
	if table := out.String(); strings.Count(table, "±") != rows*cellsPerRow || strings.Contains(table, "NaN") {
		t.Errorf("got\n%s", table)
	}
}

func TestRefusesBadFlags(t *testing.T) {
	for _, args := range []string{"-runs 1", "-budgets 2k", "-budgets 0", "-problems hard", "-distance 2", "extra"} {
		if _, err := parse(strings.Fields(args)); err == nil {
			t.Errorf("%q was accepted", args)
		}
	}
}

func TestGeometricMean(t *testing.T) {
	if got := geometricMean([]estimate{{10, 3}, {40, 16}}).String(); got != "20.0 ± 5.0" {
		t.Errorf("got %s", got)
	}
}
