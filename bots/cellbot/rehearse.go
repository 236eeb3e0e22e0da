package cellbot

import "bottune/engine/cellularena"

// The beam plans one organism at a time against a rival that stands still. A
// rehearsal checks the result: it plays a few turns out, with all organisms of
// both players moving, and swaps in any other first move that fares better.

type rehearsalSize struct {
	choices      int // other first moves to try for each organism
	scenarios    int // at most maxScenarios
	turns        int // once the players have met
	openingTurns int // before that
}

const (
	maxChoices   = 256 // of all organisms together
	maxScenarios = 6

	// rehearsalMargin is how much better a swap must fare. The beam's choice has
	// evidence of its own, and a rehearsal has luck.
	rehearsalMargin = 6 * onePoint
)

// choice is a first move that an organism's search rated below its best.
type choice struct {
	organism, rank int
	move           cellularena.Move
}

// scenario is what the rival does this turn, and who plays it from then on.
type scenario struct {
	moves  []cellularena.Move
	player *Bot
}

// stage is where turns are played out, with a quick player in each seat.
type stage struct {
	players [2]*Bot
	brute   *Bot // plays the rival in some scenarios; see cast
	state   cellularena.State

	choices     []choice
	scenarios   []scenario
	best, trial []cellularena.Move // a move for each of our organisms
}

func newStage() *stage {
	t := &stage{
		players: [2]*Bot{newPlanner(), newPlanner()},
		brute:   newPlanner(),
		choices: make([]choice, 0, maxChoices),
		best:    newMoves(), trial: newMoves(),
	}
	t.players[0].mirror, t.players[1].mirror = t.players[1], t.players[0]
	for i := 0; i < maxScenarios; i++ {
		t.scenarios = append(t.scenarios, scenario{moves: newMoves()})
	}
	return t
}

// cast prepares the players for a game.
func (t *stage) cast(w Weights) {
	w.Breadth, w.Focus = 0, 1
	t.players[0].adopt(&w, quick)
	t.players[1].adopt(&w, quick)

	// Few rivals are as careful as we are. This one grabs land and minds no danger.
	w.ReplyLoss, w.ReplyGain, w.DoubtKill, w.DoubtRace = 0, 0, 0, 0
	w.DangerSure, w.DangerOpen, w.DangerNear, w.Airborne = 0, 0, 0, 0
	w.Reserve, w.RivalMeans, w.Patience, w.Corridor, w.Larder = 0, 0, 0, 0, 0
	t.brute.adopt(&w, quick)
}

// rehearses reports whether an organism's choice is to be checked.
func (b *Bot) rehearses(o *organism) bool {
	return b.weights.Rehearsal > 0 && b.effort.rehearsal.choices > 0 && b.isDecisive(o)
}

// noteChoices keeps the first moves of an organism's other good lines, long or short.
func (b *Bot) noteChoices(organism int, lines beam) {
	t := b.stage
	start := len(t.choices)
	for _, list := range [...]beam{lines, b.beams[1]} {
		for i := range list {
			m, rank := list[i].first.move, len(t.choices)-start
			if rank == b.effort.rehearsal.choices || len(t.choices) == maxChoices {
				return
			}
			if m != lines[0].first.move && !hasMove(t.choices[start:], m) {
				t.choices = append(t.choices, choice{organism, rank, m})
			}
		}
	}
}

func hasMove(choices []choice, m cellularena.Move) bool {
	for i := range choices {
		if choices[i].move == m {
			return true
		}
	}
	return false
}

// rehearse improves the planned moves, one swap at a time, the likeliest swaps first.
func (b *Bot) rehearse(s *cellularena.State, planned []cellularena.Move) []cellularena.Move {
	t := b.stage
	if len(t.choices) == 0 || b.overBudget() {
		return planned
	}
	b.mirror.beginTurn(s, b.rival)
	b.imagineScenarios(s)
	t.best = append(t.best[:0], planned...)
	best, _ := b.playOut(s, t.best)
	for rank := 0; rank < b.effort.rehearsal.choices; rank++ {
		for _, c := range t.choices {
			if c.rank != rank || b.overBudget() {
				continue
			}
			t.swapIn(c, s.Stock[b.us])
			if value, finished := b.playOut(s, t.trial); finished && value > best+rehearsalMargin {
				best, t.best, t.trial = value, t.trial, t.best
			}
		}
	}
	return t.best
}

// imagineScenarios asks the brute and the careful player in turn for the rival's
// moves: first for their best ones, then for their next best.
func (b *Bot) imagineScenarios(s *cellularena.State) {
	t := b.stage
	rivals := [...]*Bot{t.brute, t.players[b.rival]}
	t.scenarios = t.scenarios[:b.effort.rehearsal.scenarios]
	for i := range t.scenarios {
		imagined, rival := &t.scenarios[i], rivals[i%len(rivals)]
		rival.rank = i / len(rivals)
		imagined.moves, imagined.player = append(imagined.moves[:0], rival.decide(s, b.rival)...), rival
		rival.rank = 0
	}
}

// swapIn makes the trial from the best moves and one choice. The choice gets the
// first call on the stock and on its cell; an organism that loses by that waits.
func (t *stage) swapIn(c choice, stock cellularena.Stock) {
	stock.Pay(c.move.Type)
	t.trial = append(t.trial[:0], t.best...)
	for i, m := range t.trial {
		collides := m.To == c.move.To && c.move.Type != cellularena.NoOrgan
		switch {
		case i == c.organism:
			t.trial[i] = c.move
		case stock.Affords(m.Type) && !collides:
			stock.Pay(m.Type)
		default:
			t.trial[i] = cellularena.Move{}
		}
	}
}

// playOut returns our mean lead over the scenarios and turns, the later turns
// counting more. Both sides are judged at the prices of the real turn.
func (b *Bot) playOut(s *cellularena.State, ours []cellularena.Move) (lead points, finished bool) {
	t, turns := b.stage, smaller(b.effort.rehearsal.turns, b.turnsLeft)
	if b.gap > fightSteps {
		turns = b.effort.rehearsal.openingTurns
	}
	for _, imagined := range t.scenarios {
		t.state = *s
		var moves [2][]cellularena.Move
		moves[b.us], moves[b.rival] = ours, imagined.moves
		for turn := 1; turn <= turns; turn++ {
			if b.outOfTime() {
				return 0, false
			}
			if turn > 1 {
				moves[b.us] = t.players[b.us].decide(&t.state, b.us)
				moves[b.rival] = imagined.player.decide(&t.state, b.rival)
			}
			t.state.Resolve(&moves, &b.undos[0])
			lead += points(turn) * (b.appraise(&t.state) - b.mirror.appraise(&t.state))
		}
	}
	return lead / points(len(t.scenarios)*turns*(turns+1)), true
}

// appraise evaluates a position that is not the search's own.
func (b *Bot) appraise(s *cellularena.State) points {
	b.state, b.sheltered = *s, false
	return b.evaluate()
}
