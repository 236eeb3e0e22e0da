package snakebot

import (
	"math/rand/v2"
	"slices"
	"testing"

	"bottune/engine/snake"
)

func TestTryTakingMatchesAFloodFill(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 0))
	g, splits, shutIns := new(grid), 0, 0
	for range 3000 {
		board := clutteredBoard(random, 9)
		empty := emptyCells(board)
		if len(empty) == 0 || len(board.Blocked) == 0 {
			continue
		}
		g.reset(board)
		c, other := empty[random.IntN(len(empty))], board.Blocked[0]
		room := slices.DeleteFunc(slices.Clone(empty), func(e snake.Cell) bool { return e == c || g.labels[e] != g.labels[c] })
		wasBeside := g.touches(other, g.labels[c])
		got := g.tryTaking(c, other, 1000)
		checkRooms(t, g, empty)

		// Whichever part outlasts the race is the rest.
		parts := floodFill(room)
		explains := func(rest []snake.Cell) bool {
			beside := slices.ContainsFunc(steps[:], func(step snake.Cell) bool { return slices.Contains(rest, other+step) })
			return got == cut{cells: len(room) - len(rest), shutsIn: wasBeside && !beside}
		}
		if len(parts) == 0 {
			parts = append(parts, nil)
		}
		// With three gaps or more, searches may meet, and then the answer is only a bound.
		if arcsOf[g.rings[c]].count <= max(2, len(parts)) && !slices.ContainsFunc(parts, explains) {
			t.Fatalf("%v: taking %v gives %+v, but the parts are %v", board, c, got, parts)
		}
		splits, shutIns = splits+oneIf(got.cells > 0), shutIns+oneIf(got.shutsIn)
	}
	if splits < 50 || shutIns < 50 {
		t.Errorf("only %d splits and %d shut-in ends were tried", splits, shutIns)
	}
}
