package snakebot

import "bottune/engine/snake"

// corridor plans a passage one cell wide along the edge of the room, and a route that walls it in:
//
//	# # E # # # # # #    E the end
//	. . > > > > > > v    = the lane
//	. ^ = = = = = = v    > the wall round it
//	. ^ < < # v < < <
//	. . . ^ < < . . .
//
// The lane must have no nook in its sides, as Chef would turn into it and be trapped.
type corridor struct {
	grid       *grid
	lane, wall walk
	avoided    [snake.GridSize]bool // the walls that the lane keeps clear of, by their roots

	gap, pending, route []snake.Cell
}

type corridorLimits struct {
	length int // of the lane
	gap    int // how many steps the route may stray from the wall
	depths *depths
	depth  int // the least, which keeps the lane away from the spare
}

const shortestLane = 60 // In a shorter one, Chef lasts no longer than in the open.

func (c *corridor) reset(g *grid) {
	c.grid, c.lane, c.wall = g, walk{g, g.queue(c.lane.cells)}, walk{g, g.queue(c.wall.cells)}
	c.gap, c.pending, c.route = g.queue(c.gap), g.queue(c.pending), g.queue(c.route)
}

// plan returns the route from an end, or nil if no corridor starts there. The edge is on hand h of the way out.
func (c *corridor) plan(end snake.Cell, h hand, limits corridorLimits) []snake.Cell {
	g := c.grid
	for wall := range g.walls {
		c.avoided[wall] = false
	}
	c.avoid(end)
	c.avoid(snake.At(0, 0))
	for _, step := range steps {
		if g.empty(end+step) && c.fits(end+2*step) {
			return c.planFrom(end+step, step, h, limits)
		}
	}
	return nil
}

// planFrom starts the wall at first, and the lane one step further out. It tries again while the
// lane has nooks, keeping clear of the obstacles that made them.
func (c *corridor) planFrom(first, out snake.Cell, h hand, limits corridorLimits) []snake.Cell {
	defer c.erase()
	for retries := 4; ; retries-- {
		c.erase()
		c.traceLane(first+out, h.turn(out), h, limits)
		if len(c.lane.cells) < shortestLane {
			return nil
		}
		c.grid.mark(c.lane.cells, 0)
		c.traceWall(first, h.turn(out), -h)
		if retries == 0 || !c.avoidNooks() {
			return c.fillGap(limits.gap)
		}
	}
}

func (c *corridor) erase() {
	c.lane.shorten(0)
	c.wall.shorten(0)
}

// traceWall goes round the lane, and round the obstacles that touch it.
func (c *corridor) traceWall(start, heading snake.Cell, h hand) {
	passable := func(cell snake.Cell) bool { return c.grid.open[cell] != 0 }
	for cell := start; cell != start || len(c.wall.cells) == 0; cell += heading {
		c.wall.to(cell)
		heading = h.follow(cell, heading, passable)
	}
	c.wall.shorten(len(c.wall.cells) - 1) // The last corner is needless, and often a dead end.
}

// fillGap returns the wall, with detours that fill the cells between it and the edge. Wherever two
// such cells lie beside a step of the route, the route goes through them instead.
func (c *corridor) fillGap(reach int) []snake.Cell {
	const inGap = 2
	g, wall := c.grid, c.wall.cells
	g.mark(wall, 0)
	tip, turn := placeOf(c.lane.cells[len(c.lane.cells)-1]), 0
	for turn < len(wall) && placeOf(wall[turn]).distance(tip) > 2 {
		turn++
	}
	f := g.startFlood(c.gap)
	for i := 1; i < turn-reach; i++ { // From either end of the way out, the flood would leak into the room.
		f.add(wall[i])
	}
	wayOut := len(f.cells)
	for ; reach > 0; reach-- {
		f.rise()
	}
	g.mark(f.cells[wayOut:], inGap)

	route, pending := c.route[:0], c.pending[:0] // a stack of the cells to come
	for i := len(wall) - 1; i >= 0; i-- {
		pending = append(pending, wall[i])
	}
	for len(pending) > 0 {
		from := pending[len(pending)-1]
		route, pending = append(route, from), pending[:len(pending)-1]
		for found := len(pending) > 0; found; {
			to := pending[len(pending)-1]
			side := rightHand.turn(to - from)
			if g.open[from+side] != inGap || g.open[to+side] != inGap {
				side = -side
			}
			if found = g.open[from+side] == inGap && g.open[to+side] == inGap; found {
				g.open[from+side], g.open[to+side] = 0, 0
				pending = append(pending, to+side, from+side)
			}
		}
	}
	f.drain()
	return route
}
