package document

import "github.com/tailscale/hujson"

func jsonTree(text string) (*Node, error) {
	root, err := hujson.Parse([]byte(text + "\n")) // a last line comment needs its end
	if err != nil {
		return nil, err
	}
	lineAt := lineFinder(text)
	var convert func(key string, v hujson.Value) *Node
	convert = func(key string, v hujson.Value) *Node {
		n := &Node{Key: key, line: lineAt(v.StartOffset)}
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
