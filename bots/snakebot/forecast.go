package snakebot

import "bottune/engine/snake"

// forecast finds where a room should stay connected longest. It lets an imaginary
// Chef loose in the room, and credits each cell with the size of the part it ends up in.
type forecast struct {
	grid   *grid
	random uint64
	worth  [snake.GridSize]int32
	open   [snake.GridSize]uint8 // 1 for a cell that is empty in the future being played; all 0 otherwise
	part   []snake.Cell
}

const (
	// breakUp is the share of a contest board that is still empty when it falls into rooms.
	breakUp = 0.42
	// chefPatience is how many moves Chef makes, on average, before it restarts of its own accord.
	chefPatience = 100
)

func (f *forecast) reset(g *grid) {
	f.grid, f.random, f.part = g, 0, g.queue(f.part)
	g.zero(&f.worth)
}

// below returns a number in 0..n-1 from a linear congruential generator (Knuth's MMIX).
func (f *forecast) below(n int) int {
	f.random = f.random*6364136223846793005 + 1442695040888963407
	return int(f.random >> 32 * uint64(n) >> 32)
}

// update halves the worth of a room's cells, and adds that of some new futures. Each
// runs until the board has broken up, and then for horizon of the room.
func (f *forecast) update(room []snake.Cell, futures int, horizon float64) {
	const mostFilled = 0.3 // beyond this, a future is all crumbs
	share := horizon
	if early := f.grid.freeShare() - breakUp; early > 0 {
		share += early
	}
	moves := lesser(int(share*float64(len(room))), int(mostFilled*float64(len(room))))
	for _, c := range room {
		f.worth[c] /= 2
	}
	for i := 0; i < futures; i++ {
		for _, c := range room {
			f.open[c] = 1
		}
		for left := moves; left > 0; {
			left -= f.playSnake(room[f.below(len(room))])
		}
		for _, c := range room {
			if f.open[c] != 0 {
				f.credit(c)
			}
		}
	}
}

// playSnake grows a snake as Chef would, and returns its length.
func (f *forecast) playSnake(start snake.Cell) (length int) {
	if f.open[start] == 0 {
		return 0
	}
	f.open[start] = 0
	tips := [2]snake.Cell{start, start}
	for length = 1; f.below(chefPatience) > 0; length++ {
		var options [2*len(steps) + 1]int // the tip times len(steps), plus the move
		count := 0
		for option := 0; option < 2*len(steps); option++ {
			options[count] = option
			count += int(f.open[tips[option/len(steps)]+steps[option%len(steps)]])
		}
		if count == 0 {
			break
		}
		option := options[f.below(count)]
		tip := &tips[option/len(steps)]
		*tip += steps[option%len(steps)]
		f.open[*tip] = 0
	}
	return length
}

// credit closes the open part that holds start, and adds its size to the worth of its cells.
func (f *forecast) credit(start snake.Cell) {
	part, found := f.part[:cap(f.part)], 0
	visit := func(c snake.Cell) {
		part[found] = c
		found += int(f.open[c])
		f.open[c] = 0
	}
	visit(start)
	for next := 0; next < found; next++ {
		c := part[next]
		visit(c + snake.Up)
		visit(c + snake.Left)
		visit(c + snake.Right)
		visit(c + snake.Down)
	}
	for _, c := range part[:found] {
		f.worth[c] += int32(found)
	}
}
