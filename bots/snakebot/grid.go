package snakebot

import "bottune/engine/snake"

// label says what a cell belongs to. An empty cell has the index of its room; a
// taken cell has the complement of its wall's, which is negative.
type label int32

// room is a component of the empty cells, connected by their sides.
type room struct {
	size int32
	// No cell of the room comes after last, or lies outside columns left..right.
	last        snake.Cell
	left, right int32
}

// grid is the bot's picture of the board. It knows each room's size at all times
// without scanning: walls tells it when a room splits, and split finds the parts.
type grid struct {
	rows, cols int
	rooms      []room
	walls      walls
	searches   [4]search
	ranking    ranking
	labels     [snake.GridSize]label
}

func (g *grid) reset(board snake.Board) {
	g.rows, g.cols = board.Rows, board.Cols
	g.walls = g.walls[:0]
	g.ranking.reset()
	g.rooms = append(g.rooms[:0], room{int32(g.rows * g.cols), snake.At(g.rows, g.cols), 1, int32(g.cols)})

	border := ^g.walls.add()
	for row := 0; row <= g.rows+1; row++ {
		line := g.labels[snake.At(row, 0):][:g.cols+2]
		for col := range line {
			line[col] = 0
		}
		line[0], line[g.cols+1] = border, border
	}
	for col := 1; col <= g.cols; col++ {
		g.labels[snake.At(0, col)], g.labels[snake.At(g.rows+1, col)] = border, border
	}
	for _, c := range board.Blocked {
		if g.empty(c) {
			g.take(c)
		}
	}
}

func (g *grid) empty(c snake.Cell) bool { return g.labels[c] >= 0 }

// roomSize returns the size of an empty cell's room.
func (g *grid) roomSize(c snake.Cell) int { return int(g.rooms[g.labels[c]].size) }

// enclosed reports whether all four sides of c are taken.
func (g *grid) enclosed(c snake.Cell) bool {
	return g.labels[c+snake.Up]&g.labels[c+snake.Down]&g.labels[c+snake.Left]&g.labels[c+snake.Right] < 0
}

func (g *grid) ring(c snake.Cell) ring {
	var r ring
	for bit, step := range &ringSteps {
		r |= ring(uint32(g.labels[c+step])>>31) << bit
	}
	return r
}

// take fills an empty cell, joins the walls that it touches, and splits its room
// if it touches one wall on separate sides, since that closes a loop.
func (g *grid) take(c snake.Cell) {
	old := g.labels[c]
	g.rooms[old].size--
	a := &arcsOf[g.ring(c)]
	if a.count == 0 {
		g.labels[c] = ^g.walls.add()
		return
	}
	wall := ^g.labels[c+a.walls[0]]
	g.labels[c] = ^wall
	loops := 0
	for _, step := range a.walls[1:a.count] {
		if !g.walls.join(wall, ^g.labels[c+step]) {
			loops++
		}
	}
	if loops > 0 {
		g.split(old, c, a.gaps[:a.count])
	}
}
