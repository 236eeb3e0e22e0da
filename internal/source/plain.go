package source

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// Plain returns a bot as one file in which each declaration is just its value, which a compiler
// can fold. The files that C, C++ and Rust take in are put in place; they are also sought in dirs.
// A weight that has no value here keeps its own.
func Plain(roots, dirs []string, values map[string]float64) (_ []byte, declared map[string]bool, _ error) {
	b := &bundle{dirs: dirs, values: values, declared: map[string]bool{}, written: map[string]bool{}}
	var texts []string
	var first *File
	for _, path := range roots {
		if b.written[path] {
			continue
		}
		f, err := Read(path)
		if err != nil {
			return nil, nil, err
		}
		if first == nil {
			first = f
		} else if syntaxOf(first.Path) != &cFamily || syntaxOf(path) != &cFamily {
			return nil, nil, severalFiles(first.Path, path)
		}
		text, err := b.text(f, nil)
		if err != nil {
			return nil, nil, err
		}
		texts = append(texts, text)
	}
	data, err := first.encoding.NewEncoder().Bytes([]byte(strings.Join(texts, "\n")))
	if err != nil {
		return nil, nil, fmt.Errorf("%s and the files that it takes in differ in encoding; save them as UTF-8", first.Path)
	}
	return data, b.declared, nil
}

func severalFiles(a, b string) error {
	return fmt.Errorf("%s and %s cannot be joined into one file; write the weights into them with --into", a, b)
}

type bundle struct {
	dirs     []string
	values   map[string]float64
	declared map[string]bool
	written  map[string]bool
}

var (
	pragmaOnce   = regexp.MustCompile(`#[ \t]*pragma[ \t]+once\b`)
	includeGuard = regexp.MustCompile(`^\s*#[ \t]*ifndef[ \t]+\w+\s*#[ \t]*define\b`)
)

// text returns a file's plain text. It lies within the files that are open.
func (b *bundle) text(f *File, open []string) (string, error) {
	b.written[f.Path], open = true, append(open, f.Path)
	for _, w := range f.Weights {
		b.declared[w.Name] = true
	}
	var edits []edit
	for _, c := range f.calls {
		edits = append(edits, f.plainCall(c, b.values))
	}
	if at := pragmaOnce.FindStringIndex(f.code); at != nil {
		edits = append(edits, edit{span: span{at[0], at[1]}})
	}
	for _, included := range f.includes(b.dirs) {
		if included.path == f.Path {
			continue // a class that names itself
		}
		inner, err := Read(included.path)
		if err != nil {
			return "", err
		}
		statement, text := f.at(included.span), ""
		isModule := extension(f.Path) == ".rs" && strings.HasPrefix(statement, "mod")
		if !isModule && syntaxOf(f.Path) != &cFamily {
			return "", severalFiles(f.Path, inner.Path)
		}
		once := pragmaOnce.MatchString(inner.code) || includeGuard.MatchString(inner.code)
		if !slices.Contains(open, inner.Path) && !(once && b.written[inner.Path]) {
			if text, err = b.text(inner, open); err != nil {
				return "", err
			}
		}
		if text = strings.TrimSpace(text) + "\n"; isModule {
			text = strings.TrimSuffix(statement, ";") + " {\n" + text + "}"
		}
		edits = append(edits, edit{included.span, text})
	}
	slices.SortFunc(edits, func(a, b edit) int { return a.from - b.from })
	return apply(f.text, edits), nil
}

var (
	qualifier = regexp.MustCompile(`(?:\w*(?:\.|::|->))*$`)
	// typedList is a C++ declaration whose type is written out, and so takes bare braces.
	typedList = regexp.MustCompile(`>\s*&?\s*\w+\s*=\s*$`)
	loose     = regexp.MustCompile(`^[ \t]*(?:[,;)\]}\r\n]|$)`)
)

// plainCall replaces a call by a literal of the type that the helper returns.
func (f *File) plainCall(c call, values map[string]float64) edit {
	before := f.code[max(0, c.from-200):c.from]
	e := edit{span: span{c.from - len(qualifier.FindString(before)), c.to}}
	isWhole := c.kind == "int" || c.kind == "choice"
	var entries []string
	for _, l := range c.entries {
		value, given := values[f.Weights[l.weight].Name]
		if !given {
			value = l.value
		}
		text := spell(value, !isWhole)
		if extension(f.Path) == ".rs" { // where 0.5.abs() has no type
			text += map[bool]string{true: "_i32", false: "_f64"}[isWhole]
		}
		entries = append(entries, text)
	}
	e.text, before = strings.Join(entries, ", "), f.code[max(0, e.from-200):e.from]
	switch list := f.code[c.list.from:c.list.to]; {
	case c.kind != "array":
		binds := !loose.MatchString(f.code[c.to:]) || strings.HasSuffix(before, "-")
		if e.text[0] == '-' && binds || strings.HasPrefix(f.code[c.to:], ".") {
			e.text = "(" + e.text + ")"
		}
	case syntaxOf(f.Path) == &cFamily && typedList.MatchString(before):
		e.text = "{" + e.text + "}"
	case syntaxOf(f.Path) == &cFamily:
		e.text = fmt.Sprintf("std::array<double, %d>{%s}", len(entries), e.text)
	case extension(f.Path) == ".cs":
		e.text = "new double[] {" + e.text + "}"
	case extension(f.Path) == ".py":
		e.text = "[" + e.text + "]"
	default:
		e.text = listStart.FindString(list) + e.text + list[len(list)-1:]
	}
	return e
}
