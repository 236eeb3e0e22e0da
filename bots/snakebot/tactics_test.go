package snakebot

import (
	"testing"

	"bottune/engine/snake"
)

// The test board is a pocket on the left and a hall on the right, joined by a door:
//
//	. . # . . . . . .
//	. . . . . . . . .   doorRow
//	. . # . . . . . .
const (
	hallSide = 60
	wallCol  = 9
	doorRow  = 30
)

// pocketAndHall returns a bot on the test board, with a door of some width and the core in the hall.
func pocketAndHall(doorWidth int) *Bot {
	board := snake.Board{Rows: hallSide, Cols: wallCol + hallSide}
	for row := 1; row <= hallSide; row++ {
		if row < doorRow || row >= doorRow+doorWidth {
			board.Blocked = append(board.Blocked, snake.At(row, wallCol))
		}
	}
	b := New()
	b.Reset(board, initial())
	b.depths.measure(snake.At(doorRow, board.Cols))
	return b
}

func (b *Bot) put(side *ends, c snake.Cell) {
	side.follow(snake.Move{Kind: snake.Start, To: c})
	b.grid.take(c)
}

func TestAnEndFleesOnlyWhenChefThreatensItsWayOut(t *testing.T) {
	for _, test := range []struct {
		name      string
		end, chef snake.Cell
		want      task
	}{
		{"Chef outside the door", snake.At(doorRow+1, 4), snake.At(doorRow-5, wallCol+3), task{aim: flee, wayOut: right}},
		{"Chef deep in the pocket", snake.At(doorRow, 6), snake.At(doorRow-18, 4), task{aim: fill}},
		{"Chef across the hall", snake.At(doorRow, 30), snake.At(doorRow+15, 30), task{aim: fill}},
	} {
		b := pocketAndHall(2)
		b.weights.EscapeCells, b.weights.EscapeHome = 900, 10
		b.put(&b.ours, test.end)
		b.put(&b.chef, test.chef)
		if got := b.heedChef(task{aim: fill}); got != test.want {
			t.Errorf("%s: task %+v, want %+v", test.name, got, test.want)
		}
	}
}

func TestOnlyAPocketBehindANarrowDoorIsGivenUp(t *testing.T) {
	const half, most = 10_000, 2000
	end, hall := snake.At(2, 4), snake.At(doorRow, wallCol+hallSide/2)
	for doorWidth, want := range map[int]bool{1: true, 2: true, 25: false} {
		b := pocketAndHall(doorWidth)
		b.put(&b.ours, end)
		b.necks.trace(&b.depths, end, b.grid.labels[hall], half, most)
		if mouth, risky := b.necks.mouth(onePoint); risky {
			b.necks.giveUp(mouth)
		}
		if b.necks.shunned[end] != want || b.necks.shunned[hall] {
			t.Errorf("door of %d: the end is shunned: %v, the hall: %v", doorWidth, b.necks.shunned[end], b.necks.shunned[hall])
		}
	}
}

func TestALoneEndPutsItsCoreInTheOpenAtTheGivenReach(t *testing.T) {
	b := pocketAndHall(1)
	b.weights.CoreReach = 0.7
	door := b.grid.roomBeside(snake.At(2, 4))
	core, want := b.distantCore(door), 44 // 0.7 times the square root of 4,081
	if depth := plainDepths(&b.grid, door.cell)[core]; depth != want || b.grid.rings[core] != 0 {
		t.Errorf("the core is at %v, %d steps away, want %d", core, depth, want)
	}
}

func TestANewSnakeOfChefsEndsTheCalm(t *testing.T) {
	b := pocketAndHall(2)
	b.weights.EscapeRadius, b.weights.EscapeCells, b.weights.EscapeHome = 50, 900, 10
	b.put(&b.ours, snake.At(doorRow+1, 4))
	b.put(&b.chef, snake.At(doorRow, 45))
	if got := b.heedChef(task{aim: fill}); got.aim != fill || b.escape.calmUntil[0] <= calmMoves {
		t.Fatalf("with Chef far away: task %+v, calm for %d moves", got, b.escape.calmUntil[0])
	}
	b.Observe(snake.Move{Kind: snake.Start, To: snake.At(doorRow-5, wallCol+3)})
	if got := b.heedChef(task{aim: fill}); got.aim != flee {
		t.Errorf("with Chef at the door: task %+v", got)
	}
}
