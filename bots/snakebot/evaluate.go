package snakebot

import (
	"math"
	"math/bits"

	"bottune/engine/snake"
)

// points is a score in fixed point, so that every machine adds them up alike.
type points int64

const onePoint = 1 << 16

func toPoints(weight float64) points { return points(math.Round(weight * onePoint)) }

// steps lists an end's moves. Of two that score the same, the earlier is played.
var steps = [4]snake.Cell{snake.Down, snake.Left, snake.Right, snake.Up}

// terms holds the factors among the weights, as points.
type terms struct {
	direction   [len(steps)]points
	smoothness  [rings]points
	smallerRoom points
	otherEnd    points
	chef        points
}

func (t *terms) set(w Weights) {
	t.direction = [...]points{toPoints(w.Down), 0, 0, -toPoints(w.Up)}
	for r := range t.smoothness {
		sides := points(bits.OnesCount8(uint8(r) & ringSides))
		corners := points(bits.OnesCount8(uint8(r) &^ ringSides))
		t.smoothness[r] = sides*toPoints(w.TakenSide) + corners*toPoints(w.TakenCorner)
	}
	t.smallerRoom = toPoints(w.SmallerRoom)
	t.otherEnd = toPoints(w.OtherEnd)
	t.chef = toPoints(w.Chef)
}

// bestStep returns the best cell for an end that can move.
func (b *Bot) bestStep(end int) snake.Cell {
	from, otherEnd := b.ours[end], b.ours[1-end]
	largest := 0
	for _, step := range steps {
		if b.grid.empty(from + step) {
			largest = greater(largest, b.grid.roomSize(from+step))
		}
	}
	best, bestScore := nowhere, points(math.MinInt64)
	for i, step := range steps {
		to := from + step
		if !b.grid.empty(to) {
			continue
		}
		score := b.terms.direction[i] + b.terms.smoothness[b.grid.ring(to)] -
			b.smallerRoom(to, largest) - b.nearOtherEnd(to, otherEnd) - b.nearChef(to)
		if score > bestScore {
			best, bestScore = to, score
		}
	}
	return best
}

// smallerRoom charges for the share of the largest room in reach that c's room lacks.
func (b *Bot) smallerRoom(c snake.Cell, largest int) points {
	lacking := largest - b.grid.roomSize(c)
	if lacking == 0 {
		return 0
	}
	return b.terms.smallerRoom * points(lacking) / points(largest)
}

func (b *Bot) nearOtherEnd(c, otherEnd snake.Cell) points {
	return b.terms.otherEnd * within(b.weights.OtherEndRadius, c, otherEnd)
}

func (b *Bot) nearChef(c snake.Cell) points {
	if b.chef[0] == nowhere {
		return 0
	}
	radius := b.weights.ChefRadius
	return b.terms.chef * (within(radius, c, b.chef[0]) + within(radius, c, b.chef[1]))
}

// chefDistance returns the distance from c to the nearer of Chef's ends.
func (b *Bot) chefDistance(c snake.Cell) int {
	if b.chef[0] == nowhere {
		return math.MaxInt32
	}
	return lesser(distance(c, b.chef[0]), distance(c, b.chef[1]))
}

// within returns how many steps c lies inside a radius of centre.
func within(radius int, c, centre snake.Cell) points {
	return points(greater(0, radius-distance(c, centre)))
}

func distance(a, b snake.Cell) int {
	rows, cols := a.Row()-b.Row(), a.Col()-b.Col()
	return greater(rows, -rows) + greater(cols, -cols)
}

// Go 1.18 has no min or max.

func lesser(a, b int) int {
	if a < b {
		return a
	}
	return b
}

func greater(a, b int) int {
	if a > b {
		return a
	}
	return b
}
