package constraint

import (
	"math"
	"reflect"

	"github.com/expr-lang/expr"
	"github.com/expr-lang/expr/ast"
	"github.com/expr-lang/expr/parser"
	"github.com/expr-lang/expr/vm"

	"bottune/weights"
)

type rule struct {
	text    string
	program *vm.Program
	loose   *vm.Program // allows for rounding
	names   identifiers
	parts   []comparison // those that it joins by "and"
	exact   bool         // it has an == or a %, which few vectors meet by chance
}

// A comparison is a rule of the form "left < right", or the like.
type comparison struct {
	operator   string
	holds, gap *vm.Program // the gap is left - right
	names      identifiers
}

// identifiers maps each name, as it is written, to its weight.
type identifiers map[string]int

func (names identifiers) in(vector []float64) map[string]float64 {
	values := make(map[string]float64, len(names))
	for name, i := range names {
		values[name] = vector[i]
	}
	return values
}

type visitor func(node *ast.Node)

func (v visitor) Visit(node *ast.Node) { v(node) }

func compile(text string, table weights.Table) (r rule, err error) {
	tree, err := parser.Parse(text)
	if err != nil {
		return r, err
	}
	r = rule{text: text, names: identifiers{}}
	ast.Walk(&tree.Node, visitor(func(node *ast.Node) {
		switch n := (*node).(type) {
		case *ast.IdentifierNode:
			r.names[n.Value] = 0
		case *ast.BinaryNode:
			r.exact = r.exact || n.Operator == "==" || n.Operator == "%"
		}
	}))
	for name := range r.names {
		r.names[name], err = table.Index(name)
		if err != nil {
			return r, err
		}
	}
	r.program, err = r.names.compile(text, table, nil, expr.AsBool())
	r.loose, _ = r.names.compile(text, table, tolerant, expr.AsBool())
	r.addParts(tree.Node, table)
	return r, err
}

func (r *rule) addParts(node ast.Node, table weights.Table) {
	n, isBinary := node.(*ast.BinaryNode)
	if !isBinary {
		return
	}
	switch n.Operator {
	case "&&", "and":
		r.addParts(n.Left, table)
		r.addParts(n.Right, table)
	case "==", "<", "<=", ">", ">=":
		holds, errHolds := r.names.compile(n.String(), table, tolerant, expr.AsBool())
		gap, errGap := r.names.compile("("+n.Left.String()+") - ("+n.Right.String()+")", table, nil, expr.AsFloat64())
		if errHolds == nil && errGap == nil { // else it compares no numbers
			r.parts = append(r.parts, comparison{n.Operator, holds, gap, r.names})
		}
	}
}

// compile gives the operators the meaning that people expect of them. Every weight is a float, for
// which expr has no %, and by which 0.1 + 0.2 is not 0.3.
func (names identifiers) compile(
	text string, table weights.Table, tests comparers, result expr.Option,
) (*vm.Program, error) {
	patch := visitor(func(node *ast.Node) { replaceOperator(node, tests) })
	options := []expr.Option{expr.Env(names.in(table.Initial())), result, expr.Patch(patch)}
	options = append(options, expr.Function("%", func(args ...any) (any, error) {
		return math.Mod(args[0].(float64), args[1].(float64)), nil
	}, math.Mod))
	for operator, test := range tests {
		options = append(options, expr.Function(operator, func(args ...any) (any, error) {
			return test(args[0].(float64), args[1].(float64)), nil
		}, test))
	}
	return expr.Compile(text, options...)
}

type comparers map[string]func(a, b float64) bool

var tolerant = comparers{
	"==": near,
	"<=": func(a, b float64) bool { return a <= b || near(a, b) },
	">=": func(a, b float64) bool { return a >= b || near(a, b) },
}

// near allows for rounding, unless both numbers are whole.
func near(a, b float64) bool {
	const tolerance, smallest = 1e-10, 0.01
	if a == math.Trunc(a) && b == math.Trunc(b) {
		return a == b
	}
	return math.Abs(a-b) <= tolerance*max(math.Abs(a), math.Abs(b), smallest)
}

func replaceOperator(node *ast.Node, tests comparers) {
	n, isBinary := (*node).(*ast.BinaryNode)
	if !isBinary || tests[n.Operator] == nil && n.Operator != "%" || !isNumber(n.Left) || !isNumber(n.Right) {
		return
	}
	float := func(operand ast.Node) ast.Node {
		return &ast.BuiltinNode{Name: "float", Arguments: []ast.Node{operand}}
	}
	callee := &ast.IdentifierNode{Value: n.Operator}
	ast.Patch(node, &ast.CallNode{Callee: callee, Arguments: []ast.Node{float(n.Left), float(n.Right)}})
}

// isNumber is true of whatever is not known to be a truth value or a text.
func isNumber(node ast.Node) bool {
	if call, isCall := node.(*ast.CallNode); isCall {
		return call.Callee.String() == "%"
	}
	return node.Type() == nil || node.Type().Kind() != reflect.Bool && node.Type().Kind() != reflect.String
}

func (r rule) holds(vector []float64, loosely bool) bool {
	if loosely {
		return isTrue(r.loose, r.names, vector)
	}
	return isTrue(r.program, r.names, vector)
}

func isTrue(program *vm.Program, names identifiers, vector []float64) bool {
	result, err := expr.Run(program, names.in(vector))
	return err == nil && result == true
}

func (c comparison) gapAt(vector []float64) float64 {
	result, _ := expr.Run(c.gap, c.names.in(vector))
	gap, _ := result.(float64)
	return gap
}
