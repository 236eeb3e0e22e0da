// Package constraint holds weights to rules such as "low < high" or "width * depth <= 600".
package constraint

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/expr-lang/expr"
	"github.com/expr-lang/expr/ast"
	"github.com/expr-lang/expr/parser"
	"github.com/expr-lang/expr/vm"
	"gonum.org/v1/gonum/floats"

	"bottune/internal/document"
	"bottune/weights"
)

// Rules are the constraints of a run. The zero value allows everything.
type Rules struct {
	table  weights.Table
	groups []group
}

// A group is the rules that share weights, and so must be met together.
type group struct {
	rules  []rule
	free   []int     // the weights that they name, less the frozen ones
	centre []float64 // a vector that meets them with room to spare
}

type rule struct {
	program *vm.Program
	names   identifiers
}

// identifiers maps each name, as it is written, to its weight.
type identifiers map[string]int

func (names identifiers) Visit(node *ast.Node) {
	if name, ok := (*node).(*ast.IdentifierNode); ok {
		names[name.Value] = 0
	}
}

func (names identifiers) in(vector []float64) map[string]float64 {
	values := make(map[string]float64, len(names))
	for name, i := range names {
		values[name] = vector[i]
	}
	return values
}

// New compiles constraints, which the start must meet.
func New(texts []string, table weights.Table, start []float64) (Rules, error) {
	rules := Rules{table: table}
	for _, text := range texts {
		r, err := compile(text, table)
		if err != nil {
			cause, _, _ := strings.Cut(err.Error(), "\n")
			return Rules{}, fmt.Errorf("the constraint %q: %s", document.Clip(text), cause)
		} else if !r.holds(start) {
			return Rules{}, fmt.Errorf("the start breaks the constraint %q", document.Clip(text))
		}
		rules.add(r)
	}
	for i := range rules.groups {
		rules.groups[i].findCentre(table, start)
	}
	return rules, nil
}

func compile(text string, table weights.Table) (r rule, err error) {
	tree, err := parser.Parse(text)
	if err != nil {
		return r, err
	}
	r = rule{names: identifiers{}}
	ast.Walk(&tree.Node, r.names)
	for name := range r.names {
		if r.names[name], err = table.Index(name); err != nil {
			return r, err
		}
	}
	r.program, err = expr.Compile(text, expr.Env(r.names.in(table.Initial())), expr.AsBool())
	return r, err
}

func (r rule) holds(vector []float64) bool {
	result, err := expr.Run(r.program, r.names.in(vector))
	return err == nil && result == true
}

func (rules *Rules) add(r rule) {
	joined := group{rules: []rule{r}}
	for _, i := range r.names {
		if !rules.table[i].Frozen {
			joined.free = append(joined.free, i)
		}
	}
	rules.groups = slices.DeleteFunc(rules.groups, func(g group) bool {
		shares := slices.ContainsFunc(g.free, func(i int) bool { return slices.Contains(joined.free, i) })
		if shares {
			joined.rules, joined.free = append(joined.rules, g.rules...), append(joined.free, g.free...)
		}
		return shares
	})
	joined.free = slices.Compact(slices.Sorted(slices.Values(joined.free)))
	rules.groups = append(rules.groups, joined)
}

func (g group) holds(vector []float64) bool {
	return !slices.ContainsFunc(g.rules, func(r rule) bool { return !r.holds(vector) })
}

// findCentre walks at random from the start, within the rules, and takes the point of the walk that
// is nearest to its mean. The start itself may lie on the edge, where every repair would end up.
func (g *group) findCentre(table weights.Table, start []float64) {
	const sweeps = 100
	rng := rand.New(rand.NewPCG(0, 0))
	vector, mean := slices.Clone(start), make([]float64, len(g.free))
	var vectors, points [][]float64
	for range sweeps {
		point := make([]float64, len(g.free))
		for axis, i := range g.free {
			before := vector[i]
			if vector[i] = table[i].FromUnit(rng.Float64()); !g.holds(vector) {
				vector[i] = before
			}
			point[axis] = table[i].ToUnit(vector[i])
		}
		floats.AddScaled(mean, 1.0/sweeps, point)
		vectors, points = append(vectors, slices.Clone(vector)), append(points, point)
	}
	distances := make([]float64, sweeps)
	for i, point := range points {
		distances[i] = floats.Distance(point, mean, 2)
	}
	g.centre = vectors[floats.MinIdx(distances)]
}

// Repair moves the weights of each broken rule towards the centre, just far enough to meet it.
func (rules Rules) Repair(vector []float64) {
	const halvings = 14
	for _, g := range rules.groups {
		if g.holds(vector) {
			continue
		}
		broken, trial := slices.Clone(vector), slices.Clone(vector)
		for _, i := range g.free {
			vector[i] = g.centre[i]
		}
		for near, far := 0.0, 1.0; far-near > 1.0/(1<<halvings); {
			share := (near + far) / 2
			for _, i := range g.free {
				w := rules.table[i]
				trial[i] = w.FromUnit(float64((1-share)*w.ToUnit(broken[i])) + float64(share*w.ToUnit(g.centre[i])))
			}
			if g.holds(trial) {
				far = share
				copy(vector, trial)
			} else {
				near = share
			}
		}
	}
}
