// Package document reads the files that people type by hand: JSON, TOML and YAML.
// All three become one tree whose scalars are still text, so that numbers
// are read once, strictly, by whoever knows what they mean.
package document

import (
	"fmt"
	"path/filepath"
	"regexp"
	"strconv"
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
	line int    // 0 for the root of a TOML file
}

// Read parses a file in the syntax that its extension names.
func Read(path string) (*Node, error) {
	data, err := ReadBytes(path)
	if err != nil {
		return nil, err
	}
	var tree func(text string) (*Node, error)
	switch strings.ToLower(filepath.Ext(path)) {
	case ".json":
		tree = jsonTree
	case ".toml":
		tree = tomlTree
	case ".yaml", ".yml":
		tree = yamlTree
	default:
		return nil, fmt.Errorf("%s: cannot tell its syntax; name it .toml, .yaml or .json", path)
	}
	root, err := parse(path, data, tree)
	if err != nil {
		return nil, err
	}
	text, _ := Decode(data) // parse has done so
	return root, root.checkBackslashes(text)
}

// ParseJSON parses JSON, allowing comments and trailing commas. The name is for messages.
func ParseJSON(name string, data []byte) (*Node, error) {
	return parse(name, data, jsonTree)
}

// lineFinder returns a function that gives the lines of rising offsets, in one pass over a text.
func lineFinder(text string) func(offset int) int {
	line, counted := 1, 0
	return func(offset int) int {
		offset = max(offset, counted)
		line, counted = line+strings.Count(text[counted:offset], "\n"), offset
		return line
	}
}

// unreadable stands for bytes that are not UTF-8.
const unreadable = "\ufffd"

const unreadableCure = "it is not in UTF-8; save the file as UTF-8"

var errTooDeep = fmt.Errorf("nested more than %d levels deep", MaxDepth)

// parse reads a file with one of the tree functions, whose errors say "line N: cause".
func parse(name string, data []byte, tree func(text string) (*Node, error)) (*Node, error) {
	text, err := Decode(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	text = strings.ToValidUTF8(text, unreadable) // which does no harm in a comment
	text = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text)
	if strings.TrimSpace(text) == "" {
		return nil, fmt.Errorf("%s: the file is empty", name)
	}
	if strings.Count(text, "[")+strings.Count(text, "{") > maxNodes { // before any parser recurses into them
		return nil, fmt.Errorf("%s: more than %d values, or %w", name, maxNodes, errTooDeep)
	}
	root, err := tree(text)
	if before, _, pasted := strings.Cut(text, "\u00a0"); err != nil && pasted { // YAML notices it only lines later
		return nil, fmt.Errorf("%s:%d: a no-break space, as pasted from a web page; use an ordinary one", name, 1+strings.Count(before, "\n"))
	}
	if err != nil {
		return nil, explain(name, text, err)
	}
	if err := root.settle(name, "", 0); err != nil {
		return nil, err
	}
	if root.Kind != Table {
		return nil, root.Errorf("expected keys with values")
	}
	return root, nil
}

var (
	lineInMessage = regexp.MustCompile(`(?s)line (\d+)(?:, column \d+)?: (.*)`)
	commaInNumber = regexp.MustCompile(`[:=]\s*([-+]?\d+,\d+)`)
	notANumber    = regexp.MustCompile(`(?i)[:=]\s*([-+]?(nan|inf|infinity))\b`)
	bareDuration  = regexp.MustCompile(`[:=]\s*(\d[\d.]*[smh]\w*)`)
)

// explain words a parser's complaint, and names the slip behind it where its line shows a common one.
func explain(name, text string, err error) error {
	located := lineInMessage.FindStringSubmatch(err.Error())
	if located == nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	number, _ := strconv.Atoi(located[1])
	lines, cause := strings.Split("\n"+text+"\n", "\n"), Clip(located[2])
	line := lines[min(number, len(lines)-1)]
	if m := commaInNumber.FindStringSubmatch(line); m != nil {
		cause = commaError(m[1]).Error()
	} else if m := notANumber.FindStringSubmatch(line); m != nil {
		cause = m[1] + " is not a finite number"
	} else if m := bareDuration.FindStringSubmatch(line); m != nil {
		cause = fmt.Sprintf("%s needs quotes: write %q", m[1], m[1])
	} else if strings.ContainsAny(line, "“”‘’") {
		cause = `curly quotes; use straight ones (")`
	} else if strings.Contains(line, unreadable) {
		cause = unreadableCure
	} else if quotedBackslash.MatchString(line) {
		cause += "; " + backslashCure
	}
	return fmt.Errorf("%s:%d: %s", name, number, cause)
}

// settle tells each node where it is, and refuses keys that stand twice.
func (n *Node) settle(file, path string, depth int) error {
	n.file, n.path = file, path
	if depth > MaxDepth {
		return fmt.Errorf("%s:%d: %w", file, n.line, errTooDeep)
	}
	if strings.Contains(n.Key+n.Text, unreadable) {
		return n.Errorf(unreadableCure)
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

// ListOf reads a list of scalars with one of the Parse functions. A single scalar is a list of one.
func ListOf[T any](n *Node, parse func(string) (T, error)) (values []T, err error) {
	items := n.Children
	if n.Kind != List {
		items = []*Node{n}
	}
	values = make([]T, len(items))
	for i, item := range items {
		values[i], err = As(item, parse)
		if err != nil {
			return nil, err
		}
	}
	return values, nil
}

// Strings reads a list of texts.
func (n *Node) Strings() ([]string, error) { return ListOf(n, ParseString) }
