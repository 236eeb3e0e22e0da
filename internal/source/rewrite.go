package source

import (
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
)

// An edit replaces a span of a file.
type edit struct {
	span
	text string
}

// apply makes edits that are in order and do not overlap.
func apply(text string, edits []edit) string {
	var out strings.Builder
	kept := 0
	for _, e := range edits {
		out.WriteString(text[kept:e.from] + e.text)
		kept = e.to
	}
	return out.String() + text[kept:]
}

// A Change is a line that Rewrite changed.
type Change struct {
	Line          int
	Before, After string
}

// Rewrite returns the file's content with new values, one for each of its Weights, and what changed.
func (f *File) Rewrite(vector []float64) ([]byte, []Change, error) {
	var edits []edit
	for _, c := range f.calls {
		// A literal keeps its type if that can hold the value. A list has one type, as Rust demands.
		asFloat := slices.ContainsFunc(c.entries, func(l literal) bool {
			value := vector[l.weight]
			return !l.whole || value != math.Trunc(value) || !f.Weights[l.weight].Integer && math.Abs(value) > math.MaxInt32
		})
		changed := slices.ContainsFunc(c.entries, func(l literal) bool { return vector[l.weight] != l.value })
		for _, l := range c.entries {
			if vector[l.weight] != l.value || changed && asFloat && l.whole {
				edits = append(edits, edit{l.span, spell(vector[l.weight], asFloat)})
			}
		}
	}
	text := apply(f.text, edits)
	var changes []Change
	before, after := lines(f.text), lines(text)
	for i := range before {
		if before[i] != after[i] {
			changes = append(changes, Change{i + 1, before[i], after[i]})
		}
	}
	data, err := f.encoding.NewEncoder().Bytes([]byte(text))
	return data, changes, err
}

// Skeleton returns the text without its weights' values, which an export leaves as it was.
// Stored runs hold its hash.
func (f *File) Skeleton() string {
	var edits []edit
	for _, c := range f.calls {
		for _, l := range c.entries {
			edits = append(edits, edit{span: l.span})
		}
	}
	text := strings.ReplaceAll(apply(f.text, edits), "\r\n", "\n")
	if !utf8.ValidString(text) {
		text, _ = charmap.ISO8859_1.NewDecoder().String(text)
	}
	return text
}
