package games

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"

	"bottune/internal/build"
)

var seatPlaceholders = []string{"p1", "p2", "p3", "p4"}

// placeholder takes in a $ before it, so that a script's ${x} is seen to be something else.
var placeholder = regexp.MustCompile(`\$?\{\w+\}`)

func placeholderName(match string) string { return strings.ToLower(match[1 : len(match)-1]) }

func mentions(args []string, name string) bool {
	return slices.ContainsFunc(placeholder.FindAllString(strings.Join(args, " "), -1),
		func(match string) bool { return placeholderName(match) == name })
}

// countSeats returns how many bots a referee command launches.
func countSeats(args []string) (int, error) {
	seats := 0
	for i, name := range seatPlaceholders {
		if mentions(args, name) {
			if seats++; seats != i+1 {
				return 0, fmt.Errorf("the [referee] has {%s} but no {p%d}", name, seats)
			}
		}
	}
	return seats, nil
}

// checkPlaceholders refuses one that would reach the program as it stands. Other text in
// braces, as in a one-line script, is left alone unless it looks like a slip.
func checkPlaceholders(table string, args []string, spec *Spec, takesWeights bool) error {
	always, ofWeights := []string{"seed"}, []string{"weights"}
	if table == "referee" {
		always = append(always, seatPlaceholders...)
	}
	for _, w := range spec.Weights {
		ofWeights = append(ofWeights, strings.ToLower(w.Name))
	}
	if build.Mentions(spec.Bot.Build) {
		always = append(always, "bot")
	}
	for _, match := range placeholder.FindAllString(strings.Join(args, " "), -1) {
		name := placeholderName(match)
		switch {
		case match[0] == '$' || slices.Contains(always, name) || takesWeights && slices.Contains(ofWeights, name):
			continue
		case slices.Contains(ofWeights, name):
			return fmt.Errorf("the [referee] has %s, but each seat has its own weights: put it in the [bot]'s command", match)
		case name == "bot":
			return fmt.Errorf(`the [%s] has %s, so the [bot] needs a build that writes it, such as ["g++", "-o", "{bot}", "main.cpp"]`, table, match)
		case len(name) == 2 && name[0] == 'p' && '0' <= name[1] && name[1] <= '9':
			return fmt.Errorf("the [%s] has %s; seats are {p1} to {p4}, in the [referee]'s command", table, match)
		}
		for _, known := range append(always, ofWeights...) {
			if levenshtein.ComputeDistance(name, known) <= min(2, len(name)/4) {
				return fmt.Errorf("the [%s] has the unknown placeholder %s (did you mean {%s}?)", table, match, known)
			}
		}
	}
	return nil
}

// fill puts each value in once, within its argument, so that none is ever split or read again.
func fill(args []string, values map[string]string) []string {
	filled := make([]string, len(args))
	for i, arg := range args {
		filled[i] = placeholder.ReplaceAllStringFunc(arg, func(match string) string {
			return cmp.Or(values[placeholderName(match)], match)
		})
	}
	return filled
}
