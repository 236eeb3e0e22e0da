package document

import (
	"errors"
	"fmt"
	"io"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"github.com/tailscale/hujson"
	"go.yaml.in/yaml/v3"
)

var lineInMessage = regexp.MustCompile(`(?s)line (\d+)(?:, column \d+)?: (.*)`)

// located takes the line number out of a parser's message.
func located(err error) error {
	m := lineInMessage.FindStringSubmatch(err.Error())
	if m == nil {
		return err
	}
	line, _ := strconv.Atoi(m[1])
	return &syntaxError{line, m[2]}
}

func jsonTree(text string) (*Node, error) {
	root, err := hujson.Parse([]byte(text + "\n")) // a last line comment needs its end
	if err != nil {
		return nil, located(err)
	}
	line, counted := 1, 0
	var convert func(key string, v hujson.Value) *Node
	convert = func(key string, v hujson.Value) *Node {
		line += strings.Count(text[counted:v.StartOffset], "\n")
		counted = v.StartOffset
		n := &Node{Key: key, line: line}
		switch value := v.Value.(type) {
		case *hujson.Object:
			n.Kind = Table
			for _, member := range value.Members {
				n.Children = append(n.Children, convert(member.Name.Value.(hujson.Literal).String(), member.Value))
			}
		case *hujson.Array:
			n.Kind = List
			for _, element := range value.Elements {
				n.Children = append(n.Children, convert("", element))
			}
		case hujson.Literal:
			if value.Kind() != 'n' {
				n.Kind, n.Text = Scalar, value.String()
			}
		}
		return n
	}
	return convert("", root), nil
}

// The parser would turn 20.000 into 20. As a string it reaches ParseInt, which asks what was meant.
var tomlThousands = regexp.MustCompile(`(?m)^([ \t]*[\w-]+[ \t]*=[ \t]*)(\d{1,3}\.000)([ \t]*(#|$))`)

func tomlTree(text string) (*Node, error) {
	text = tomlThousands.ReplaceAllString(text, `$1"$2"$3`)
	var root map[string]any
	if err := toml.Unmarshal([]byte(text), &root); err != nil {
		cause := strings.TrimPrefix(err.Error(), "toml: ")
		if strings.Contains(cause, "already") {
			cause = "duplicate key: " + cause
		}
		if decode := (*toml.DecodeError)(nil); errors.As(err, &decode) {
			line, _ := decode.Position()
			return nil, &syntaxError{line, cause}
		}
		return nil, errors.New(cause)
	}
	return tomlNode("", root), nil
}

func tomlNode(key string, v any) *Node {
	n := &Node{Key: key}
	switch value := v.(type) {
	case map[string]any:
		n.Kind = Table
		for _, name := range slices.Sorted(maps.Keys(value)) {
			n.Children = append(n.Children, tomlNode(name, value[name]))
		}
	case []any:
		n.Kind = List
		for _, element := range value {
			n.Children = append(n.Children, tomlNode("", element))
		}
	default:
		n.Kind, n.Text = Scalar, fmt.Sprint(value)
	}
	return n
}

var yamlIndent = regexp.MustCompile(`(?m)^[ \t]*(-\t)?`)

func yamlTree(text string) (*Node, error) {
	// YAML forbids the tabs that editors indent with. Two spaces keep a list item's keys aligned.
	text = yamlIndent.ReplaceAllStringFunc(text, strings.NewReplacer("-\t", "- ", "\t", "  ").Replace)
	decoder := yaml.NewDecoder(strings.NewReader(text))
	var first, second yaml.Node
	if err := decoder.Decode(&first); errors.Is(err, io.EOF) {
		return &Node{Kind: Table}, nil
	} else if err != nil {
		return nil, located(err)
	}
	if err := decoder.Decode(&second); err == nil && second.Content[0].Tag != "!!null" {
		return nil, &syntaxError{second.Line, "a second YAML document; keep one"}
	} else if err != nil && !errors.Is(err, io.EOF) {
		return nil, located(err)
	}
	budget := maxNodes
	return yamlNode("", first.Content[0], 0, &budget)
}

// yamlNode expands aliases, which may loop or multiply: hence the depth and the budget of nodes.
func yamlNode(key string, v *yaml.Node, depth int, budget *int) (*Node, error) {
	if depth > MaxDepth {
		return nil, errTooDeep
	}
	if *budget--; *budget < 0 {
		return nil, fmt.Errorf("more than %d values", maxNodes)
	}
	n := &Node{Key: key, line: v.Line}
	stride := 1
	switch v.Kind {
	case yaml.AliasNode:
		return yamlNode(key, v.Alias, depth+1, budget)
	case yaml.MappingNode:
		n.Kind, stride = Table, 2
	case yaml.SequenceNode:
		n.Kind = List
	default:
		if v.Tag != "!!null" {
			n.Kind, n.Text = Scalar, v.Value
		}
	}
	for pair := range slices.Chunk(v.Content, stride) {
		name := ""
		if n.Kind == Table {
			name = pair[0].Value
			if name == "" && len(pair[0].Content) > 0 {
				return nil, &syntaxError{v.Line, "a key must be a plain word"}
			}
		}
		child, err := yamlNode(name, pair[stride-1], depth+1, budget)
		if err != nil {
			return nil, err
		}
		n.Children = append(n.Children, child)
	}
	return n, nil
}
