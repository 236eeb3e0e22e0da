package cli

import (
	"strings"
	"testing"

	"github.com/rivo/uniseg"
)

func TestTheProgressLineFitsAndKeepsTheGainAndTheTimeLeft(t *testing.T) {
	line := progressLine{
		done: 0.35, title: "tuning", gain: "gain +12 ± 4", count: "140/400", rate: "20.8/s", left: "13s left",
	}
	for columns, want := range map[int]string{
		79: " 35% |████        | tuning: gain +12 ± 4, 140/400, 20.8/s, 13s left",
		39: " 35% tuning: gain +12 ± 4, 13s left",
		29: " 35% gain +12 ± 4, 13s left",
		10: "13s left",
	} {
		if got := line.fit(columns); got != want {
			t.Errorf("in %d columns the line is %q, want %q", columns, got, want)
		}
	}
	line.crew = "計算機 9.1/s"
	const essentials = "gain +12 ± 4, 13s left"
	for columns := range 120 {
		got := line.fit(columns)
		hasBoth := strings.Contains(got, line.gain) && strings.Contains(got, line.left)
		if uniseg.StringWidth(got) > columns || hasBoth != (columns >= uniseg.StringWidth(essentials)) {
			t.Errorf("in %d columns the line is %q", columns, got)
		}
	}
}
