package cellularena

import (
	"math/rand/v2"
	"testing"
)

// grid is the plain version of a Bitboard.
type grid [MaxWidth][MaxHeight]bool

func (g *grid) at(x, y int) bool {
	return x >= 0 && x < MaxWidth && y >= 0 && y < MaxHeight && g[x][y]
}

func gridOf(has func(x, y int) bool) (g grid, b Bitboard, count int) {
	for x := range MaxWidth {
		for y := range MaxHeight {
			if g[x][y] = has(x, y); g[x][y] {
				b.Add(CellAt(x, y))
				count++
			}
		}
	}
	return g, b, count
}

var plainSteps = [4]struct{ x, y int }{North: {0, -1}, East: {1, 0}, South: {0, 1}, West: {-1, 0}}

func TestCellsKnowTheirPlaceAndNeighbours(t *testing.T) {
	all, _, _ := gridOf(func(x, y int) bool { return true })
	for x := range MaxWidth {
		for y := range MaxHeight {
			c := CellAt(x, y)
			if gotX, gotY := c.XY(); gotX != x || gotY != y || c == NoCell {
				t.Fatalf("(%d, %d) is cell %d, which is at (%d, %d)", x, y, c, gotX, gotY)
			}
			for d, step := range plainSteps {
				want := NoCell
				if all.at(x+step.x, y+step.y) {
					want = CellAt(x+step.x, y+step.y)
				}
				if got := c.Step(Direction(d)); got != want {
					t.Fatalf("(%d, %d) steps %v to cell %d, want %d", x, y, Direction(d), got, want)
				}
			}
		}
	}
}

func TestBitboardAgreesWithAGrid(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 500 {
		density, openness := random.Float64(), 0.6+0.5*random.Float64()
		from, fromSet, count := gridOf(func(x, y int) bool { return random.Float64() < density*density*density })
		open, openSet, _ := gridOf(func(x, y int) bool { return random.Float64() < openness })
		check := func(name string, got Bitboard, has func(x, y int) bool) {
			if _, want, _ := gridOf(has); got != want {
				t.Fatalf("%s of %x and %x is %x, want %x", name, fromSet, openSet, got, want)
			}
		}

		check("And", fromSet.And(openSet), func(x, y int) bool { return from[x][y] && open[x][y] })
		check("Or", fromSet.Or(openSet), func(x, y int) bool { return from[x][y] || open[x][y] })
		check("Without", fromSet.Without(openSet), func(x, y int) bool { return from[x][y] && !open[x][y] })
		touching := func(x, y int) bool {
			return open[x][y] && (from.at(x-1, y) || from.at(x+1, y) || from.at(x, y-1) || from.at(x, y+1))
		}
		check("Beside", fromSet.Beside(openSet), touching)
		spread := fromSet
		if grew := spread.Spread(&openSet); grew != (spread != fromSet) {
			t.Fatalf("Spread of %x reports %v", fromSet, grew)
		}
		check("Spread", spread, func(x, y int) bool { return from[x][y] || touching(x, y) })
		for d, step := range plainSteps {
			var rays Bitboard
			rays.AddRays(&fromSet, Direction(d), &openSet)
			check("AddRays "+Direction(d).String(), rays, func(x, y int) bool {
				for ; open.at(x, y); x, y = x-step.x, y-step.y {
					if from.at(x-step.x, y-step.y) {
						return true
					}
				}
				return false
			})
		}

		var and, or, without Bitboard
		and.SetAnd(&fromSet, &openSet)
		or.SetOr(&fromSet, &openSet)
		without.SetWithout(&fromSet, &openSet)
		if and != fromSet.And(openSet) || or != fromSet.Or(openSet) || without != fromSet.Without(openSet) ||
			fromSet.CountIn(&openSet) != and.Count() || fromSet.Meets(&openSet) == and.Empty() {
			t.Fatalf("the pointer forms differ on %x and %x", fromSet, openSet)
		}

		if or.RemoveBoth(&and, &without); or != openSet.Without(fromSet) {
			t.Fatalf("RemoveBoth fails on %x and %x", fromSet, openSet)
		}

		var labels [NumCells]uint8
		labelled := fromSet
		labelled.Label(&openSet, &labels, 1)
		check("Label", labelled, func(x, y int) bool { return from[x][y] || open[x][y] })
		check("the labels", openSet.Without(fromSet), func(x, y int) bool { return labels[CellAt(x, y)] == 1 })

		var popped Bitboard
		for left := fromSet; !left.Empty(); {
			popped.Add(left.Pop())
		}
		if popped != fromSet || fromSet.Count() != count {
			t.Fatalf("%x pops as %x and counts %d, want %d", fromSet, popped, fromSet.Count(), count)
		}
	}
}
