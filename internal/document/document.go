// Package document reads the files that people type by hand: JSON, TOML and YAML, in any
// common encoding. All three become one tree whose scalars are still text, so that numbers
// are read once, strictly, by whoever knows what they mean.
package document

import (
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"strings"
)

// Limits, far above real use, so that a wrong file is refused quickly.
const (
	MaxBytes = 4 << 20
	MaxDepth = 32
	maxNodes = 100_000
)

// Kind is the shape of a Node.
type Kind int

// The shapes of a Node.
const (
	Null Kind = iota
	Scalar
	List
	Table
)

// A Node is one value of a document.
type Node struct {
	Kind     Kind
	Key      string // as written; empty in a list
	Text     string // of a Scalar
	Children []*Node

	file string
	path string // such as "referee.goal"
	line int    // 0 when the parser does not tell
}

// Read parses a file in the syntax that its extension names.
func Read(path string) (*Node, error) {
	data, err := ReadBytes(path)
	if err != nil {
		return nil, err
	}
	switch strings.ToLower(filepath.Ext(path)) {
	case ".json":
		return ParseJSON(path, data)
	case ".toml":
		return parse(path, data, tomlTree)
	case ".yaml", ".yml":
		return parse(path, data, yamlTree)
	}
	return nil, fmt.Errorf("%s: cannot tell its syntax; name it .toml, .yaml or .json", path)
}

// ParseJSON parses JSON, allowing comments and trailing commas. The name is for messages.
func ParseJSON(name string, data []byte) (*Node, error) {
	return parse(name, data, jsonTree)
}

// A syntaxError is a parser's complaint about a line.
type syntaxError struct {
	line  int
	cause string
}

func (e *syntaxError) Error() string { return e.cause }

var errTooDeep = fmt.Errorf("nested more than %d levels deep", MaxDepth)

func parse(name string, data []byte, tree func(text string) (*Node, error)) (*Node, error) {
	text, _, err := Decode(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	text = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text)
	if strings.TrimSpace(text) == "" {
		return nil, fmt.Errorf("%s: the file is empty", name)
	}
	if bracketDepth(text) > 4*MaxDepth { // before any parser recurses into it
		return nil, fmt.Errorf("%s: %w", name, errTooDeep)
	}
	root, err := tree(text)
	if before, _, pasted := strings.Cut(text, "\u00a0"); err != nil && pasted { // YAML notices it only lines later
		return nil, fmt.Errorf("%s:%d: a no-break space, as pasted from a web page; use an ordinary one", name, 1+strings.Count(before, "\n"))
	}
	if syntax := (*syntaxError)(nil); errors.As(err, &syntax) {
		return nil, fmt.Errorf("%s:%d: %s", name, syntax.line, explain(syntax, text))
	} else if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	if err := root.settle(name, "", 0); err != nil {
		return nil, err
	}
	if root.Kind != Table {
		return nil, root.Errorf("expected keys with values")
	}
	return root, nil
}

func bracketDepth(text string) int {
	depth, deepest := 0, 0
	for i := range len(text) {
		switch text[i] {
		case '[', '{':
			depth++
			deepest = max(deepest, depth)
		case ']', '}':
			depth = max(depth-1, 0)
		}
	}
	return deepest
}

var (
	commaInNumber = regexp.MustCompile(`[:=]\s*([-+]?\d+,\d+)`)
	notANumber    = regexp.MustCompile(`(?i)[:=]\s*([-+]?(nan|inf|infinity))\b`)
	bareDuration  = regexp.MustCompile(`[:=]\s*(\d[\d.]*[smh]\w*)`)
)

// explain names the slip behind a parser's complaint, where the line shows a common one.
func explain(e *syntaxError, text string) string {
	lines := strings.Split(text, "\n")
	if e.line < 1 || e.line > len(lines) {
		return e.cause
	}
	line := lines[e.line-1]
	if m := commaInNumber.FindStringSubmatch(line); m != nil {
		return commaError(m[1]).Error()
	}
	if m := notANumber.FindStringSubmatch(line); m != nil {
		return m[1] + " is not a finite number"
	}
	if m := bareDuration.FindStringSubmatch(line); m != nil {
		return fmt.Sprintf("%s needs quotes: write %q", m[1], m[1])
	}
	if strings.ContainsAny(line, "“”‘’") {
		return `curly quotes; use straight ones (")`
	}
	return Clip(e.cause)
}

// settle tells each node where it is, and refuses keys that stand twice.
func (n *Node) settle(file, path string, depth int) error {
	n.file, n.path = file, path
	if depth > MaxDepth {
		return fmt.Errorf("%s: %w", file, errTooDeep)
	}
	seen := map[string]string{}
	for i, child := range n.Children {
		childPath := fmt.Sprintf("%s[%d]", path, i+1)
		if n.Kind == Table {
			childPath = strings.TrimPrefix(path+"."+Clip(child.Key), ".")
		}
		if err := child.settle(file, childPath, depth+1); err != nil {
			return err
		}
		if n.Kind != Table {
			continue
		}
		if first, twice := seen[Fold(child.Key)]; twice {
			return child.Errorf("duplicate key (%q is already set)", Clip(first))
		}
		seen[Fold(child.Key)] = child.Key
	}
	return nil
}

// Where names the file, line and key of a node.
func (n *Node) Where() string {
	where := n.file
	if n.line > 0 {
		where += fmt.Sprintf(":%d", n.line)
	}
	if n.path != "" {
		where += ": " + n.path
	}
	return where
}

// Errorf returns an error that starts with Where.
func (n *Node) Errorf(format string, args ...any) error {
	return fmt.Errorf("%s: %w", n.Where(), fmt.Errorf(format, args...))
}

// Get returns a table's value for a key, however that is spelt (see Fold), or nil.
func (n *Node) Get(key string) *Node {
	for _, child := range n.Children {
		if Fold(child.Key) == Fold(key) {
			return child
		}
	}
	return nil
}

// OnlyKeys checks that n is a table and has no key but the known ones.
func (n *Node) OnlyKeys(known ...string) error {
	if n.Kind != Table {
		return n.Errorf("expected keys with values")
	}
	for _, child := range n.Children {
		if _, err := Choose("key", child.Key, known); err != nil {
			return child.Errorf("%w", err)
		}
	}
	return nil
}

// CheckFormat refuses a document whose format number, if it has one, is above the newest known.
func (n *Node) CheckFormat(newest int64) error {
	number := n.Get("format")
	if number == nil {
		return nil
	}
	format, err := As(number, ParseInt)
	switch {
	case err != nil:
		return err
	case format > newest:
		return number.Errorf("%d is newer than this tune reads (%d); upgrade tune", format, newest)
	case format < 1:
		return number.Errorf("there is no format %d", format)
	}
	return nil
}

// As reads a scalar with one of the Parse functions.
func As[T any](n *Node, parse func(string) (T, error)) (value T, err error) {
	switch n.Kind {
	case Null:
		return value, n.Errorf("has no value")
	case List, Table:
		return value, n.Errorf("expected a single value")
	}
	if value, err = parse(n.Text); err != nil {
		return value, n.Errorf("%w", err)
	}
	return value, nil
}

// Strings reads a list of scalars. A single scalar is a list of one.
func (n *Node) Strings() ([]string, error) {
	items := n.Children
	if n.Kind != List {
		items = []*Node{n}
	}
	texts := make([]string, len(items))
	for i, item := range items {
		var err error
		if texts[i], err = As(item, ParseString); err != nil {
			return nil, err
		}
	}
	return texts, nil
}
