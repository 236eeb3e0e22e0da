package snakebot

import "bottune/engine/snake"

// decoy has the worker leave long corridors behind it, early in the game. Chef's snakes trap
// themselves in the open, but not in a corridor. Every move that Chef spends in one is a move
// that does not break up our room.
type decoy struct {
	corridor corridor
	route    []snake.Cell // what is left of the walk round the corridor
	hand     hand         // of the next corridor; they go left and right in turn
	due      int          // the move at which to look for one
}

func (d *decoy) reset(g *grid) {
	d.corridor.reset(g)
	d.route, d.hand, d.due = nil, rightHand, g.rows+g.cols // By then the worker is at the far side.
}

// followDecoy returns the worker's next move round a corridor. It reports false if there is
// none, or if it is safer to leave the rest undone.
func (b *Bot) followDecoy(t task) (move int, ok bool) {
	d, from := &b.decoy, b.ours[t.end]
	if b.weights.Decoy <= 0 || !b.plan.together || t.end != b.plan.worker {
		return 0, false
	}
	if len(d.route) == 0 && b.moves >= d.due && b.moves < b.grid.cellsIn(b.weights.Decoy) {
		b.planDecoy(from.cell)
	}
	if len(d.route) > 0 && t.aim == fill && b.chef.distance(from) >= b.weights.ChefRadius {
		for move, step := range steps {
			if to := from.cell + step; to == d.route[0] && b.grid.labels[to] == b.grid.roomBeside(from.cell).room {
				d.route = d.route[1:]
				return move, true
			}
		}
	}
	d.route = nil
	return 0, false
}

func (b *Bot) planDecoy(end snake.Cell) {
	const (
		movesBetweenTries = 5
		sidesPerClearance = 10
	)
	d, w := &b.decoy, &b.weights
	d.hand, d.due = -d.hand, b.moves+movesBetweenTries
	d.route = d.corridor.plan(end, d.hand, corridorLimits{
		length: w.DecoyLength,
		gap:    w.DecoyGap,
		depths: &b.depths,
		depth:  (b.grid.rows + b.grid.cols) / sidesPerClearance,
	})
}
