// Package source finds the weights that a bot declares in its own source, in any language,
//
//	tune("aggression", 0.5, 0, 1)
//
// and rewrites their values without touching another byte.
package source

import (
	"bytes"
	"fmt"
	"math"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"golang.org/x/text/encoding"

	"bottune/internal/document"
	"bottune/weights"
)

// A File is a source file with its declarations.
type File struct {
	Path    string
	Weights weights.Table // each once, in order of appearance
	Whole   []string      // the names of those whose three numbers are all written as integers

	text     string
	encoding encoding.Encoding
	literals []literal
}

// A literal is the place of a declaration's value, less any suffix such as the f of 0.5f.
type literal struct {
	weight   int // in Weights
	from, to int
	line     int
}

// The parts of a file in which a call is not one: comments and strings.
const (
	slashComments = `//[^\n]*|/\*(?s:.*?)\*/`
	tripleQuoted  = `"""(?s:.*?)"""|'''(?s:.*?)'''`
	doubleQuoted  = `"(?:\\.|[^"\\\n])*"`
	singleQuoted  = `'(?:\\.|[^'\\\n])*'`
	character     = `'(?:\\.|[^'\\\n])'` // not any quoted run: Rust's lifetimes and C++'s 1'000 are unpaired
	backQuoted    = "`[^`]*`"
	// call matches up to the name, if that is a string. The helper's own definition has none.
	call = `\b[tT]une(_?[iI]nt|_?[lL]og)?\s*\(` + gap + `(?:["']([^"'\n]*)["'])?`
)

func scanner(skipped ...string) *regexp.Regexp {
	return regexp.MustCompile(call + "|" + strings.Join(skipped, "|"))
}

func scannerFor(path string) *regexp.Regexp {
	switch strings.ToLower(filepath.Ext(path)) {
	case ".py", ".rb", ".pl", ".sh", ".r", ".jl", ".nim":
		return scanner(`#[^\n]*`, tripleQuoted, doubleQuoted, singleQuoted)
	case ".js", ".mjs", ".cjs", ".ts", ".php", ".dart":
		return scanner(slashComments, doubleQuoted, singleQuoted, backQuoted)
	case ".lua", ".hs":
		return scanner(`--[^\n]*`, doubleQuoted, character)
	case ".go":
		return scanner(slashComments, doubleQuoted, character, backQuoted)
	}
	return scanner(slashComments, tripleQuoted, doubleQuoted, character)
}

const (
	gap      = `(?:\s|/\*[^*]*\*/|(?://|#)[^\n]*\n)*`
	number   = `([-+]?(?:\d+(?:[_']\d+)*\.?\d*|\.\d+)(?:[eE][-+]?\d+)?)`
	argument = gap + `,` + gap + number + `(?:_?f32|_?f64|[fFdDmM])?`
)

const threeNumbers = argument + argument + argument + gap + `,?` + gap + `\)`

var (
	arguments = regexp.MustCompile(`^` + threeNumbers)
	// unnamed is the rest of a call that is meant to declare a weight, but not by a plain string.
	unnamed = regexp.MustCompile(`^[^,()\n]{1,100}` + threeNumbers)
	octal   = regexp.MustCompile(`^[-+]?0\d+$`)
)

// Read finds the declarations in a file.
func Read(path string) (*File, error) {
	data, err := document.ReadBytes(path)
	if err != nil {
		return nil, err
	}
	return Parse(path, data)
}

// Parse finds the declarations in a file's content. The path's extension tells the language.
func Parse(path string, data []byte) (*File, error) {
	f := &File{Path: path}
	var err error
	if f.text, f.encoding, err = document.Decode(data); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	if again, err := f.encoding.NewEncoder().Bytes([]byte(f.text)); err != nil || !bytes.Equal(again, data) {
		return nil, fmt.Errorf("%s: its encoding is inconsistent; save it as UTF-8", path)
	}
	line, counted := 1, 0
	for _, m := range scannerFor(path).FindAllStringSubmatchIndex(f.text, -1) {
		line, counted = line+strings.Count(f.text[counted:m[0]], "\n"), m[0]
		if m[4] < 0 {
			if isCall := strings.EqualFold(f.text[m[0]:m[0]+1], "t"); isCall && unnamed.MatchString(f.text[m[1]:]) {
				return nil, fmt.Errorf(`%s:%d: a weight's name must be a plain string, as in tune("name", 0.5, 0, 1)`, path, line)
			}
			continue
		}
		name, kind := f.text[m[4]:m[5]], strings.ToLower(f.text[m[0]:max(m[0], m[3])])
		w := weights.Weight{Name: name, Integer: strings.HasSuffix(kind, "int"), Log: strings.HasSuffix(kind, "log")}
		if err := f.declare(w, m[1], line); err != nil {
			return nil, fmt.Errorf("%s:%d: weight %q: %w", path, line, document.Clip(name), err)
		}
	}
	return f, nil
}

