package snakebot

import (
	"math"
	"math/bits"

	"bottune/engine/snake"
)

// points is a score in fixed point, so that every machine adds them up alike.
type points int64

const (
	onePoint          = 1 << 16
	impossible points = -1 << 60 // no sum of terms makes up for it
)

func toPoints(weight float64) points { return points(math.Round(weight * onePoint)) }

// An end's four moves. Of two that score the same, the earlier is played.
const (
	down = iota
	left
	right
	up
)

var steps = [4]snake.Cell{down: snake.Down, left: snake.Left, right: snake.Right, up: snake.Up}

// scores holds a score for each move of an end. Every term scores all four, the
// impossible ones too, as that is quicker than asking which they are.
type scores [len(steps)]points

// best returns the move with the highest score.
func (s *scores) best() int {
	first, second := down+oneIf(s[left] > s[down]), right+oneIf(s[up] > s[right])
	return first + (second-first)*oneIf(s[second] > s[first])
}

// terms holds the factors among the weights, as points.
type terms struct {
	direction   [ringCount]scores // by the ring round the end
	smoothness  [ringCount]points // by the ring round the new cell
	smallerRoom points
	otherEnd    repulsion
	chef        repulsion

	straight, cutOff, guard, escape, outward, homeward points
}

// repulsion is a penalty for each step that a cell lies within a radius of another.
type repulsion struct {
	penalty points
	radius  int
}

func (t *terms) set(w Weights) {
	preference := scores{down: toPoints(w.Down), up: -toPoints(w.Up)}
	if w.Outward > 0 {
		preference = scores{} // Depth gives the direction.
	}
	side, corner := toPoints(w.TakenSide), toPoints(w.TakenCorner)
	for r := 0; r < ringCount; r++ {
		t.direction[r] = preference
		for move, bit := range [...]int{down: south, left: west, right: east, up: north} {
			if ring(r).taken(bit) {
				t.direction[r][move] = impossible
			}
		}
		sides, corners := bits.OnesCount(uint(r&ringSides)), bits.OnesCount(uint(r&^ringSides))
		t.smoothness[r] = points(sides)*side + points(corners)*corner
		if arcsOf[r].count > 1 {
			t.smoothness[r] -= toPoints(w.Bridge)
		}
	}
	t.smallerRoom = toPoints(w.SmallerRoom)
	t.otherEnd = repulsion{toPoints(w.OtherEnd), w.OtherEndRadius}
	t.chef = repulsion{toPoints(w.Chef), w.ChefRadius}
	t.straight, t.cutOff, t.guard = toPoints(w.Straight), toPoints(w.CutOff), toPoints(w.Guard)
	t.escape, t.outward, t.homeward = toPoints(w.Escape), toPoints(w.Outward), toPoints(w.Homeward)
}

// bestMove returns the best move of an end that has one, and whether it shuts the
// other end in.
func (b *Bot) bestMove(t task) (move int, shutsIn bool) {
	from := b.ours[t.end]
	s := b.terms.direction[b.grid.rings[from.cell]]
	s[b.heading[t.end]] += b.terms.straight
	b.smooth(&s, from.cell)
	b.preferLargerRoom(&s, from.cell)
	b.terms.otherEnd.repel(&s, from, b.ours[1-t.end])
	if b.hasCore() {
		b.followDepth(&s, from.cell, t.aim)
	}
	if t.aim == flee {
		s[t.wayOut] += b.terms.escape
	} else {
		b.terms.chef.repel(&s, from, b.chef[0])
		b.terms.chef.repel(&s, from, b.chef[1])
	}
	if b.terms.cutOff == 0 && b.terms.guard == 0 {
		return s.best(), false
	}
	return b.chargeCuts(&s, t.end)
}

// followDepth draws a filling end away from the core, though not into a pocket that
// it has given up, and a homebound end toward it.
func (b *Bot) followDepth(s *scores, from snake.Cell, purpose aim) {
	slope, shunning := b.terms.outward, b.terms.outward*points(2*b.weights.DepthCap)
	if purpose == goHome {
		slope, shunning = -b.terms.homeward, 0
	}
	lowest := b.depths.beside(from)
	for move, step := range steps {
		s[move] += slope * points(lesser(b.depths.at(from+step)-lowest, b.weights.DepthCap))
		s[move] -= shunning * points(oneIf(b.necks.shunned[from+step]))
	}
}

// chargeCuts charges moves for what they cut off, and returns the best. That takes a
// search, so it looks only at the move in the lead, until one stays there.
func (b *Bot) chargeCuts(s *scores, end int) (move int, shutsIn bool) {
	const (
		mostCharged = 40  // cells
		nearOther   = 40  // within this distance of the other end...
		guardReach  = 400 // ...a cut is followed for this many cells
	)
	from, other := b.ours[end], b.ours[1-end]
	reach := mostCharged
	if from.distance(other) < nearOther {
		reach = guardReach
	}
	var charged, shuts [len(steps)]bool
	for move = s.best(); !charged[move]; move = s.best() {
		cut := b.grid.tryTaking(from.cell+steps[move], other.cell, reach)
		charged[move], shuts[move] = true, cut.shutsIn && b.terms.guard > 0
		s[move] -= b.terms.cutOff*points(lesser(cut.cells, mostCharged)) + b.terms.guard*points(oneIf(cut.shutsIn))
	}
	return move, shuts[move]
}

// smooth rewards a cell for its taken neighbours.
func (b *Bot) smooth(s *scores, from snake.Cell) {
	bonus, around := &b.terms.smoothness, &b.grid.rings
	s[down] += bonus[around[from+snake.Down]]
	s[left] += bonus[around[from+snake.Left]]
	s[right] += bonus[around[from+snake.Right]]
	s[up] += bonus[around[from+snake.Up]]
}

// preferLargerRoom charges a move for the share of the largest room in reach that
// its own room lacks.
func (b *Bot) preferLargerRoom(s *scores, from snake.Cell) {
	if b.grid.facesOneRoom(from) {
		return
	}
	var sizes [len(steps)]int
	largest := 0
	for move, step := range steps {
		if b.grid.empty(from + step) {
			sizes[move] = b.grid.roomSize(from + step)
		}
		largest = greater(largest, sizes[move])
	}
	for move, size := range sizes {
		s[move] -= b.terms.smallerRoom * points(largest-size) / points(largest)
	}
}

// repel charges each move from an end for its nearness to centre.
func (r repulsion) repel(s *scores, from, centre place) {
	if from.distance(centre) <= r.radius {
		r.charge(s, from.row-centre.row, from.col-centre.col)
	}
}

func (r repulsion) charge(s *scores, rows, cols int) {
	at := func(rows, cols int) points {
		return r.penalty * points(greater(0, r.radius-absolute(rows)-absolute(cols)))
	}
	s[down] -= at(rows+1, cols)
	s[left] -= at(rows, cols-1)
	s[right] -= at(rows, cols+1)
	s[up] -= at(rows-1, cols)
}
