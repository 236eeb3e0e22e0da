package snakebot

import (
	"testing"

	"bottune/engine/snake"
)

// drawn returns a bot on a board whose empty cells are the given rectangles: top, left, bottom, right.
func drawn(rows, cols int, open ...[4]int) *Bot {
	board := snake.Board{Rows: rows, Cols: cols}
	for row := 1; row <= rows; row++ {
		for col := 1; col <= cols; col++ {
			blocked := true
			for _, r := range open {
				blocked = blocked && (row < r[0] || col < r[1] || row > r[2] || col > r[3])
			}
			if blocked {
				board.Blocked = append(board.Blocked, snake.At(row, col))
			}
		}
	}
	b, w := New(), initial()
	w.ExposurePocket = 0.04
	b.Reset(board, w)
	return b
}

func (b *Bot) doorsAt(head, tail snake.Cell) [2]doorway {
	return [2]doorway{b.grid.roomBeside(head), b.grid.roomBeside(tail)}
}

func TestTheEndBehindANeckRelievesTheOneInTheOpen(t *testing.T) {
	pocket, neck, hall := [4]int{20, 1, 29, 10}, [4]int{25, 11, 26, 25}, [4]int{1, 26, 50, 100}
	inPocket, inHall := snake.At(25, 5), snake.At(25, 70)
	for _, test := range []struct {
		name          string
		worker, spare snake.Cell
		relief        float64
		swapped       bool
	}{
		{"the spare behind the neck", inHall, inPocket, 0.8, true},
		{"the worker behind the neck", inPocket, inHall, 0.8, false},
		{"both in the open", inHall, snake.At(25, 50), 0.8, false},
		{"relief off", inHall, inPocket, 0, false},
	} {
		b := drawn(100, 100, pocket, neck, hall)
		b.weights.Relief = test.relief
		if b.relieve(b.doorsAt(test.worker, test.spare)); (b.plan.worker == 1) != test.swapped {
			t.Errorf("%s: end %d works", test.name, b.plan.worker)
		}
	}
}

func TestARoomWithANeckIsMoreUrgentThanALargerOpenOne(t *testing.T) {
	pocket, neck, hall, open := [4]int{10, 1, 19, 10}, [4]int{15, 11, 16, 25}, [4]int{1, 26, 30, 60}, [4]int{50, 1, 90, 41}
	b := drawn(100, 100, pocket, neck, hall, open)
	doors := b.doorsAt(snake.At(15, 5), snake.At(70, 21))
	if doors[0].size >= doors[1].size || b.moreUrgent(doors) != 0 {
		t.Errorf("of rooms %+v, the open one is the more urgent", doors)
	}
	if b.weights.Urgency = 0; b.moreUrgent(doors) != 1 {
		t.Errorf("of rooms %+v, without urgency, the smaller one is chosen", doors)
	}
}
