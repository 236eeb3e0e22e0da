package snakebot

import "bottune/engine/snake"

// flood is a breadth-first search of one room, a level at a time. The cells that it
// has found are labelled firstMark until drain.
type flood struct {
	grid  *grid
	room  label
	cells []snake.Cell // in order of distance
	level int          // where the farthest of them begin
}

// startFlood floods from an empty cell, into a buffer from queue.
func (g *grid) startFlood(from snake.Cell, buffer []snake.Cell) flood {
	f := flood{grid: g, room: g.labels[from], cells: append(buffer[:0], from)}
	g.labels[from] = firstMark
	return f
}

// farthest returns the last level, which is empty once the room is full.
func (f *flood) farthest() []snake.Cell { return f.cells[f.level:] }

// rise adds a level.
func (f *flood) rise() {
	labels, room := &f.grid.labels, f.room
	cells, found := f.cells[:cap(f.cells)], len(f.cells)
	visit := func(c snake.Cell) { // without a branch, as in expand
		l := labels[c]
		isNew := oneIf(l == room)
		labels[c] = l ^ (room^firstMark)&-label(isNew)
		cells[found] = c
		found += isNew
	}
	for _, c := range f.farthest() {
		visit(c + snake.Up)
		visit(c + snake.Left)
		visit(c + snake.Right)
		visit(c + snake.Down)
	}
	f.cells, f.level = cells[:found], len(f.cells)
}

func (f *flood) drain() {
	f.grid.work += len(f.cells)
	f.grid.relabel(f.cells, f.room)
}
