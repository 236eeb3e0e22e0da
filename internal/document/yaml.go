package document

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

func yamlTree(text string) (*Node, error) {
	root, err := yamlDocument(text)
	if err != nil && strings.Contains(text, "\t") {
		root, err = yamlWithTabs(strings.Split(text, "\n"))
	}
	if err != nil {
		return nil, err
	}
	budget := maxNodes
	return yamlNode("", root, 0, &budget)
}

func yamlDocument(text string) (*yaml.Node, error) {
	decoder := yaml.NewDecoder(strings.NewReader(text))
	var first, second yaml.Node
	err := decoder.Decode(&first)
	if err == nil {
		err = decoder.Decode(&second)
	}
	switch {
	case err == nil && second.Content[0].Tag != "!!null":
		return nil, fmt.Errorf("line %d: a second YAML document; keep one", second.Line)
	case err != nil && !errors.Is(err, io.EOF):
		return nil, err
	case first.IsZero(): // only comments
		return &yaml.Node{Kind: yaml.MappingNode}, nil
	}
	return first.Content[0], nil
}

// yamlWithTabs reads lines that are indented by tabs, which YAML forbids and editors write. A first
// reading, with all of them as spaces, finds the block strings, whose own tabs are then put back.
func yamlWithTabs(typed []string) (*yaml.Node, error) {
	margin := func(line string) string { return line[:len(line)-len(strings.TrimLeft(line, " \t"))] }
	spaces := strings.NewReplacer("-\t", "- ", "\t", "  ").Replace // two keep an item's keys aligned
	spaced := make([]string, len(typed))
	for i, line := range typed {
		indent := margin(line)
		if strings.HasPrefix(line[len(indent):], "-\t") {
			indent += "-\t"
		}
		spaced[i] = spaces(indent) + line[len(indent):]
	}
	root, err := yamlDocument(strings.Join(spaced, "\n"))
	if err != nil {
		return nil, err
	}
	for nodes := []*yaml.Node{root}; len(nodes) > 0; nodes = append(nodes[1:], nodes[0].Content...) {
		v, indent := nodes[0], ""
		isBlock := v.Style&(yaml.LiteralStyle|yaml.FoldedStyle) != 0 && strings.TrimSpace(v.Value) != ""
		for i := v.Line; isBlock && i < len(typed); i++ {
			if strings.TrimSpace(typed[i]) == "" {
				continue
			}
			indent = cmp.Or(indent, margin(typed[i]))
			rest, inside := strings.CutPrefix(typed[i], indent)
			if !inside {
				break
			}
			spaced[i] = spaces(indent) + rest
		}
	}
	return yamlDocument(strings.Join(spaced, "\n"))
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
				return nil, fmt.Errorf("line %d: a key must be a plain word", v.Line)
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
