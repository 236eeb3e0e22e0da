// Package constraint holds weights to rules such as "low < high" or "width * depth <= 600".
package constraint

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"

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
	thin   bool      // they leave no room, as an equation does, so rounding is allowed for
}

// New compiles constraints, which the start must meet.
func New(texts []string, table weights.Table, start []float64) (Rules, error) {
	rules := Rules{table: table}
	for _, text := range texts {
		r, err := compile(text, table)
		if err != nil {
			cause, _, _ := strings.Cut(err.Error(), "\n")
			return Rules{}, fmt.Errorf("the constraint %q: %s", document.Clip(text), cause)
		} else if !r.holds(start, true) {
			return Rules{}, fmt.Errorf("the start breaks the constraint %q", document.Clip(text))
		}
		rules.add(r)
	}
	for i := range rules.groups {
		rules.groups[i].findCentre(table, start)
	}
	return rules, nil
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
	return !slices.ContainsFunc(g.rules, func(r rule) bool { return !r.holds(vector, g.thin) })
}

// findCentre walks at random from the start, within the rules, and takes the point of the walk that
// is nearest to its mean. The start itself may lie on the edge, where every repair would end up.
func (g *group) findCentre(table weights.Table, start []float64) {
	const sweeps = 100
	rng := rand.New(rand.NewPCG(0, 0))
	vector, mean := slices.Clone(start), make([]float64, len(g.free))
	var vectors, points [][]float64
	moves := make([]int, len(g.free))
	for range sweeps {
		point := make([]float64, len(g.free))
		for axis, i := range g.free {
			before := vector[i]
			vector[i] = table[i].FromUnit(rng.Float64())
			if !g.holds(vector) {
				vector[i] = before
			}
			if vector[i] != before {
				moves[axis]++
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
	const fewMoves = sweeps / 20
	g.thin = slices.ContainsFunc(moves, func(count int) bool { return count < fewMoves }) ||
		slices.ContainsFunc(g.rules, func(r rule) bool { return r.exact })
}

// CheckRoom refuses rules that hold a weight at its start, although it is to be tuned.
func (rules Rules) CheckRoom(start []float64) error {
	const tries = 200
	rng := rand.New(rand.NewPCG(0, 0))
	for _, g := range rules.groups {
		stuck := slices.Clone(g.free)
		for try := 0; try < tries && len(stuck) > 0; try++ {
			vector := slices.Clone(start)
			for _, i := range g.free {
				vector[i] = rules.table[i].FromUnit(rng.Float64())
			}
			rules.Repair(vector)
			stuck = slices.DeleteFunc(stuck, func(i int) bool { return !near(vector[i], start[i]) })
		}
		if len(stuck) > 0 {
			i := stuck[0]
			r := g.rules[slices.IndexFunc(g.rules, func(r rule) bool { return r.names.has(i) })]
			const message = "tune finds no value of %s but its start that meets the constraint %q; " +
				"freeze the weight, or loosen the rule"
			return fmt.Errorf(message, rules.table[i].Name, document.Clip(r.text))
		}
	}
	return nil
}

func (names identifiers) has(weight int) bool {
	return slices.Contains(slices.Collect(maps.Values(names)), weight)
}

// Repair moves the weights of each broken rule just far enough to meet it: towards the centre, or
// straight onto a rule that leaves no room.
func (rules Rules) Repair(vector []float64) {
	const halvings = 14
	for _, g := range rules.groups {
		if g.holds(vector) || g.thin && g.project(rules.table, vector) {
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
