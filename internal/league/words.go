package league

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"bottune/internal/phrase"
	"bottune/tuner"
)

// RatingUnit names what a league's ratings measure.
func RatingUnit(game tuner.Game) string {
	if game.Seats == 1 {
		return "share of best"
	}
	return "Elo"
}

// Rating writes a league's rating.
func Rating(game tuner.Game, x float64) string {
	if game.Seats == 1 {
		return fmt.Sprintf("%.2f%%", 100*x)
	}
	return fmt.Sprintf("%+d", int(math.Round(x)))
}

// Troubles lists what went wrong in a bot's games.
func (s Standing) Troubles() string {
	var parts []string
	for _, cause := range slices.Sorted(maps.Keys(s.Faults)) {
		parts = append(parts, phrase.Count(s.Faults[cause])+" "+string(cause))
	}
	if s.Failures > 0 {
		parts = append(parts, phrase.Count(s.Failures)+" failed")
	}
	if parts == nil {
		return "none"
	}
	return strings.Join(parts, ", ")
}

// Leader says who leads a league, and whether that is proven.
func (t Table) Leader() string {
	top := t.Bots[0]
	for row, record := range top.Against {
		if record.Verdict() == tuner.Worse && !t.summed {
			return fmt.Sprintf("%s leads, but mostly loses to %s", top.Name, t.Bots[row].Name)
		}
	}
	if top.Ahead {
		return top.Name + " is the best"
	}
	return top.Name + " leads, but is not proven the best"
}

// CycleLines words the first few of a league's cycles.
func (t Table) CycleLines() (lines []string) {
	const most = 5
	for _, rows := range t.Cycles[:min(len(t.Cycles), most)] {
		a, b, c := t.Bots[rows[0]].Name, t.Bots[rows[1]].Name, t.Bots[rows[2]].Name
		lines = append(lines, fmt.Sprintf("A cycle: %s beats %s, which beats %s, which beats %[1]s.", a, b, c))
	}
	return lines
}

// Advice says how to settle who is the best, or is "" if there is no need or no way.
func (t Table) Advice() string {
	var summed []string
	for _, s := range t.Bots {
		if s.Summed != nil {
			summed = append(summed, s.Name+" "+Rating(tuner.Game{Seats: 1}, *s.Summed))
		}
	}
	switch {
	case summed != nil:
		return "The order depends on how the contest counts. Above, each case counts alike. " +
			"If raw scores add up, the shares are: " + strings.Join(summed, ", ") + ". " + phrase.SetMeasure
	case t.PlayOn > 0:
		return fmt.Sprintf("To play on, repeat the command with --games %d.", t.PlayOn)
	}
	return ""
}
