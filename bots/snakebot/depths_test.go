package snakebot

import (
	"math/rand/v2"
	"testing"

	"bottune/engine/snake"
)

// plainDepths returns the walking distance from core of every cell that it can reach.
func plainDepths(g *grid, core snake.Cell) map[snake.Cell]int {
	depth := map[snake.Cell]int{core: 0}
	for queue := []snake.Cell{core}; len(queue) > 0; queue = queue[1:] {
		for _, step := range steps {
			c := queue[0] + step
			if _, seen := depth[c]; !seen && g.empty(c) {
				depth[c] = depth[queue[0]] + 1
				queue = append(queue, c)
			}
		}
	}
	return depth
}

func TestRepairedDepthsMatchAPlainSearch(t *testing.T) {
	random := rand.New(rand.NewPCG(6, 0))
	g, d := new(grid), new(depths)
	for range 150 {
		board := clutteredBoard(random, 16)
		empty := emptyCells(board)
		if len(empty) == 0 {
			continue
		}
		random.Shuffle(len(empty), func(i, j int) { empty[i], empty[j] = empty[j], empty[i] })
		g.reset(board)
		d.reset(g)
		core := empty[0]
		d.measure(core)
		for _, taken := range empty[1:] {
			g.take(taken)
			d.repair(taken, mostOrphans)
			for c, want := range plainDepths(g, core) {
				if d.at(c) != want {
					t.Fatalf("%v: after %v, the depth of %v is %d, want %d", board, taken, c, d.at(c), want)
				}
			}
		}
	}
}

func TestARepairOverItsLimitChangesNothing(t *testing.T) {
	const side = 30
	g, d := new(grid), new(depths)
	g.reset(snake.Board{Rows: 2, Cols: side})
	d.reset(g)
	d.measure(snake.At(1, 1))
	g.take(snake.At(1, 2)) // The rest of the top row is now two steps deeper.
	last := snake.At(1, side)
	if d.repair(snake.At(1, 2), side/2); d.at(last) != side-1 || d.at(snake.At(1, 3)) != 2 {
		t.Errorf("depths %d and %d after a repair that was too large", d.at(snake.At(1, 3)), d.at(last))
	}
	if d.repair(snake.At(1, 2), side); d.at(last) != side+1 {
		t.Errorf("depth %d after a full repair", d.at(last))
	}
}
