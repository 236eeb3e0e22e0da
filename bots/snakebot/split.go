package snakebot

import "bottune/engine/snake"

// search is a breadth-first search from one side of a cell that split a room.
type search struct {
	mark  label        // what its cells are labelled meanwhile
	cells []snake.Cell // all that it has found
	next  int          // cells[next:] is its queue
}

const (
	// A search's mark is one bit, above those of any room's label.
	firstMark label = 1 << 24
	// longestTurn is the most cells that a search expands before the next has its turn.
	longestTurn = 32
)

// split finds the rooms that old became when c was taken. It searches from each gap
// round c in lockstep. Searches that meet are merged, and one that runs dry is a new
// room. The last keeps the old label without having to finish, so the cost follows
// the smaller side. Turns start short, since most new rooms are a cell or two.
func (g *grid) split(old label, c snake.Cell, gaps []snake.Cell) {
	live := g.startSearches(c, gaps)
	for i, turn := 0, 1; len(live) > 1; {
		if i >= len(live) {
			i, turn = 0, lesser(2*turn, longestTurn)
		}
		s := &live[i]
		met := g.expand(s, old, turn) &^ s.mark
		switch {
		case met >= firstMark:
			// It joins one of those that it met, which expands its cells anew and so meets the others.
			other := &live[0]
			for j := 1; other.mark&met == 0; j++ {
				other = &live[j]
			}
			g.relabel(s.cells, other.mark)
			other.cells = append(other.cells, s.cells...)
		case s.next == len(s.cells):
			g.newRoom(s.cells, old)
		default:
			i++
			continue
		}
		last := len(live) - 1
		live[i], live[last] = live[last], live[i]
		live = live[:last]
	}
	g.relabel(live[0].cells, old)
}

// startSearches starts a search in each of the gaps round c.
func (g *grid) startSearches(c snake.Cell, gaps []snake.Cell) []search {
	searches := g.searches[:len(gaps)]
	for i, step := range gaps {
		searches[i] = search{mark: firstMark << i, cells: append(searches[i].cells[:0], c+step)}
		g.labels[c+step] = searches[i].mark
	}
	return searches
}

// expand advances a search by up to count cells, and returns the bits of all the
// marks that it saw. Whether a neighbour is new cannot be predicted, so rather than
// branch, it writes each one to the queue and keeps only the new ones.
func (g *grid) expand(s *search, old label, count int) (seen label) {
	found, next := len(s.cells), s.next
	cells, remark := s.cells[:cap(s.cells)], old^s.mark
	visit := func(c snake.Cell) {
		l := g.labels[c]
		isNew := oneIf(l == old)
		g.labels[c] = l ^ remark&-label(isNew)
		cells[found] = c
		found += isNew
		seen |= l &^ l.wallMask()
	}
	for stop := next + count; next < lesser(found, stop); next++ {
		c := cells[next]
		visit(c + snake.Up)
		visit(c + snake.Left)
		visit(c + snake.Right)
		visit(c + snake.Down)
	}
	s.cells, s.next = cells[:found], next
	return seen
}

func (g *grid) relabel(cells []snake.Cell, l label) {
	for _, c := range cells {
		g.labels[c] = l
	}
}

// newRoom moves cells from the old room to a new one.
func (g *grid) newRoom(cells []snake.Cell, old label) {
	l := label(len(g.rooms))
	last, leftmost, rightmost := 0, g.cols, 1
	for _, c := range cells {
		g.labels[c] = l
		last = greater(last, int(c))
		leftmost, rightmost = lesser(leftmost, c.Col()), greater(rightmost, c.Col())
	}
	size := int32(len(cells))
	g.rooms[old].size -= size
	g.rooms = append(g.rooms, room{size, snake.Cell(last), int32(leftmost), int32(rightmost)})
}
