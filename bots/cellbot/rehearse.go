package cellbot

import "bottune/engine/cellularena"

// The beam plans one organism at a time against a rival that stands still. A
// rehearsal checks the result: it plays a few turns out, with all organisms of
// both players moving, and swaps in any other first move that fares better.

type rehearsalSize struct {
	choices      int // other first moves to try for each organism
	scenarios    int // of what the rival does this turn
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

// stage is where turns are played out, with a quick player in each seat.
type stage struct {
	players [2]*Bot
	state   cellularena.State
	moves   [2][]cellularena.Move

	choices     []choice
	scenarios   [][]cellularena.Move
	best, trial []cellularena.Move // a move for each of our organisms
}

func newStage() *stage {
	t := &stage{
		players: [2]*Bot{newPlanner(), newPlanner()},
		moves:   [2][]cellularena.Move{newMoves(), newMoves()},
		choices: make([]choice, 0, maxChoices),
		best:    newMoves(), trial: newMoves(),
	}
	t.players[0].mirror, t.players[1].mirror = t.players[1], t.players[0]
	for i := 0; i < maxScenarios; i++ {
		t.scenarios = append(t.scenarios, newMoves())
	}
	return t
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

// imagineScenarios asks for the rival's turn in different tempers: heeding our
// replies or not, and taking its best moves or its next best.
func (b *Bot) imagineScenarios(s *cellularena.State) {
	t := b.stage
	rival := t.players[b.rival]
	t.scenarios = t.scenarios[:0]
	for i := 0; i < b.effort.rehearsal.scenarios; i++ {
		rival.temper = temper{heedless: i%2 == 0, rank: i / 2}
		if moves := rival.decide(s, b.rival); !hasScenario(t.scenarios, moves) {
			last := len(t.scenarios)
			t.scenarios = t.scenarios[:last+1]
			t.scenarios[last] = append(t.scenarios[last][:0], moves...)
		}
	}
	rival.temper = temper{}
}

// temper makes a player of a rehearsal depart from its usual choice.
type temper struct {
	heedless bool // it predicts no replies
	rank     int  // of the line that it takes
}

func hasScenario(scenarios [][]cellularena.Move, moves []cellularena.Move) bool {
	for _, scenario := range scenarios {
		same := true
		for i := range scenario {
			same = same && scenario[i] == moves[i]
		}
		if same {
			return true
		}
	}
	return false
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
	for _, theirs := range t.scenarios {
		t.state = *s
		t.moves[b.us], t.moves[b.rival] = append(t.moves[b.us][:0], ours...), append(t.moves[b.rival][:0], theirs...)
		for turn := 1; turn <= turns; turn++ {
			if b.outOfTime() {
				return 0, false
			}
			if turn > 1 {
				for seat, player := range t.players {
					t.moves[seat] = append(t.moves[seat][:0], player.decide(&t.state, seat)...)
				}
			}
			t.state.Resolve(&t.moves, &b.undos[0])
			lead += points(turn) * (b.appraise(&t.state) - b.mirror.appraise(&t.state))
		}
	}
	return lead / points(len(t.scenarios)*turns*(turns+1)), true
}

// appraise evaluates a position that is not the search's own.
func (b *Bot) appraise(s *cellularena.State) points {
	b.state, b.sheltered = *s, false
	return b.evaluateAfresh()
}
