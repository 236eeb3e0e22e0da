package cellbot

import "bottune/engine/cellularena"

// unreachable is the distance of a cell that no path leads to.
const unreachable = 255

// distanceMap holds each cell's steps from a set of cells.
type distanceMap struct {
	steps   [cellularena.NumCells]uint8
	from    cellularena.Bitboard
	reached cellularena.Bitboard // without from
}

// measure fills the map by a flood through the open cells.
func (m *distanceMap) measure(from, open cellularena.Bitboard) {
	for c := range m.steps {
		m.steps[c] = unreachable
	}
	m.from, m.reached = from, cellularena.Bitboard{}
	open = open.Without(from)
	for ring, steps := from, 0; !ring.Empty() && steps < unreachable; steps++ {
		for cells := ring; !cells.Empty(); {
			m.steps[cells.Pop()] = uint8(steps)
		}
		ring = ring.Beside(open)
		open, m.reached = open.Without(ring), m.reached.Or(ring)
	}
}

// atLeast returns those of the cells that are at least so many steps away.
func (m *distanceMap) atLeast(steps int, cells cellularena.Bitboard) cellularena.Bitboard {
	for left := cells; !left.Empty(); {
		if c := left.Pop(); int(m.steps[c]) < steps {
			cells.Remove(c)
		}
	}
	return cells
}
