package snakebot

import "bottune/engine/snake"

// depths holds each empty cell's walking distance from the core of its room. A flood
// makes it exact. Until the next, it is repaired after our moves but not after Chef's.
type depths struct {
	grid    *grid
	of      [snake.GridSize]int32
	queue   []snake.Cell
	orphans []orphan
}

// orphan is a cell that has lost every shortest way to the core.
type orphan struct {
	cell snake.Cell
	was  int32
}

const (
	// unreachable is above any real depth, and no more than that of a taken cell.
	unreachable = 1 << 28
	mostOrphans = 1 << 10
)

func (d *depths) reset(g *grid) {
	d.grid, d.queue = g, g.queue(d.queue)
	if d.orphans == nil {
		d.orphans = make([]orphan, 0, mostOrphans+len(steps))
	}
	g.zero(&d.of)
}

func (d *depths) at(c snake.Cell) int {
	return int(d.of[c] | int32(d.grid.labels[c].wallMask())&unreachable)
}

// beside returns the lowest depth among the sides of c.
func (d *depths) beside(c snake.Cell) int {
	return lesser(lesser(d.at(c+snake.Up), d.at(c+snake.Down)), lesser(d.at(c+snake.Left), d.at(c+snake.Right)))
}

// measure floods the room of core. It returns the room's cells in order of depth,
// which stay valid until the next measure or repair.
func (d *depths) measure(core snake.Cell) []snake.Cell {
	f := d.grid.startFlood(d.queue)
	f.add(core)
	for depth := int32(0); len(f.farthest()) > 0; depth++ {
		for _, c := range f.farthest() {
			d.of[c] = depth
		}
		f.rise()
	}
	f.drain()
	return f.cells
}

// repair corrects the depths of the cells whose way to the core led through taken, so
// that an end which closes a passage goes on to fill what now lies deeper. If there
// are more than limit of them, it changes nothing.
func (d *depths) repair(taken snake.Cell, limit int) {
	if d.findOrphans(taken, lesser(limit, mostOrphans)) {
		d.adoptOrphans()
	}
	for _, o := range d.orphans {
		if d.of[o.cell] == unreachable {
			d.of[o.cell] = o.was
		}
	}
}

// findOrphans makes the orphans unreachable, and reports whether it has found them all.
func (d *depths) findOrphans(taken snake.Cell, limit int) bool {
	d.orphans = append(d.orphans[:0], orphan{taken, d.of[taken]})
	for i := 0; i < len(d.orphans); i++ {
		if len(d.orphans) > limit {
			return false
		}
		parent := d.orphans[i]
		for _, step := range steps {
			if c := parent.cell + step; d.at(c) == int(parent.was)+1 && d.beside(c) > int(parent.was) {
				d.orphans = append(d.orphans, orphan{c, d.of[c]})
				d.of[c] = unreachable
			}
		}
	}
	return true
}

// adoptOrphans spreads depths inward from the cells round the orphans.
func (d *depths) adoptOrphans() {
	queue := d.queue[:0]
	for _, o := range d.orphans[1:] {
		if lowest := d.beside(o.cell); lowest < unreachable {
			d.of[o.cell] = int32(lowest + 1)
			queue = append(queue, o.cell)
		}
	}
	for i := 0; i < len(queue) && len(queue)+len(steps) <= cap(queue); i++ {
		depth := d.of[queue[i]] + 1
		for _, step := range steps {
			if c := queue[i] + step; d.of[c] > depth && d.grid.empty(c) {
				d.of[c] = depth
				queue = append(queue, c)
			}
		}
	}
}
