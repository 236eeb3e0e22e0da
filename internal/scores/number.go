package scores

import (
	"cmp"
	"fmt"
	"math"
	"regexp"
	"strings"

	"bottune/internal/document"
)

// maxScore keeps sums and squares of scores finite.
const maxScore = 1e100

const (
	// groupMark is what locales and languages put between thousands, and never before decimals.
	groupMark = `[_'’\x{a0}\x{2009}\x{202f}]`
	// numeral takes in NaN and every separator, so that a part of a number never passes for the whole.
	numeral = `[-+]?(?:(?:\d+(?:(?:[.,]|` + groupMark + `)\d+)*\.?|\.\d+)(?:e[-+]?\d+)?|(?:nan|inf|infinity)\b)`
)

var (
	anyNumeral     = regexp.MustCompile(`(?i)(?:^|[^\w.])(` + numeral + `)`)
	leadingNumeral = regexp.MustCompile(`(?i)^` + numeral)
	groupMarks     = regexp.MustCompile(groupMark + `| `)
	// grouped is a whole number in thousands, or in the lakhs and crores of India.
	grouped   = regexp.MustCompile(`^[-+]?[1-9]\d{0,2}(?:_\d\d)*(?:_\d{3})+$`)
	undecided = regexp.MustCompile(`^[-+]?\d+,\d{3}$`)
)

// number reads a numeral. Its doubt is for a lone comma, which either locale could have written.
func (f Format) number(text string) (value float64, doubt string, err error) {
	text = strings.TrimSpace(text)
	value, err = parse(text, cmp.Or(f.Decimal, "."))
	if f.Decimal != "" || err == nil && !undecided.MatchString(text) {
		return value, "", err
	}
	other, otherErr := parse(text, ",")
	switch {
	case otherErr != nil:
		return value, "", err
	case err != nil:
		return 0, "", fmt.Errorf(`%s may be %s or several numbers; set decimal = "," for the first, or else a pattern`, document.Clip(text), List(other))
	}
	return value, fmt.Sprintf(`%s is read as %s, but may be %s; set decimal = "." or "," in the [referee]`, text, List(value), List(other)), nil
}

// parse reads a number with the given decimal mark. Other marks must stand between thousands.
func parse(text, mark string) (float64, error) {
	whole, fraction, hasFraction := strings.Cut(strings.TrimSuffix(text, "."), mark)
	if strings.ContainsFunc(whole, func(r rune) bool { return r < '0' || r > '9' }) {
		if marked := groupMarks.ReplaceAllString(commaOrPoint.Replace(whole), "_"); grouped.MatchString(marked) {
			whole = strings.ReplaceAll(marked, "_", "")
		} else if strings.ContainsAny(whole, ".,") {
			return 0, fmt.Errorf("%q is not a number whose decimal mark is %q", document.Clip(text), mark)
		}
	}
	if hasFraction {
		whole += "." + fraction
	}
	value, err := document.ParseFloat(whole)
	if err == nil && math.Abs(value) > maxScore {
		return 0, fmt.Errorf("%v is beyond the limit of %v", value, maxScore)
	}
	return value, err
}

var commaOrPoint = strings.NewReplacer(",", "_", ".", "_")

// isNumeral reports whether a text is one number and nothing else.
func isNumeral(text string) bool {
	text = strings.TrimSpace(text)
	return text != "" && leadingNumeral.FindString(text) == text
}
