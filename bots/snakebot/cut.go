package snakebot

import "bottune/engine/snake"

// cut is what taking a cell would do to its room.
type cut struct {
	cells   int  // how many would be parted from the rest
	shutsIn bool // whether our other end would lose its way to the rest
}

// tryTaking finds what c would cut off, and leaves the grid as it was. If two parts
// both outlast a search of about reach cells, it reports reach of them.
func (g *grid) tryTaking(c, other snake.Cell, reach int) (result cut) {
	old := g.labels[c]
	wasBeside := g.touches(other, old)
	a := &arcsOf[g.rings[c]]
	g.labels[c] = ^old
	var searches []search
	rest := label(0) // the marks of the searches that did not run dry
	if g.closesLoop(c, a) {
		searches = g.startSearches(c, a.gaps[:a.count])
		result.cells, rest = g.race(searches, old, reach)
	}
	if wasBeside {
		result.shutsIn = true
		for _, step := range steps {
			if l := g.labels[other+step]; l == old || l > 0 && l&rest != 0 {
				result.shutsIn = false
			}
		}
	}
	for i := range searches {
		g.relabel(searches[i].cells, old)
	}
	g.labels[c] = old
	return result
}

// touches reports whether c shares a side with a room.
func (g *grid) touches(c snake.Cell, room label) bool {
	return g.labels[c+snake.Up] == room || g.labels[c+snake.Left] == room ||
		g.labels[c+snake.Right] == room || g.labels[c+snake.Down] == room
}

// closesLoop reports whether two of the walls round c are one wall.
func (g *grid) closesLoop(c snake.Cell, a *arcs) bool {
	for i := 1; i < a.count; i++ {
		root := g.wallOf(c + a.walls[i])
		for _, step := range a.walls[:i] {
			if g.wallOf(c+step) == root {
				return true
			}
		}
	}
	return false
}

// race advances the searches in turns that double, until one is left. It returns the
// cells of those that ran dry, and the marks of the others. A search that meets
// another may be hemmed in by it, so neither of them counts as dry any more.
func (g *grid) race(searches []search, old label, reach int) (cells int, rest label) {
	var dry, met label
	running := len(searches)
	for turn := 2; running > 1 && turn < reach; turn *= 2 {
		for i := 0; i < len(searches) && running > 1; i++ {
			s := &searches[i]
			if s.mark&(dry|met) != 0 {
				continue
			}
			if others := g.expand(s, old, turn) &^ s.mark &^ (firstMark - 1); others != 0 {
				running -= oneIf(others&^met != 0)
				met |= s.mark | others
			} else if s.next == len(s.cells) {
				running--
				dry |= s.mark
				cells += len(s.cells)
			}
		}
	}
	if running > 1 {
		cells = greater(cells, reach)
	}
	return cells, -firstMark &^ dry
}
