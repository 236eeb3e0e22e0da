package games

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"

	"bottune/internal/build"
	"bottune/weights"
)

var seatPlaceholders = []string{"p1", "p2", "p3", "p4", "p5", "p6", "p7", "p8"}

// MaxSeats is how many bots can play one game.
const MaxSeats = 8

// placeholder takes in a $ before it, so that a script's ${x} is seen to be something else.
var placeholder = regexp.MustCompile(`\$?\{\w+\}`)

func placeholderName(match string) string { return strings.ToLower(match[1 : len(match)-1]) }

func mentions(args []string, name string) bool {
	return slices.ContainsFunc(placeholder.FindAllString(strings.Join(args, " "), -1),
		func(match string) bool { return placeholderName(match) == name })
}

func weightPlaceholders(declared weights.Table) (names []string) {
	for _, w := range declared {
		names = append(names, strings.ToLower(w.Name))
	}
	return names
}

// countSeats returns how many bots a referee command launches. From {p5} on, a weight of that name comes first.
func countSeats(args []string, declared weights.Table) (int, error) {
	seats := 0
	for i, name := range seatPlaceholders {
		if mentions(args, name) && (i < 4 || !slices.Contains(weightPlaceholders(declared), name)) {
			if seats++; seats != i+1 {
				return 0, fmt.Errorf("the [referee] has {%s} but no {p%d}", name, seats)
			}
		}
	}
	return seats, nil
}

// checkPlaceholders refuses a placeholder that is a slip, and returns a hint for each other that
// would reach its program as it stands: it may be meant to, as in a one-line script.
func (s *Spec) checkPlaceholders(seats int) (hints []string, err error) {
	referee := cmp.Or(s.Referee, new(RefereeSpec))
	common := append(referee.filePlaceholders(), "seed")
	if build.Mentions(s.Bot.Build) {
		common = append(common, "bot")
	}
	ofWeights := append(weightPlaceholders(s.Weights), "weights")
	ofReferee := slices.Concat(common, seatPlaceholders)
	if seats == 1 {
		ofReferee = append(ofReferee, ofWeights...)
	}
	for _, c := range []struct {
		owner       string
		args, known []string
	}{
		{"the [referee]", referee.Command, ofReferee},
		{"the [check]", s.Check.Command, ofReferee},
		{"the [bot]", s.Bot.Command, slices.Concat(common, ofWeights)},
		{"the scorer", referee.Scorer, common},
		{"the [referee]'s stdin", []string{referee.Stdin}, common},
	} {
		for _, arg := range c.args {
			for _, match := range placeholder.FindAllString(arg, -1) {
				if match[0] == '$' || slices.Contains(c.known, placeholderName(match)) {
					continue
				} else if err := refuseSlip(match, c.known, ofWeights); err != nil {
					return nil, fmt.Errorf("%s has %w", c.owner, err)
				}
				if hint := hintFor(match, arg); hint != "" {
					hints = append(hints, fmt.Sprintf("%s has %s, which tune does not know and passes on as it stands; %s", c.owner, match, hint))
				}
			}
		}
	}
	return slices.Compact(hints), nil
}

var seatLike = regexp.MustCompile(`^p\d$`)

func refuseSlip(match string, known, ofWeights []string) error {
	name := placeholderName(match)
	if slices.Contains(ofWeights, name) {
		return fmt.Errorf("%s, but each seat has its own weights: put it in the [bot]'s command", match)
	} else if name == "bot" {
		return fmt.Errorf(`%s, so the [bot] needs a build that writes it, such as ["g++", "-o", "{bot}", "main.cpp"]`, match)
	} else if seatLike.MatchString(name) {
		return fmt.Errorf("%s; seats are {p1} to {p%d}, in the [referee]'s command", match, MaxSeats)
	}
	for _, near := range slices.Concat(known, ofWeights) {
		if levenshtein.ComputeDistance(name, near) <= min(2, len(name)/4) {
			return fmt.Errorf("the unknown placeholder %s (did you mean {%s}?)", match, near)
		}
	}
	return nil
}

var (
	paddedSeed = regexp.MustCompile(`^seed\d+$`)
	scriptText = regexp.MustCompile(`\s|^\{print\}$`)
)

// hintFor knows the placeholders of psytester, pahcer and cgarena. It is empty for what looks like a script's own braces.
func hintFor(match, arg string) string {
	switch name := placeholderName(match); {
	case paddedSeed.MatchString(name) || name == "input":
		return `seeds are not file numbers: set inputs = "tools/in/*.txt" in the [referee], and write {input}`
	case name == "output":
		return `set stdout = "{output}" or a scorer in the [referee]`
	case name == "players":
		return "write each seat, as in {p1} {p2}"
	case scriptText.MatchString(arg) && match != strings.ToUpper(match) || strings.Trim(name, "0123456789") == "":
		return ""
	}
	return fmt.Sprintf("it knows {seed}, {p1} to {p%d}, {input}, {output}, {bot}, {weights} and each weight's name", MaxSeats)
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
