//tune:noexport

package cellularena

import (
	"cmp"
	"slices"
)

// stepToward turns a GROW with a far target into a parent and a cell beside it,
// or NoCell twice. Among equally short paths it takes the official referee's.
func (s *State) stepToward(from, target Cell) (parent, to Cell) {
	end, closed := s.searchPath(from, target)
	if end == nil {
		nearest := slices.MinFunc(closed, func(a, b Cell) int {
			return cmp.Or(manhattan(a, target)-manhattan(b, target), s.offCentre(a)-s.offCentre(b))
		})
		end, _ = s.searchPath(from, nearest)
	}
	for step := end; step.previous != nil; step = step.previous {
		if s.Free.Has(step.cell) && !s.Free.Has(step.previous.cell) {
			return step.previous.cell, step.cell
		}
	}
	return NoCell, NoCell
}

type pathStep struct {
	cell     Cell
	length   int
	previous *pathStep
}

// searchPath returns the last step of a path through free cells and the
// organism's own organs, or nil, and the cells in the order that it closed them.
func (s *State) searchPath(from, target Cell) (end *pathStep, closed []Cell) {
	var isClosed Bitboard
	organism := s.organs[from].RootID
	for open := (pathHeap{{cell: from}}); len(open) > 0; {
		step := open.pop()
		if step.cell == target {
			return step, closed
		}
		if isClosed.Has(step.cell) {
			continue
		}
		isClosed.Add(step.cell)
		closed = append(closed, step.cell)

		neighbours := step.cell.Neighbours()
		slices.SortStableFunc(neighbours[:], func(a, b Cell) int { return s.offCentre(a) - s.offCentre(b) })
		for _, next := range neighbours {
			if !isClosed.Has(next) && (s.Free.Has(next) || s.organs[next].RootID == organism) {
				open = append(open, &pathStep{next, step.length + 1, step})
			}
		}
	}
	return nil, closed
}

// pathHeap breaks ties as Java's PriorityQueue does. A new step is never shorter
// than one in the heap, so a push is a plain append.
type pathHeap []*pathStep

func (h *pathHeap) pop() *pathStep {
	steps, size := *h, len(*h)-1
	top, last := steps[0], steps[size]
	hole := 0
	for child := 1; child < size; child = 2*hole + 1 {
		if child+1 < size && steps[child+1].length < steps[child].length {
			child++
		}
		if last.length <= steps[child].length {
			break
		}
		steps[hole], hole = steps[child], child
	}
	steps[hole] = last
	*h = steps[:size]
	return top
}

// offCentre is four times the squared distance to the centre, which makes it whole.
func (s *State) offCentre(c Cell) int {
	x, y := c.XY()
	dx, dy := 2*x-s.Width, 2*y-s.Height
	return dx*dx + dy*dy
}

func manhattan(a, b Cell) int {
	ax, ay := a.XY()
	bx, by := b.XY()
	return max(ax-bx, bx-ax) + max(ay-by, by-ay)
}
