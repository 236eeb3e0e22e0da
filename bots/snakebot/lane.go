package snakebot

import "bottune/engine/snake"

// traceLane follows the edge as closely as fits allows.
func (c *corridor) traceLane(start, heading snake.Cell, h hand, limits corridorLimits) {
	for cell, tries := start, 2*limits.length; tries > 0 && len(c.lane.cells) < limits.length; tries-- {
		if !c.fits(cell) || limits.depths.at(cell) < limits.depth {
			return
		}
		if !c.lane.has(cell) {
			c.cutBend(cell)
		}
		c.lane.to(cell)
		heading = h.follow(cell, heading, c.fits)
		cell += heading
		if cell == start {
			return
		}
	}
}

// cutBend takes a short cut to the next cell, if the lane has bent back too tightly for a wall to enter.
func (c *corridor) cutBend(next snake.Cell) {
	lane := &c.lane
	for _, step := range steps {
		if lane.has(next + step) {
			lane.to(next + step)
		}
	}
	for _, step := range steps {
		if lane.has(next+2*step) && !lane.has(next+step) && c.fits(next+step) {
			lane.to(next + 2*step)
			lane.to(next + step)
		}
	}
}

// fits reports whether the lane may take a cell.
func (c *corridor) fits(cell snake.Cell) bool {
	g := c.grid
	if !g.empty(cell) {
		return false
	}
	for bit, rest := 0, g.rings[cell]; rest != 0; bit, rest = bit+1, rest>>1 {
		if rest&1 != 0 && c.avoided[g.wallOf(cell+ringSteps[bit])] {
			return false
		}
	}
	return true
}

// avoidNooks finds the cells beside the lane that the wall has missed. It avoids the obstacles
// round them, and reports whether any of those is new.
func (c *corridor) avoidNooks() (changed bool) {
	g := c.grid
	for _, cell := range c.lane.cells {
		for _, toNook := range steps {
			if g.open[cell+toNook] != 1 {
				continue
			}
			for _, step := range steps {
				if obstacle := cell + toNook + step; !g.empty(obstacle) && c.avoid(obstacle) {
					changed = true
				}
			}
		}
	}
	return changed
}

// avoid makes the lane keep clear of a taken cell's wall, and reports whether that is new.
func (c *corridor) avoid(taken snake.Cell) bool {
	avoided := &c.avoided[c.grid.wallOf(taken)]
	isNew := !*avoided
	*avoided = true
	return isNew
}
