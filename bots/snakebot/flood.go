package snakebot

import "bottune/engine/snake"

// flood is a breadth-first search of one room, a level at a time. The cells that it
// has found are closed in grid.open until drain.
type flood struct {
	grid  *grid
	cells []snake.Cell // in order of distance
	level int          // where the farthest of them begin
	first snake.Cell   // Up or Down: the side to look at first, as the order of a level breaks ties
}

// window is the part of an array from the cell above one to the cell below it. Its
// constant indices need no bounds checks.
type window[T any] [2*snake.Stride + 1]T

const (
	above   = 0
	leftOf  = snake.Stride - 1
	middle  = snake.Stride
	rightOf = snake.Stride + 1
	below   = 2 * snake.Stride
)

func around[T any](values *[snake.GridSize]T, c snake.Cell) *window[T] {
	top := int(uint32(c + snake.Up))
	return (*window[T])(values[top : top+below+1 : top+below+1])
}

// startFlood returns a flood with no cells yet, in a buffer from queue.
func (g *grid) startFlood(buffer []snake.Cell) flood {
	return flood{grid: g, cells: buffer[:0], first: snake.Up}
}

// add puts an open cell in the first level.
func (f *flood) add(c snake.Cell) {
	f.grid.open[c] = 0
	f.cells = append(f.cells, c)
}

// addSides puts in the first level the cells of a room that share a side with c.
func (f *flood) addSides(c snake.Cell, room label) {
	for _, step := range steps {
		if f.grid.labels[c+step] == room && f.grid.open[c+step] != 0 {
			f.add(c + step)
		}
	}
}

// farthest returns the last level, which is empty once the room is full.
func (f *flood) farthest() []snake.Cell { return f.cells[f.level:] }

// rise adds a level. Whether a neighbour is new cannot be predicted, so rather than
// branch, it writes all four to the queue, each over the last unless that was new.
func (f *flood) rise() {
	open, cells, found := &f.grid.open, f.cells[:cap(f.cells)], len(f.cells)
	first := f.first
	for _, c := range f.farthest() {
		near := around(open, c)
		u, l, r, d := near[above], near[leftOf], near[rightOf], near[below]
		near[above], near[leftOf], near[rightOf], near[below] = 0, 0, 0, 0
		if first == snake.Down {
			u, d = d, u
		}
		next := (*[4]snake.Cell)(cells[found : found+4 : found+4])
		next[0] = c + first
		next[u&3] = c + snake.Left
		next[(u+l)&3] = c + snake.Right
		next[(u+l+r)&3] = c - first
		found += int(u + l + r + d)
	}
	f.cells, f.level = cells[:found], len(f.cells)
}

func (f *flood) drain() { f.grid.reopen(f.cells) }

// reopen ends a search that has closed cells.
func (g *grid) reopen(cells []snake.Cell) {
	g.work += len(cells)
	for _, c := range cells {
		g.open[c] = 1
	}
}
