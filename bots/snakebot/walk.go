package snakebot

import "bottune/engine/snake"

// hand is the side on which a walk keeps a wall.
type hand snake.Cell

const rightHand hand = 1 // and -rightHand is the left

// turn returns a step, turned a quarter toward the hand.
func (h hand) turn(step snake.Cell) snake.Cell {
	return (step%snake.Stride*snake.Stride - step/snake.Stride) * snake.Cell(h)
}

// follow returns the next step of a walk with this hand on a wall, or 0 if it is shut in.
func (h hand) follow(c, heading snake.Cell, passable func(snake.Cell) bool) snake.Cell {
	step := h.turn(heading)
	for range steps {
		if passable(c + step) {
			return step
		}
		step = (-h).turn(step)
	}
	return 0
}

// walk is a path that erases its own loops. Its cells are marked onWalk in grid.open.
type walk struct {
	grid  *grid
	cells []snake.Cell
}

const onWalk = 2

func (w *walk) has(c snake.Cell) bool { return w.grid.open[c] == onWalk }

// to goes on to c. If the walk has been there before, it forgets all that came after.
func (w *walk) to(c snake.Cell) {
	if !w.has(c) {
		w.grid.open[c] = onWalk
		w.cells = append(w.cells, c)
	}
	last := len(w.cells) - 1
	for w.cells[last] != c {
		last--
	}
	w.shorten(last + 1)
}

func (w *walk) shorten(length int) {
	w.grid.reopen(w.cells[length:])
	w.cells = w.cells[:length]
}

// mark gives cells a value in grid.open, until they are reopened.
func (g *grid) mark(cells []snake.Cell, value uint8) {
	for _, c := range cells {
		g.open[c] = value
	}
}
