package snakebot

import "bottune/engine/snake"

// escape finds out whether Chef's live snake could shut an end in. It marks the cells
// near Chef as dangerous, and searches outward from the end for the least dangerous
// way to get clear. If even that way is in danger, it is time to take it.
type escape struct {
	grid      *grid
	calmUntil [2]int // for each end, the move before which it need not look again
	near      []snake.Cell
	ways      []way
	danger    [snake.GridSize]uint8  // all 0 between searches
	wayTo     [snake.GridSize]uint16 // 1 + an index of ways; all 0 between searches
}

// way is the least dangerous of the shortest paths from an end to a cell.
type way struct {
	cell   snake.Cell
	danger int32 // the sum over its cells
	first  int   // its first move
}

const (
	calmMoves        = 3
	mostDangerRadius = 15 // its square must fit a byte
	mostEscapeCells  = 1 << 12
)

func (e *escape) reset(g *grid) {
	e.grid, e.calmUntil = g, [2]int{}
	if e.ways == nil {
		const diamond = 2 * (mostDangerRadius + 1) * (mostDangerRadius + 1)
		e.near = make([]snake.Cell, 0, 2*diamond)
		e.ways = make([]way, 0, len(steps)*mostEscapeCells)
	}
}

// heedChef returns a flight for the end that is in more danger, or t if neither is in any.
func (b *Bot) heedChef(t task) task {
	e, w := &b.escape, &b.weights
	worst := int32(0)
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
		if out.danger == 0 {
			e.calmUntil[end] = b.moves + calmMoves + int(w.EscapeCalm*float64(greater(0, b.chef.distance(from)-w.DangerRadius)))
		} else if out.danger > worst {
			t, worst = task{end, flee, out.first}, out.danger
		}
	}
	return t
}

// markDanger gives each cell of a room that Chef can reach within radius steps the
// square of the steps that Chef has to spare, counting the last.
func (e *escape) markDanger(chef ends, room label, radius int) {
	e.near = append(e.near[:0], chef[0].cell, chef[1].cell)
	for next, spare := 0, radius; spare > 0; spare-- {
		for stop := len(e.near); next < stop; next++ {
			for _, step := range steps {
				if c := e.near[next] + step; e.danger[c] == 0 && e.grid.labels[c] == room {
					e.danger[c] = uint8(spare * spare)
					e.near = append(e.near, c)
				}
			}
		}
	}
}

// search goes breadth first from an end into a room until it has found enough cells,
// and returns the ways to the farthest of them.
func (e *escape) search(end snake.Cell, room label, enough int) []way {
	ways := e.ways[:0]
	for move, step := range steps {
		if c := end + step; e.grid.labels[c] == room {
			ways = append(ways, way{c, int32(e.danger[c]), move})
			e.wayTo[c] = uint16(len(ways))
		}
	}
	level := 0 // where the farthest ways begin
	for len(ways) < enough {
		stop := len(ways)
		for _, from := range ways[level:stop] {
			for _, step := range steps {
				c := from.cell + step
				known := int(e.wayTo[c])
				if known == 0 && e.grid.empty(c) {
					ways = append(ways, way{c, from.danger + int32(e.danger[c]), from.first})
					e.wayTo[c] = uint16(len(ways))
				} else if known > stop && from.danger+int32(e.danger[c]) < ways[known-1].danger {
					ways[known-1] = way{c, from.danger + int32(e.danger[c]), from.first}
				}
			}
		}
		if len(ways) == stop {
			break
		}
		level = stop
	}
	e.ways = ways
	e.grid.work += len(ways) + len(e.near)
	return ways[level:]
}

// safest weighs the danger of each way against the depth at which it ends.
func (b *Bot) safest(ways []way) (best way) {
	pull := toPoints(b.weights.EscapeHome) * points(oneIf(b.hasCore()))
	least := -impossible
	for _, w := range ways {
		if cost := points(w.danger)*onePoint + pull*points(b.depths.of[w.cell]); cost < least {
			best, least = w, cost
		}
	}
	return best
}

func (e *escape) clean() {
	for _, w := range e.ways {
		e.wayTo[w.cell] = 0
	}
	for _, c := range e.near {
		e.danger[c] = 0
	}
}
