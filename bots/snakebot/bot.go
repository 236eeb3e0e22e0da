// Package snakebot plays SNAKGAME. It fills the board from the bottom with one
// long snake, choosing each step by a weighted evaluation, and knows at all times
// how large each room of empty cells is.
package snakebot

import "bottune/engine/snake"

// Bot plays one game at a time. It holds several megabytes, so keep one for each
// goroutine and Reset it.
type Bot struct {
	weights Weights
	terms   terms
	grid    grid

	ours, chef ends
	turn       int // which of our ends moves next, unless the other must flee
}

// New returns a Bot that is ready for Reset.
func New() *Bot { return new(Bot) }

// Reset starts a game on a board that passes its Check.
func (b *Bot) Reset(board snake.Board, w Weights) {
	b.weights = w
	b.terms.set(w)
	b.grid.reset(board)
	b.ours, b.chef, b.turn = unborn, unborn, 0
}

// Move chooses the bot's next move, and takes it as played.
func (b *Bot) Move() snake.Move {
	m := b.choose()
	if m.Kind != snake.Exit {
		b.ours.follow(m)
		b.grid.take(m.To)
	}
	return m
}

// Observe tells the bot of Chef's move, which must be legal.
func (b *Bot) Observe(m snake.Move) {
	if m.Kind == snake.Start || m.Kind == snake.Extend {
		b.chef.follow(m)
		b.grid.take(m.To)
	}
}

func (b *Bot) choose() snake.Move {
	if b.ours.started() {
		if end, ok := b.chooseEnd(); ok {
			b.turn = 1 - end
			return snake.Move{Kind: snake.Extend, From: b.ours[end].cell, To: b.bestStep(end)}
		}
	}
	if start := b.chooseStart(); start != nowhere {
		return snake.Move{Kind: snake.Start, To: start}
	}
	return snake.Move{Kind: snake.Exit}
}

// chooseEnd moves head and tail in turn, unless Chef is close: then the nearer
// one runs. It reports false when neither can move.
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
	wish := snake.At(alongSide(b.weights.StartRow, g.rows), alongSide(b.weights.StartCol, g.cols))
	for c := wish; c < bottom; c++ {
		if c.Col() <= g.cols && g.labels[c] == g.labels[bottom] {
			return c
		}
	}
	return bottom
}

// alongSide maps 0..1 to 1..length.
func alongSide(share float64, length int) int {
	return 1 + lesser(greater(int(share*float64(length)), 0), length-1)
}
