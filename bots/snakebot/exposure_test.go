package snakebot

import (
	"math/rand/v2"
	"slices"
	"testing"

	"bottune/engine/snake"
)

// plainExposure follows the definition, with maps.
func plainExposure(g *grid, door doorway, half int) (risk points) {
	depth := plainDepths(g, door.cell)
	nearerThan := func(level int) (cells int) {
		for _, d := range depth {
			cells += oneIf(d < level)
		}
		return cells
	}
	last := 0
	for nearerThan(last+1) < min(int(5.0/3*float64(half)), door.size/2) {
		last++
	}
	leads := map[snake.Cell]bool{}
	for level := last; level >= 2; level-- {
		width := 0
		for c, d := range depth {
			leadsOn := func(step snake.Cell) bool { return leads[c+step] && depth[c+step] == level+1 }
			if d == level && (level == last || slices.ContainsFunc(steps[:], leadsOn)) {
				leads[c] = true
				width++
			}
		}
		if level < last {
			risk += points(onePoint*25/(25+width*width)) * points(half) / points(half+nearerThan(level))
		}
	}
	return risk
}

func TestExposureMatchesAPlainVersion(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 0))
	g, e, exposed := new(grid), new(exposure), 0
	for range 200 {
		board := clutteredBoard(random, 30)
		empty := emptyCells(board)
		if len(empty) == 0 {
			continue
		}
		g.reset(board)
		e.reset(g)
		c, half := empty[random.IntN(len(empty))], 1+random.IntN(300)
		door, labels := doorway{c, g.labels[c], g.roomSize(c)}, slices.Clone(g.labels[:snake.At(board.Rows+2, 0)])
		got, want := e.of(door, half), plainExposure(g, door, half)
		if got != want {
			t.Fatalf("%+v from %v with half %d: exposure %d, want %d", board, c, half, got, want)
		}
		if !slices.Equal(labels, g.labels[:len(labels)]) {
			t.Fatalf("%+v from %v: the flood left its marks", board, c)
		}
		exposed += oneIf(got > 0)
	}
	if exposed < 100 {
		t.Errorf("only %d ends had any exposure", exposed)
	}
}
