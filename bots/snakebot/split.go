package snakebot

import "bottune/engine/snake"

// search is a breadth-first search from one side of a cell that split a room.
type search struct {
	cells  []snake.Cell // all that it has found
	next   int          // cells[next:] is its queue
	leader int          // the same for all searches that have met
	done   bool         // its cells have become a room
}

// marked+i labels the cells of search i while a split is under way.
const marked label = 1 << 30

// split finds the rooms that old became when c was taken. It searches from each gap
// round c in lockstep. Searches that meet form a group, and a group that runs dry is
// a new room. The last group keeps the old label without having to finish, so the
// cost follows the smaller side.
func (g *grid) split(old label, c snake.Cell, gaps []snake.Cell) {
	searches := g.searches[:len(gaps)]
	for i, step := range gaps {
		searches[i] = search{cells: append(searches[i].cells[:0], c+step), leader: i}
		g.labels[c+step] = marked + label(i)
	}
	for groups := len(searches); groups > 1; {
		for i := 0; i < len(searches) && groups > 1; i++ {
			s := &searches[i]
			if s.next == len(s.cells) {
				continue
			}
			groups -= g.expand(searches, i, old)
			if s.next == len(s.cells) && groups > 1 && ranDry(searches, s.leader) {
				g.newRoom(searches, s.leader, old)
				groups--
			}
		}
	}
	for i := range searches {
		if !searches[i].done {
			for _, c := range searches[i].cells {
				g.labels[c] = old
			}
		}
	}
}

// expand advances search i by one cell, and returns how many other groups it met.
func (g *grid) expand(searches []search, i int, old label) (met int) {
	s := &searches[i]
	c := s.cells[s.next]
	s.next++
	for _, step := range steps {
		switch l := g.labels[c+step]; {
		case l == old:
			g.labels[c+step] = marked + label(i)
			s.cells = append(s.cells, c+step)
		case l >= marked && searches[l-marked].leader != s.leader:
			other := searches[l-marked].leader
			for j := range searches {
				if searches[j].leader == other {
					searches[j].leader = s.leader
				}
			}
			met++
		}
	}
	return met
}

func ranDry(searches []search, leader int) bool {
	for i := range searches {
		if s := &searches[i]; s.leader == leader && s.next < len(s.cells) {
			return false
		}
	}
	return true
}

// newRoom moves the cells of a group from the old room to a new one.
func (g *grid) newRoom(searches []search, leader int, old label) {
	size, last, left, right := 0, 0, g.cols, 1
	for i := range searches {
		s := &searches[i]
		if s.leader != leader {
			continue
		}
		s.done = true
		size += len(s.cells)
		for _, c := range s.cells {
			g.labels[c] = label(len(g.rooms))
			last, left, right = greater(last, int(c)), lesser(left, c.Col()), greater(right, c.Col())
		}
	}
	g.rooms[old].size -= int32(size)
	g.rooms = append(g.rooms, room{int32(size), snake.Cell(last), int32(left), int32(right)})
}
