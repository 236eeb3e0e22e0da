package snakebot

import "bottune/engine/snake"

// exposure measures how easily Chef could cut an end off from the bulk of its room.
// It needs no core, so it serves for the spare as well as the worker.
//
// It floods outward from the end. Each level of the flood is a cut round the end, and
// its width is the number of its cells that lead on to the last level. Cells that
// lead only into dead ends would make a neck look wider than it is.
type exposure struct {
	grid   *grid
	queue  []snake.Cell
	levels []int // where each level ends
}

const (
	mostLevels   = 1 << 10
	exposedWidth = 5 // a level of this width counts half
	leadsOn      = 2 // a mark in grid.open
)

func (e *exposure) reset(g *grid) {
	e.grid, e.queue = g, g.queue(e.queue)
	if e.levels == nil {
		e.levels = make([]int, 0, mostLevels)
	}
}

// of returns the exposure of the end at a door. A level with half cells on the end's
// side counts half, since an end that is left with much room has lost little.
func (e *exposure) of(door doorway, half int) (risk points) {
	const floodedHalves, nearLevels = 5.0 / 3, 2 // The nearest levels are narrow anywhere.
	most := lesser(int(floodedHalves*float64(half)), door.size/2)
	f := e.grid.startFlood(e.queue)
	f.add(door.cell)
	for e.levels = e.levels[:0]; len(f.cells) < most && len(e.levels) < mostLevels; f.rise() {
		e.levels = append(e.levels, len(f.cells))
	}
	for _, c := range f.farthest() {
		e.grid.open[c] = leadsOn
	}
	for i := len(e.levels) - 1; i >= nearLevels; i-- {
		inside := e.levels[i-1]
		width := e.markLeaders(f.cells[inside:e.levels[i]])
		risk += neckRisk(width, exposedWidth, inside, half)
	}
	f.drain()
	return risk
}

// markLeaders marks and counts the cells that border on one that leads on.
func (e *exposure) markLeaders(level []snake.Cell) (count int) {
	open := &e.grid.open
	for _, c := range level {
		near := around(open, c)
		leads := (near[above] | near[leftOf] | near[rightOf] | near[below]) & leadsOn
		near[middle] = leads
		count += int(leads)
	}
	return count / leadsOn
}
