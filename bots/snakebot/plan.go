package snakebot

import (
	"math"

	"bottune/engine/snake"
)

// plan gives each end its role. The worker fills its room from the deepest cells
// inward. The spare waits, at first where the snake started, and takes over if Chef
// cuts the worker off.
type plan struct {
	worker    int
	together  bool // the ends share a room
	reliefDue int  // the move at which to compare the ends' exposure again

	// The last survey found the worker in room, which had size cells.
	room label
	size int
	due  int // the move at which to survey again
}

const fewestMovesPerSurvey = 16

// followPlan reports false when neither end can move.
func (b *Bot) followPlan() (t task, ok bool) {
	p := &b.plan
	doors := [2]doorway{b.grid.roomBeside(b.ours[0].cell), b.grid.roomBeside(b.ours[1].cell)}
	if doors[0].size+doors[1].size == 0 {
		return task{}, false
	}
	wasTogether := p.together
	p.together = doors[0].room == doors[1].room && doors[0].size == doors[1].size
	if p.together {
		b.relieve(doors)
	}
	if p.together != wasTogether || b.surveyIsStale(doors[p.worker]) {
		if !p.together {
			p.worker = b.moreUrgent(doors)
		}
		b.survey(doors[p.worker], doors[1-p.worker])
	}
	if b.weights.NeckLimit > 0 && b.overextended(doors[p.worker]) {
		return task{end: p.worker, aim: goHome}, true
	}
	return task{end: p.worker, aim: fill}, true
}

// surveyIsStale reports whether the worker's room is due for a survey, or has changed much since the last.
func (b *Bot) surveyIsStale(door doorway) bool {
	p := &b.plan
	return b.moves >= p.due || door.room != p.room || door.size == 0 || door.size+fewestMovesPerSurvey < p.size*3/4
}

// survey places the core of the worker's room, and measures depths from it. While
// the ends share the room, the core is the spare itself. The worker then sweeps
// steadily toward it, and what is left of the board stays in one compact piece.
func (b *Bot) survey(door, spareDoor doorway) {
	p := &b.plan
	if p.together {
		b.depths.measure(spareDoor.cell)
	} else {
		b.depths.measure(b.distantCore(door))
	}
	b.necks.forget()
	p.room, p.size = door.room, door.size
	p.due = b.moves + fewestMovesPerSurvey + int(b.weights.Survey*float64(door.size))
}

// distantCore returns a core for an end that is alone in its room. It lies well
// away, so that the end can start to fill where it stands. To walk out to a far
// corner first would narrow or close every neck on the way back.
func (b *Bot) distantCore(door doorway) snake.Cell {
	reach := int(b.weights.CoreReach * math.Sqrt(float64(door.size)))
	core := door.cell
	for _, c := range b.depths.measure(door.cell) {
		if b.grid.rings[c] != 0 {
			continue // A cell in a corridor or a nook is soon cut off.
		}
		if core = c; b.depths.at(c) >= reach {
			break
		}
	}
	return core
}
