package snakebot

import "bottune/engine/snake"

// escape finds out whether Chef's live snake could shut an end in. It marks the cells
// near Chef as dangerous, and searches outward from the end for the least dangerous
// way to get clear. If even that way is in danger, it is time to take it.
type escape struct {
	grid      *grid
	calmUntil [2]int                // for each end, the move before which it need not look again
	near      []snake.Cell          // the cells in danger
	found     []snake.Cell          // those of the search
	danger    [snake.GridSize]uint8 // all 0 between searches
	wayTo     [snake.GridSize]way   // likewise
}

// way is the least dangerous of the shortest paths from an end to a cell. It is packed so
// that the greater way is the safer or, of two as safe, the one found first. 0 is no way.
//
//	bits 31..16: mostDanger less the sum over its cells | 15..2: mostRank less its cell's rank | 1..0: its first move
type way uint32

const (
	dangerShift, mostDanger = 16, 1<<16 - 1 // more than all the cells in danger have
	rankShift, mostRank     = 2, 1<<14 - 1
)

func (w way) danger() int { return mostDanger - int(w>>dangerShift) }
func (w way) first() int  { return int(w % way(len(steps))) }

// onto extends a way by a cell, the rank-th that the search has found.
func (w way) onto(danger uint8, rank int) way {
	return w | mostRank<<rankShift - way(danger)<<dangerShift - way(rank)<<rankShift
}

const (
	calmMoves        = 3
	mostDangerRadius = 15 // its square must fit a byte
	mostEscapeCells  = 1 << 12
)

func (e *escape) reset(g *grid) {
	e.grid, e.calmUntil = g, [2]int{}
	e.near, e.found = g.queue(e.near), g.queue(e.found)
}

// heedChef returns a flight for the end that is in more danger, or t if neither is in any.
func (b *Bot) heedChef(t task) task {
	e, w := &b.escape, &b.weights
	worst := 0
	for end, from := range b.ours {
		if b.chef.distance(from) >= w.EscapeRadius || b.moves < e.calmUntil[end] {
			continue
		}
		door := b.grid.roomBeside(from.cell)
		if door.size == 0 || !b.grid.touches(b.chef[0].cell, door.room) && !b.grid.touches(b.chef[1].cell, door.room) {
			continue
		}
		e.markDanger(b.chef, door.room, lesser(w.DangerRadius, mostDangerRadius))
		// In a small room, the farthest cells are a dead end rather than a way out.
		out := b.safest(e.search(from.cell, door.room, lesser(lesser(w.EscapeCells, mostEscapeCells), door.size*2/3)))
		e.clean()
		if out.danger() == 0 {
			e.calmUntil[end] = b.moves + calmMoves + int(w.EscapeCalm*float64(greater(0, b.chef.distance(from)-w.DangerRadius)))
		} else if out.danger() > worst {
			t, worst = task{end, flee, out.first()}, out.danger()
		}
	}
	return t
}

// markDanger gives each cell of a room that Chef can reach within radius steps the
// square of the steps that Chef has to spare, counting the last.
func (e *escape) markDanger(chef ends, room label, radius int) {
	f := e.grid.startFlood(e.near)
	f.addSides(chef[0].cell, room)
	f.addSides(chef[1].cell, room)
	for spare := radius; spare > 0; spare-- {
		for _, c := range f.farthest() {
			e.danger[c] = uint8(spare * spare)
		}
		if spare > 1 {
			f.rise()
		}
	}
	f.drain()
	e.near = f.cells
}

// search goes breadth first from an end into a room until it has found enough cells,
// and returns the farthest of them.
func (e *escape) search(end snake.Cell, room label, enough int) []snake.Cell {
	f := e.grid.startFlood(e.found)
	f.first = snake.Down
	for move, step := range steps {
		if c := end + step; e.grid.labels[c] == room {
			e.wayTo[c] = way(mostDanger<<dangerShift|move).onto(e.danger[c], len(f.cells))
			f.add(c)
		}
	}
	last := f.farthest()
	for len(f.cells) < enough {
		if f.rise(); len(f.farthest()) == 0 {
			break
		}
		last = f.farthest()
		e.extendWays(last, f.level)
	}
	f.drain()
	e.found = f.cells
	return last
}

// extendWays gives each cell of a level the best way of its neighbours, which only those
// of the level before have yet.
func (e *escape) extendWays(level []snake.Cell, rank int) {
	for i, c := range level {
		near := around(&e.wayTo, c)
		best := greater(greater(int(near[above]), int(near[below])), greater(int(near[leftOf]), int(near[rightOf])))
		near[middle] = way(best).onto(e.danger[c], rank+i)
	}
}

// safest weighs the danger of the way to each cell against the cell's depth.
func (b *Bot) safest(cells []snake.Cell) (best way) {
	pull := toPoints(b.weights.EscapeHome) * points(oneIf(b.hasCore()))
	least := -impossible
	for _, c := range cells {
		w := b.escape.wayTo[c]
		if cost := points(w.danger())*onePoint + pull*points(b.depths.of[c]); cost < least {
			best, least = w, cost
		}
	}
	return best
}

func (e *escape) clean() {
	for _, c := range e.found {
		e.wayTo[c] = 0
	}
	for _, c := range e.near {
		e.danger[c] = 0
	}
}
