package snakebot

import "bottune/engine/snake"

// ring says which of the eight cells round a cell are taken. Its bits run clockwise:
//
//	7 0 1
//	6 . 2
//	5 4 3
type ring uint8

const (
	ringCount = 1 << 8
	ringSides = 0b01010101
)

// The bits of a ring.
const (
	north = iota
	northEast
	east
	southEast
	south
	southWest
	west
	northWest
)

// ringSteps leads from a cell to the neighbour of each bit.
var ringSteps = [8]snake.Cell{
	snake.Up, snake.Up + snake.Right, snake.Right, snake.Down + snake.Right,
	snake.Down, snake.Down + snake.Left, snake.Left, snake.Up + snake.Left,
}

func (r ring) taken(bit int) bool { return r>>(bit&7)&1 == 1 }

// arcs describes a ring as walls and the gaps between them. A wall is a run of
// taken cells that touch, if only at a corner; a gap is a run of empty ones that
// includes a side. Each is given by the step to one of its cells.
//
//	# . .
//	# c #    two walls, left and right, and two gaps, up and down
//	. . #
type arcs struct {
	count       int // of walls; from two up, also of gaps
	walls, gaps [4]snake.Cell
}

var arcsOf = tabulateArcs()

func tabulateArcs() (table [ringCount]arcs) {
	for i := range table {
		r, a := ring(i), &table[i]
		for side := 0; side < len(ringSteps); side += 2 {
			// A gap ends at an empty side if a wall stands before the next side or on it.
			corner, next := side+1, (side+2)%len(ringSteps)
			if r.taken(side) || !r.taken(corner) && !r.taken(next) {
				continue
			}
			a.gaps[a.count], a.walls[a.count] = ringSteps[side], ringSteps[next]
			if r.taken(corner) {
				a.walls[a.count] = ringSteps[corner]
			}
			a.count++
		}
		if r&ringSides == ringSides {
			a.count, a.walls[0] = 1, snake.Up
		}
	}
	return table
}
