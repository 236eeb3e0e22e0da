package snakebot

import "bottune/engine/snake"

const nowhere snake.Cell = 0

// place is a cell with its row and column worked out.
type place struct {
	cell     snake.Cell
	row, col int
}

func placeOf(c snake.Cell) place { return place{c, c.Row(), c.Col()} }

// distance returns the number of steps between two places on an empty board.
func (p place) distance(q place) int { return absolute(p.row-q.row) + absolute(p.col-q.col) }

// ends is a snake's head and tail.
type ends [2]place

// unborn is a snake that has not started, and so is beyond any radius.
var unborn = ends{{nowhere, -1 << 20, 0}, {nowhere, -1 << 20, 0}}

func (e *ends) started() bool { return e[0].cell != nowhere }

// distance returns the distance from p to the nearer end.
func (e *ends) distance(p place) int { return lesser(p.distance(e[0]), p.distance(e[1])) }

// follow updates the ends after a Start or an Extend.
func (e *ends) follow(m snake.Move) {
	to := placeOf(m.To)
	if m.Kind == snake.Start || !e.started() { // Only a faulty judge extends before it starts.
		e[0], e[1] = to, to
	} else {
		e[oneIf(m.From != e[0].cell)] = to
	}
}
