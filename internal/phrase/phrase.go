// Package phrase words figures for people, the same way in the terminal and in reports.
package phrase

import (
	"cmp"
	"fmt"
	"math"
	"strconv"
	"strings"

	"bottune/tuner"
	"bottune/weights"
)

// Count writes a whole number with commas between its thousands.
func Count(n int) string {
	if n < 0 {
		return "-" + Count(-n)
	}
	if n < 1000 {
		return strconv.Itoa(n)
	}
	return fmt.Sprintf("%s,%03d", Count(n/1000), n%1000)
}

// Games writes a number of games.
func Games(n int) string {
	if n == 1 {
		return "1 game"
	}
	return Count(n) + " games"
}

// Number writes a value to four significant digits, or all of its whole part.
func Number(x float64) string {
	if magnitude := math.Abs(x); magnitude >= 1000 && magnitude < 1e15 {
		return Count(int(math.Round(x)))
	}
	return strconv.FormatFloat(x, 'g', 4, 64)
}

// Measure writes a value of the game's measure.
func Measure(game tuner.Game, x float64) string {
	switch {
	case game.Seats > 1:
		return fmt.Sprintf("%.1f%%", 100*x)
	case game.Share:
		return fmt.Sprintf("%.2f%%", 100*x)
	}
	return Number(x)
}

// Figure writes a figure in the game's measure, with its interval.
func Figure(game tuner.Game, f tuner.Interval) string {
	return withInterval(f, "", func(x float64) string { return Measure(game, x) })
}

// Gain writes how much better an outcome's bot is than its opponent, with the interval.
func Gain(game tuner.Game, o tuner.Outcome) string {
	gain := cmp.Or(o.Elo, o.Gain)
	if gain == nil {
		return ""
	}
	write, unit := gainUnit(game)
	return withInterval(*gain, unit, write)
}

func gainUnit(game tuner.Game) (write func(float64) string, unit string) {
	switch {
	case game.Seats > 1:
		return func(x float64) string { return fmt.Sprintf("%+d", int(math.Round(x))) }, " Elo"
	case game.Relative:
		return func(x float64) string { return fmt.Sprintf("%+.2f%%", 100*x) }, " a seed"
	case game.Share:
		return func(x float64) string { return fmt.Sprintf("%+.2f", 100*x) }, " points"
	}
	return func(x float64) string { return strings.Replace("+"+Number(x), "+-", "-", 1) }, ""
}

func withInterval(f tuner.Interval, unit string, write func(float64) string) string {
	if !f.Bounded() {
		return write(f.Mean) + unit + " (too few games for an interval)"
	}
	return fmt.Sprintf("%s%s (%s to %s)", write(f.Mean), unit, write(f.Low), write(f.High))
}

// Range writes the values that a weight can take.
func Range(w weights.Weight) string {
	text := fmt.Sprintf("%v to %v", w.Min, w.Max)
	switch {
	case w.Choice:
		text += ", a choice"
	case w.Step > 0:
		text += fmt.Sprintf(", in steps of %v", w.Step)
	case w.Integer:
		text += ", whole"
	}
	if w.Log {
		text += ", log"
	}
	if w.Frozen {
		text += ", frozen"
	}
	return text
}

// Pinned says at which bound a tuned weight has ended, if at any: its best value may lie beyond.
func Pinned(w weights.Weight, value float64) string {
	const margin = 0.02
	switch unit := w.ToUnit(value); {
	case w.Frozen || w.Choice || w.Max-w.Min == w.Grid(): // a switch is always at a bound
		return ""
	case value <= w.Min || unit < margin:
		return "at its minimum"
	case value >= w.Max || unit > 1-margin:
		return "at its maximum"
	}
	return ""
}
