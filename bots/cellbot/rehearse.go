package cellbot

import "bottune/engine/cellularena"

// The beam plans one organism at a time against a rival that stands still. A
// rehearsal checks the result: it plays a few turns out, with all organisms of
// both players moving, and swaps in any other first move that fares better.

type rehearsalSize struct {
	choices      int    // other first moves to try for each organism
	scenarios    int    // at most maxScenarios
	peers        int    // of those; see imagineScenarios
	turns        int    // once the players have met
	openingTurns int    // before that
	hopeless     points // a trial ends once it is so far behind; 0 for never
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
	b.imagineScenarios(s)
	b.mirror.beginTurn(s, b.rival)
	t.best = append(t.best[:0], planned...)
	best, _ := b.playOut(s, t.best, nil)
	for rank := 0; rank < b.effort.rehearsal.choices; rank++ {
		for _, c := range t.choices {
			if c.rank != rank || b.overBudget() {
				continue
			}
			t.swapIn(c, s.Stock[b.us])
			if trial, finished := b.playOut(s, t.trial, &best); finished && trial.mean > best.mean+rehearsalMargin {
				best, t.best, t.trial = trial, t.trial, t.best
			}
		}
	}
	return t.best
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

// outcome is how a set of our moves fares.
type outcome struct {
	leads [maxScenarios]points
	mean  points
}

// playOut tries our moves in each scenario. It gives up once they are hopelessly behind the best so far.
func (b *Bot) playOut(s *cellularena.State, ours []cellularena.Move, best *outcome) (o outcome, finished bool) {
	size := &b.effort.rehearsal
	turns := smaller(size.turns, b.turnsLeft)
	if b.gap > fightSteps {
		turns = size.openingTurns
	}
	unit := points(turns * (turns + 1))
	var sum, weights, behind points
	for i := range b.stage.scenarios {
		imagined := &b.stage.scenarios[i]
		if o.leads[i], finished = b.playScenario(s, ours, imagined, turns); !finished {
			return o, false
		}
		sum, weights = sum+imagined.weight*o.leads[i], weights+imagined.weight
		if best != nil && size.hopeless > 0 {
			if behind += best.leads[i] - o.leads[i]; behind > size.hopeless*unit {
				return o, false
			}
		}
	}
	o.mean = sum / (weights * unit)
	return o, true
}

// playScenario adds up our lead over some turns, the nth counting n times.
// Both sides are judged at the prices of the real turn.
func (b *Bot) playScenario(s *cellularena.State, ours []cellularena.Move, imagined *scenario, turns int) (lead points, finished bool) {
	t := b.stage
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
	return lead, true
}

// appraise evaluates a position that is not the search's own.
func (b *Bot) appraise(s *cellularena.State) points {
	b.state, b.sheltered = *s, false
	return b.evaluate()
}
