package document

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"
)

// maxTOMLKeys is more than 2,000 weights take with every key. go-toml's check is quadratic in keys.
const maxTOMLKeys = 30_000

// A tomlReader builds a tree from go-toml's syntax nodes, which know their place and spelling.
type tomlReader struct {
	lineAt func(offset int) int
	keys   int
}

func tomlTree(text string) (*Node, error) {
	r, root := tomlReader{lineAt: lineFinder(text)}, &Node{Kind: Table}
	var parser unstable.Parser
	parser.Reset([]byte(text))
	for table := root; parser.NextExpression(); {
		switch e := parser.Expression(); e.Kind {
		case unstable.KeyValue:
			r.fill(r.find(table, e), e.Value())
		case unstable.Table:
			table = r.find(root, e)
		case unstable.ArrayTable:
			list := r.find(root, e)
			table = &Node{Kind: Table, line: r.lineAt(int(e.Child().Raw.Offset))}
			list.Kind, list.Children = List, append(list.Children, table)
		}
	}
	if r.keys > maxTOMLKeys {
		return nil, fmt.Errorf("more than %d keys", maxTOMLKeys)
	}
	// Only decoding finds keys that stand twice and numbers that overflow.
	err := toml.Unmarshal([]byte(text), new(map[string]any))
	if decode, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, _ := decode.Position()
		cause := strings.TrimPrefix(err.Error(), "toml: ")
		if strings.Contains(cause, "already") {
			cause = "duplicate key: " + cause
		}
		return nil, fmt.Errorf("line %d: %s", line, cause)
	}
	return root, err
}

// find follows an expression's dotted key down from a table, and adds the parts that are new.
func (r *tomlReader) find(n *Node, e *unstable.Node) *Node {
	for parts := e.Key(); parts.Next() && r.keys <= maxTOMLKeys; r.keys++ {
		if n.Kind == List && len(n.Children) > 0 {
			n = n.Children[len(n.Children)-1]
		}
		key, line := string(parts.Node().Data), r.lineAt(int(parts.Node().Raw.Offset))
		i := slices.IndexFunc(n.Children, func(child *Node) bool { return child.Key == key })
		if i < 0 {
			i, n.Children = len(n.Children), append(n.Children, &Node{Kind: Table, Key: key, line: line})
		}
		n = n.Children[i]
	}
	return n
}

func (r *tomlReader) fill(n *Node, value *unstable.Node) {
	n.line = r.lineAt(int(value.Raw.Offset))
	switch children := value.Children(); value.Kind {
	case unstable.InlineTable:
		for n.Kind = Table; children.Next(); {
			r.fill(r.find(n, children.Node()), children.Node().Value())
		}
	case unstable.Array:
		for n.Kind = List; children.Next(); {
			n.Children = append(n.Children, new(Node))
			r.fill(n.Children[len(n.Children)-1], children.Node())
		}
	default:
		n.Kind, n.Text = Scalar, string(value.Data)
		// Numbers become plain decimals, but a key's 20.000 stays for ParseInt to ask what was meant.
		thousands := n.Key != "" && pointedGroup.MatchString(n.Text) && strings.HasSuffix(n.Text, ".000")
		if whole, err := strconv.ParseInt(n.Text, 0, 64); err == nil && value.Kind == unstable.Integer {
			n.Text = fmt.Sprint(whole)
		} else if number, err := strconv.ParseFloat(strings.ReplaceAll(n.Text, "_", ""), 64); err == nil && value.Kind == unstable.Float && !thousands {
			n.Text = fmt.Sprint(number)
		}
	}
}
