package source

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"bottune/internal/document"
	"bottune/weights"
)

// A span is a stretch of a file, in bytes.
type span struct{ from, to int }

// A call is a declaration as it is written.
type call struct {
	span
	kind    string    // "", "int", "log", "choice" or "array"
	list    span      // an array's literal
	entries []literal // its value, or an array's values
}

const helperName = `\b[tT]une(?:_?([iI]nt|[lL]og|[cC]hoice|[aA]rray))?\s*\(`

var (
	callStart  = regexp.MustCompile(helperName)
	definition = regexp.MustCompile(`\b(?:def|fn|fun|func|function|proc|sub)\s+$`)
	label      = regexp.MustCompile(`^_?([A-Za-z]+)_?\s*(?::=|=>|=|:)`)
	plainName  = regexp.MustCompile("^[\"'`]([^\"'`\\n]*)[\"'`]$")
	// listStart is what opens a list in some language, and not an index or a function's arguments.
	listStart = regexp.MustCompile(`^(?:[\w\s:<>\[\].]*\{|(?:&|vec!|@)?\s*\[|(?:\w+Of|c|array|Array)?\()`)
)

// labels are the names that people give to a helper's four parameters.
var labels = [4][]string{
	{"name", "key"},
	{"value", "values", "val", "default", "initial", "init"},
	{"min", "low", "lo", "lower", "minimum"},
	{"max", "high", "hi", "upper", "maximum"},
}

// readCall reads the call whose bracket opens at an offset. It returns no weights for one that
// declares none, such as the helper's own definition.
func (f *File) readCall(c *call, open int) (weights.Table, error) {
	args, end := f.split(open)
	c.to = end
	if len(args) == 0 || definition.MatchString(f.code[max(0, c.from-20):c.from]) {
		return nil, nil
	}
	args, errLabels := f.order(args)
	name := plainName.FindStringSubmatch(f.at(args[0]))
	if name == nil {
		if f.code[args[0].from] == inString || len(args) == 4 && f.isNumber(args[2]) && f.isNumber(args[3]) &&
			(c.kind == "array" || f.isNumber(args[1])) {
			return nil, fmt.Errorf(`a weight's name must be a plain string, as in %s`, c.example("name"))
		}
		return nil, nil
	}
	declared, err := weights.Table(nil), errLabels
	if err == nil {
		declared, err = f.readNumbers(c, name[1], args[1:])
	}
	if errors.Is(err, errNotPlain) && c.kind == "array" {
		err = fmt.Errorf("expected a list of plain numbers, all written out, then the min and max, as in %s", c.example(name[1]))
	} else if errors.Is(err, errNotPlain) {
		err = fmt.Errorf("expected three plain numbers, as in %s: the value, min and max", c.example(name[1]))
	}
	if err != nil {
		return nil, fmt.Errorf("weight %q: %w", document.Clip(name[1]), err)
	}
	return declared, nil
}

func (c *call) example(name string) string {
	if c.kind == "array" {
		return fmt.Sprintf(`tune_array("%s", {4, 9, 2}, -50, 50)`, document.Clip(name))
	}
	return fmt.Sprintf(`tune("%s", 0.5, 0, 1)`, document.Clip(name))
}

func (f *File) readNumbers(c *call, name string, args []span) (declared weights.Table, err error) {
	if len(args) != 3 || c.to == 0 {
		return nil, errNotPlain
	}
	values := args[:1]
	if c.kind == "array" {
		var end int
		c.list = args[0]
		if start := listStart.FindString(f.code[c.list.from:c.list.to]); start != "" {
			values, end = f.split(c.list.from + len(start) - 1)
		}
		if end != c.list.to || len(values) == 0 {
			return nil, errNotPlain
		}
	}
	w := weights.Weight{Name: name, Integer: c.kind == "int" || c.kind == "choice", Log: c.kind == "log", Choice: c.kind == "choice"}
	low, errLow := f.readNumber(args[1])
	high, errHigh := f.readNumber(args[2])
	for i, at := range values {
		value, err := f.readNumber(at)
		if err := cmp.Or(err, errLow, errHigh); err != nil {
			return nil, err
		}
		w.Initial, w.Min, w.Max = value.value, low.value, high.value
		if c.kind == "array" {
			w.Name = fmt.Sprint(name, "_", i)
		}
		if err := w.Validate(); err != nil {
			return nil, err
		}
		value.allWhole = c.kind != "array" && value.whole && low.whole && high.whole
		declared, c.entries = append(declared, w), append(c.entries, value)
	}
	return declared, nil
}

// maxDepth ends the search for a call's end, so that a file full of open brackets is read in linear time.
const maxDepth = 8

// split returns the items in the brackets that open at an offset, and the offset after them,
// which is 0 if they do not close.
func (f *File) split(open int) (items []span, end int) {
	from, depth := open+1, 0
	for at := from; at < len(f.code) && depth <= maxDepth; at++ {
		switch b := f.code[at]; {
		case b == '(' || b == '[' || b == '{':
			depth++
		case depth > 0 && (b == ')' || b == ']' || b == '}'):
			depth--
		case depth == 0 && b == ',':
			items, from = append(items, f.trim(span{from, at})), at+1
		case b == ')' || b == ']' || b == '}':
			if last := f.trim(span{from, at}); last.from < last.to { // else there was a trailing comma
				items = append(items, last)
			}
			return items, at + 1
		}
	}
	return items, 0
}

// trim drops the blanks and comments around code.
func (f *File) trim(s span) span {
	code := f.code[s.from:s.to]
	trimmed := strings.TrimSpace(code)
	from := s.from + strings.Index(code, trimmed)
	return span{from, from + len(trimmed)}
}

// order puts named arguments in their places, less their names.
func (f *File) order(args []span) (ordered []span, err error) {
	ordered, taken := slices.Clone(args), map[int]bool{}
	for place, arg := range args {
		if m := label.FindStringSubmatch(f.code[arg.from:arg.to]); m != nil && !strings.HasPrefix(f.code[arg.from+len(m[0]):], ":") {
			arg = f.trim(span{arg.from + len(m[0]), arg.to})
			place = slices.IndexFunc(labels[:], func(names []string) bool { return slices.Contains(names, strings.ToLower(m[1])) })
			if place < 0 {
				err = fmt.Errorf("unknown argument %q; the names are name, value, min (or low) and max (or high)", document.Clip(m[1]))
				continue
			}
		}
		if place >= len(args) || taken[place] {
			err = cmp.Or(err, errNotPlain)
			continue
		}
		ordered[place], taken[place] = arg, true
	}
	return ordered, err
}