// declare reads the arguments that follow a weight's name, from an offset on.
func (f *File) declare(w weights.Weight, offset, line int) (err error) {
	m := arguments.FindStringSubmatchIndex(f.text[offset:])
	if m == nil {
		return fmt.Errorf(`expected three plain numbers, as in tune("%s", 0.5, 0, 1): the value, min and max`, document.Clip(w.Name))
	}
	whole := true
	for i, place := range []*float64{&w.Initial, &w.Min, &w.Max} {
		digits := strings.NewReplacer("_", "", "'", "").Replace(f.text[offset+m[2+2*i] : offset+m[3+2*i]])
		if octal.MatchString(digits) {
			return fmt.Errorf("%s is octal in some languages; leave out the leading 0", document.Clip(digits))
		}
		if *place, err = document.ParseFloat(digits); err != nil {
			return err
		}
		whole = whole && !isFloat(digits)
	}
	if err := w.Validate(); err != nil {
		return err
	}
	at := literal{weight: len(f.Weights), from: offset + m[2], to: offset + m[3], line: line}
	for _, earlier := range f.literals {
		if other := f.Weights[earlier.weight]; other == w {
			at.weight = earlier.weight
		} else if strings.EqualFold(other.Name, w.Name) {
			return fmt.Errorf("duplicate of %q on line %d, which differs from it", other.Name, earlier.line)
		}
	}
	if len(f.literals) == 10*weights.Limit || at.weight == weights.Limit {
		return fmt.Errorf("more than the limit of %d weights", weights.Limit)
	}
	if f.literals = append(f.literals, at); at.weight == len(f.Weights) {
		f.Weights = append(f.Weights, w)
		if whole {
			f.Whole = append(f.Whole, w.Name)
		}
	}
	return nil
}

func isFloat(literal string) bool { return strings.ContainsAny(literal, ".eE") }

// A Change is a line that Rewrite changed.
type Change struct {
	Line          int
	Before, After string
}

// Rewrite returns the file's content with new values, one for each of its Weights, and what changed.
func (f *File) Rewrite(vector []float64) ([]byte, []Change, error) {
	text := f.substitute(func(l literal) string {
		w, value, old := f.Weights[l.weight], vector[l.weight], f.text[l.from:l.to]
		if value == w.Initial {
			return old
		}
		written := strconv.FormatFloat(value, 'f', -1, 64)
		if !isFloat(written) && (isFloat(old) || !w.Integer && math.Abs(value) > math.MaxInt32) {
			written += ".0" // the literal keeps its type, unless an int cannot hold it
		}
		return written
	})
	var changes []Change
	before, after := strings.Split(f.text, "\n"), strings.Split(text, "\n")
	for i := range before {
		if before[i] != after[i] {
			changes = append(changes, Change{i + 1, strings.TrimSuffix(before[i], "\r"), strings.TrimSuffix(after[i], "\r")})
		}
	}
	data, err := f.encoding.NewEncoder().Bytes([]byte(text))
	return data, changes, err
}

// Skeleton returns the text without its weights' values, which an export leaves as it was.
func (f *File) Skeleton() string {
	return strings.ReplaceAll(f.substitute(func(literal) string { return "" }), "\r\n", "\n")
}

func (f *File) substitute(with func(literal) string) string {
	var out strings.Builder
	kept := 0
	for _, l := range f.literals {
		if l.from >= kept { // a call in a comment inside another's arguments can come out of order
			out.WriteString(f.text[kept:l.from] + with(l))
			kept = l.to
		}
	}
	return out.String() + f.text[kept:]
}
