// Package snakebot plays SNAKGAME. One end of its snake fills the cells farthest from
// a core, while the other waits as a spare in case Chef cuts the first one off.
// Each step is chosen by a weighted evaluation, and the bot knows at all times how
// large each room of empty cells is.
//
// Start at Bot.Move, then read plan.go and roles.go for which end moves, necks.go and
// escape.go for when it turns back, and evaluate.go for where it goes. decoy.go opens
// the game, and grid.go tracks the rooms. Each flood waits for a number of moves in
// proportion to the cells that it visits, so a move costs no more on a large board. Chef's
// moves are random, so the hot loops avoid branches that depend on them.
//
// To add a term, declare its weight with an off value, and call a function from bestMove
// that adds to the four scores.
package snakebot

import (
	"math/bits"

	"bottune/engine/snake"
)

// Bot plays one game at a time. It holds several megabytes, so keep one for each
// goroutine and Reset it.
type Bot struct {
	weights Weights
	terms   terms
	grid    grid

	ours, chef ends
	turn       int    // the end that did not make the last move
	heading    [2]int // each end's last move
	moves      int    // how many we have made

	plan     plan
	depths   depths
	necks    necks
	exposure exposure
	escape   escape
	decoy    decoy
}

// New returns a Bot that is ready for Reset.
func New() *Bot { return new(Bot) }

// Reset starts a game on a board that passes its Check.
func (b *Bot) Reset(board snake.Board, w Weights) {
	b.weights = w
	b.terms.set(w)
	b.grid.reset(board)
	b.ours, b.chef, b.turn = unborn, unborn, 0
	b.heading, b.moves, b.plan = [2]int{}, 0, plan{}
	b.escape.reset(&b.grid)
	b.decoy.reset(&b.grid)
	if b.hasCore() {
		b.depths.reset(&b.grid)
		b.necks.reset(&b.grid)
		b.exposure.reset(&b.grid)
	}
}

// Move chooses the bot's next move, and takes it as played.
func (b *Bot) Move() snake.Move {
	m := b.choose()
	if m.Kind != snake.Exit {
		b.ours.follow(m)
		b.grid.take(m.To)
		b.moves++
	}
	if m.Kind == snake.Extend && b.hasCore() && len(b.decoy.route) == 0 { // A route has no use for depths.
		b.depths.repair(m.To, b.weights.Repair)
	}
	return m
}

// Work returns how many cells the bot's searches have visited since Reset. It stands for the time
// that its weights cost, but is the same on every machine.
func (b *Bot) Work() int { return b.grid.work }

func (b *Bot) hasCore() bool { return b.weights.Outward > 0 }

// Observe tells the bot of Chef's move, which must be legal.
func (b *Bot) Observe(m snake.Move) {
	if m.Kind == snake.Start || m.Kind == snake.Extend {
		b.chef.follow(m)
		b.grid.take(m.To)
	}
	if m.Kind == snake.Start && b.weights.EscapeCalm > 0 {
		b.escape.calmUntil = [2]int{} // It was earned by the distance of Chef's last snake.
	}
}

func (b *Bot) choose() snake.Move {
	if b.ours.started() {
		if t, ok := b.chooseTask(); ok {
			end, move := b.carryOut(t)
			b.turn, b.heading[end] = 1-end, move
			from := b.ours[end].cell
			return snake.Move{Kind: snake.Extend, From: from, To: from + steps[move]}
		}
	}
	b.plan = plan{}
	if start := b.chooseStart(); start != nowhere {
		return snake.Move{Kind: snake.Start, To: start}
	}
	return snake.Move{Kind: snake.Exit}
}

// task says which end moves, and to what purpose.
type task struct {
	end    int
	aim    aim
	wayOut int // the move that a fleeing end should make
}

type aim int

const (
	fill   aim = iota // go deeper
	goHome            // go toward the core
	flee              // get away from Chef
)

// chooseTask reports false when neither end can move.
func (b *Bot) chooseTask() (t task, ok bool) {
	if b.hasCore() {
		t, ok = b.followPlan()
	} else {
		t.end, ok = b.chooseEnd()
	}
	if ok && b.weights.Escape > 0 {
		t = b.heedChef(t)
	}
	return t, ok
}

// carryOut returns the task's best move. If even that would shut the other end in,
// the other end gets out first.
func (b *Bot) carryOut(t task) (end, move int) {
	if move, ok := b.followDecoy(t); ok {
		return t.end, move
	}
	move, shutsIn := b.bestMove(t)
	if shutsIn && t.aim != flee {
		if otherMove, shutsIn := b.bestMove(task{end: 1 - t.end, aim: goHome}); !shutsIn {
			return 1 - t.end, otherMove
		}
	}
	return t.end, move
}

// chooseEnd, for a bot without a core, moves head and tail in turn, unless Chef is close:
// then the nearer one runs. It reports false when neither can move.
func (b *Bot) chooseEnd() (end int, ok bool) {
	due, other := b.turn, 1-b.turn
	if b.grid.enclosed(b.ours[due].cell) {
		return other, !b.grid.enclosed(b.ours[other].cell)
	}
	if b.grid.enclosed(b.ours[other].cell) {
		return due, true
	}
	if d := b.chef.distance(b.ours[other]); d < b.weights.FleeRadius && d < b.chef.distance(b.ours[due]) {
		return other, true
	}
	return due, true
}

// chooseStart returns a cell of the largest room, or nowhere on a full board. The
// first snake starts as near as it can to where the weights say, and later ones
// at the bottom of their room.
func (b *Bot) chooseStart() snake.Cell {
	g := &b.grid
	bottom := g.largestRoom()
	if bottom == nowhere || b.ours.started() {
		return bottom
	}
	row, mostTaken := alongSide(b.weights.StartRow, g.rows), len(ringSteps)
	if b.hasCore() {
		// From the edge, the working end reaches the far side without cutting the board
		// in two. It needs elbow room to part from the spare.
		const alongEdge = 3
		row, mostTaken = g.rows, alongEdge
	}
	for c := snake.At(row, alongSide(b.weights.StartCol, g.cols)); c < bottom; c++ {
		if c.Col() <= g.cols && g.labels[c] == g.labels[bottom] && bits.OnesCount8(uint8(g.rings[c])) <= mostTaken {
			return c
		}
	}
	return bottom
}

// alongSide maps 0..1 to 1..length.
func alongSide(share float64, length int) int {
	return 1 + lesser(greater(int(share*float64(length)), 0), length-1)
}
