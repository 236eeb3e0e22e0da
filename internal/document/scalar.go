package document

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/agnivade/levenshtein"
)

var (
	decimal      = regexp.MustCompile(`^[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?$`)
	digits       = regexp.MustCompile(`^[-+]?\d+$`)
	withComma    = regexp.MustCompile(`^[-+]?[\d.]*,[\d.,]+$`)
	underscored  = regexp.MustCompile(`^[-+]?\d+(_\d+)+$`)
	pointedGroup = regexp.MustCompile(`^[-+]?\d{1,3}(\.\d{3})+$`)
)

func commaError(text string) error {
	return fmt.Errorf("%q has a comma: write a decimal point, not a decimal comma, and no thousands separator", Clip(text))
}

// tidyNumber drops what cannot change a number's meaning.
func tidyNumber(text string) string {
	text = strings.ReplaceAll(strings.TrimSpace(text), "−", "-")
	if underscored.MatchString(text) {
		return strings.ReplaceAll(text, "_", "")
	}
	return text
}

// ParseString accepts any text.
func ParseString(text string) (string, error) { return text, nil }

// ParseFloat reads a finite decimal number.
func ParseFloat(text string) (float64, error) {
	text = tidyNumber(text)
	if withComma.MatchString(text) {
		return 0, commaError(text)
	}
	value, err := strconv.ParseFloat(text, 64)
	if math.IsNaN(value) || math.IsInf(value, 0) {
		return 0, fmt.Errorf("%s is not a finite number", Clip(text))
	}
	if err != nil || !decimal.MatchString(text) {
		return 0, fmt.Errorf("%q is not a number", Clip(text))
	}
	return value, nil
}

// ParseInt reads a signed 64-bit decimal number exactly. 010 is ten, and 2e4 is 20000.
func ParseInt(text string) (int64, error) {
	text = tidyNumber(text)
	if digits.MatchString(text) {
		value, err := strconv.ParseInt(text, 10, 64)
		if err != nil {
			return 0, fmt.Errorf("%s does not fit a signed 64-bit number", Clip(text))
		}
		return value, nil
	}
	if pointedGroup.MatchString(text) {
		return 0, fmt.Errorf("%s is not a whole number; write it without a point or thousands separator", Clip(text))
	}
	value, err := ParseFloat(text)
	if err != nil {
		return 0, err
	}
	if value != math.Trunc(value) {
		return 0, fmt.Errorf("%s is not a whole number", Clip(text))
	}
	if math.Abs(value) >= 1<<53 {
		return 0, fmt.Errorf("%s is too large to be exact; write it in plain digits", Clip(text))
	}
	return int64(value), nil
}

// ParseBool reads true or false, yes or no, on or off, 1 or 0.
func ParseBool(text string) (bool, error) {
	switch Fold(text) {
	case "true", "yes", "on", "1":
		return true, nil
	case "false", "no", "off", "0":
		return false, nil
	}
	return false, fmt.Errorf("%q is neither true nor false", Clip(text))
}

// ParseDuration reads a positive duration with a unit, such as 90s or 1h30m.
func ParseDuration(text string) (time.Duration, error) {
	text = strings.TrimSpace(text)
	if decimal.MatchString(text) {
		return 0, fmt.Errorf("%s has no unit: write %[1]ss, %[1]sm or %[1]sh", Clip(text))
	}
	value, err := time.ParseDuration(strings.NewReplacer(" ", "", "min", "m").Replace(strings.ToLower(text)))
	if err != nil || value <= 0 {
		return 0, fmt.Errorf("%q is not a positive duration such as 90s, 10m or 1h30m", Clip(text))
	}
	return value, nil
}

// Fold gives the form in which names are compared: letter case, outer blanks and the choice
// between - and _ do not count.
func Fold(name string) string {
	return strings.ReplaceAll(strings.ToLower(strings.TrimSpace(name)), "-", "_")
}

// Choose finds a name among the known ones. Its error calls the name a noun, and suggests the nearest.
func Choose(noun, name string, known []string) (int, error) {
	if i := slices.IndexFunc(known, func(k string) bool { return Fold(k) == Fold(name) }); i >= 0 {
		return i, nil
	}
	name = Clip(name)
	distance := func(k string) int { return levenshtein.ComputeDistance(Fold(k), Fold(name)) }
	const fewEnoughToList = 8
	if len(known) == 0 {
		return 0, fmt.Errorf("unknown %s %q (there is none to choose)", noun, name)
	}
	nearest := slices.MinFunc(known, func(a, b string) int { return distance(a) - distance(b) })
	if len(known) <= fewEnoughToList {
		if distance(nearest) > 2 {
			return 0, fmt.Errorf("unknown %s %q (choose from %s)", noun, name, strings.Join(known, ", "))
		}
		return 0, fmt.Errorf("unknown %s %q (did you mean %q? choose from %s)", noun, name, nearest, strings.Join(known, ", "))
	}
	return 0, fmt.Errorf("unknown %s %q (did you mean %q?)", noun, name, nearest)
}

// OneOf returns a parser that accepts the given names and returns them as spelt there.
func OneOf(noun string, known ...string) func(string) (string, error) {
	return func(text string) (string, error) {
		i, err := Choose(noun, text, known)
		if err != nil {
			return "", err
		}
		return known[i], nil
	}
}

// Clip shortens text to what fits in a one-line message.
func Clip(text string) string {
	const room = 120
	text = strings.NewReplacer("\n", `\n`, "\r", `\r`).Replace(text)
	if len(text) > room {
		return strings.ToValidUTF8(text[:room], "") + "…"
	}
	return text
}
