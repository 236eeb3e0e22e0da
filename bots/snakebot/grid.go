package snakebot

import "bottune/engine/snake"

// label says what a cell belongs to. An empty cell has the index of its room; a
// taken cell has the complement of its wall's, which is negative.
type label int32

// wallMask has every bit set for a wall's label, and none for a room's.
func (l label) wallMask() label { return l >> 31 }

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
	free       int // how many cells are empty
	work       int // how many cells the searches that weights control have visited
	rooms      []room
	walls      walls
	searches   [4]search
	ranking    ranking
	labels     [snake.GridSize]label
	rings      [snake.GridSize]ring  // meaningless on the border
	open       [snake.GridSize]uint8 // 1 for an empty cell that no flood has found, and otherwise 0
}

func (g *grid) reset(board snake.Board) {
	g.rows, g.cols, g.free = board.Rows, board.Cols, board.Rows*board.Cols
	g.work = 0
	g.reserve(g.rows * g.cols)
	g.walls, g.ranking = g.walls[:0], g.ranking[:0]
	g.rooms = append(g.rooms[:0], room{int32(g.rows * g.cols), snake.At(g.rows, g.cols), 1, int32(g.cols)})

	border := ^g.walls.add()
	for row := 0; row <= g.rows+1; row++ {
		first := snake.At(row, 0)
		labels, rings, open := g.labels[first:][:g.cols+2], g.rings[first:][:g.cols+2], g.open[first:][:g.cols+2]
		for col := range labels {
			labels[col] = 0
		}
		for col := range rings {
			rings[col] = 0
		}
		for col := range open {
			open[col] = 1
		}
	}
	for row := 1; row <= g.rows; row++ {
		g.fence(snake.At(row, 1), west, border)
		g.fence(snake.At(row, g.cols), east, border)
	}
	for col := 1; col <= g.cols; col++ {
		g.fence(snake.At(1, col), north, border)
		g.fence(snake.At(g.rows, col), south, border)
	}
	for _, c := range board.Blocked {
		if g.empty(c) {
			g.take(c)
		}
	}
}

// reserve makes the buffers large enough that no move need allocate. A search can
// at most find every cell; the lists would grow if a game were to outrun them.
func (g *grid) reserve(cells int) {
	if cells+len(steps) <= cap(g.searches[0].cells) {
		return
	}
	const cellsPerRoom = 4        // a contest board ends up with a room for every 14 cells or so
	cells += cells/2 + len(steps) // The next board may well be larger.
	for i := range g.searches {
		g.searches[i].cells = make([]snake.Cell, 0, cells)
	}
	g.rooms = make([]room, 0, cells/cellsPerRoom)
	g.ranking = make(ranking, 0, cells/cellsPerRoom)
	g.walls = make(walls, 0, cells/cellsPerRoom)
}

// fence puts the border along one side of c, corners included.
func (g *grid) fence(c snake.Cell, side int, border label) {
	for i := side - 1; i <= side+1; i++ {
		bit := i & 7
		g.labels[c+ringSteps[bit]], g.open[c+ringSteps[bit]] = border, 0
		g.rings[c] |= 1 << bit
	}
}

func (g *grid) empty(c snake.Cell) bool { return g.labels[c] >= 0 }

// wallOf returns the root of a taken cell's wall.
func (g *grid) wallOf(c snake.Cell) label { return g.walls.root(^g.labels[c]) }

// roomSize returns the size of an empty cell's room.
func (g *grid) roomSize(c snake.Cell) int { return int(g.rooms[g.labels[c]].size) }

// freeShare returns the share of the board that is empty.
func (g *grid) freeShare() float64 { return float64(g.free) / float64(g.rows*g.cols) }

// cellsIn returns how many cells make a share of the board.
func (g *grid) cellsIn(share float64) int { return int(share * float64(g.rows*g.cols)) }

// doorway is a way into a room. The zero value leads nowhere, to a room of no cells.
type doorway struct {
	cell snake.Cell
	room label
	size int
}

// roomBeside returns the way from c into the largest room that shares a side with it.
func (g *grid) roomBeside(c snake.Cell) (best doorway) {
	for _, step := range steps {
		if n := c + step; g.empty(n) && g.roomSize(n) > best.size {
			best = doorway{n, g.labels[n], g.roomSize(n)}
		}
	}
	return best
}

// queue returns a list that can hold every cell and four more, reusing old if that can.
func (g *grid) queue(old []snake.Cell) []snake.Cell {
	if cap(old) >= g.rows*g.cols+len(steps) {
		return old[:0]
	}
	return make([]snake.Cell, 0, cap(g.searches[0].cells))
}

// zero clears the board's part of an array that is indexed by cell.
func (g *grid) zero(values *[snake.GridSize]int32) {
	for row := 0; row <= g.rows+1; row++ {
		line := values[snake.At(row, 0):][:g.cols+2]
		for col := range line {
			line[col] = 0
		}
	}
}

// enclosed reports whether all four sides of c are taken.
func (g *grid) enclosed(c snake.Cell) bool { return g.rings[c]&ringSides == ringSides }

// facesOneRoom reports whether the empty sides of c all belong to one room.
func (g *grid) facesOneRoom(c snake.Cell) bool {
	// Each bit must be alike in all the rooms' labels: set in all if it is set in any.
	inAny, inAll := label(0), ^label(0)
	see := func(l label) { inAny, inAll = inAny|l&^l.wallMask(), inAll&(l|l.wallMask()) }
	see(g.labels[c+snake.Up])
	see(g.labels[c+snake.Left])
	see(g.labels[c+snake.Right])
	see(g.labels[c+snake.Down])
	return inAny == inAll
}

// take fills an empty cell, joins the walls that it touches, and splits its room
// if it touches one wall on separate sides, since that closes a loop.
func (g *grid) take(c snake.Cell) {
	old := g.labels[c]
	g.rooms[old].size--
	g.free--
	g.open[c] = 0
	g.tellNeighbours(c)
	a := &arcsOf[g.rings[c]]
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

// tellNeighbours sets c's bit in the ring of each of its neighbours.
func (g *grid) tellNeighbours(c snake.Cell) {
	const above, beside, below = 0, snake.Stride, 2 * snake.Stride
	near := (*[below + 3]ring)(g.rings[c+snake.Up+snake.Left:])
	near[above] |= 1 << southEast
	near[above+1] |= 1 << south
	near[above+2] |= 1 << southWest
	near[beside] |= 1 << east
	near[beside+2] |= 1 << west
	near[below] |= 1 << northEast
	near[below+1] |= 1 << north
	near[below+2] |= 1 << northWest
}
