package cellbot

// unfilled takes back the part of our territory that will never turn into organs,
// for want of proteins or of time. It is what buys roots for a large sealed side.
func (b *Bot) unfilled(r *raceResult) points {
	p := &b.prices
	if p.unpaid == 0 && p.late == 0 {
		return 0
	}
	stock := b.state.Stock[b.us]
	for i, income := range &b.state.Income[b.us] {
		stock[i] += income * int32(b.turnsLeft-1)
	}
	sum := p.unpaid * points(larger(r.ours-organsPaidBy(&stock), 0))
	if late := onePoint*points(r.ours) - p.fillPace*points(b.rootsOutside(&b.idleRoots, b.us)*b.turnsLeft); late > 0 {
		sum += p.late.scaled(late)
	}
	return sum
}

// tiebreak prices the stock that we will end with, when that is what decides the game.
func (b *Bot) tiebreak() points {
	if b.spareTurns == 0 {
		return 0
	}
	return b.prices.tiebreak * points(b.state.Stock[b.us].Total()+b.spareTurns*b.state.Income[b.us].Total())
}

// findSpareTurns returns 0, unless both sides are sealed off and equally large, as
// on a symmetric map they often are. Then the stocks decide, and it returns how long
// we can harvest before one root must start to fill our side.
func (b *Bot) findSpareTurns() int {
	const slack = 3
	if b.weights.Tiebreak == 0 || !b.sealed {
		return 0
	}
	s := &b.state
	theirs, open := s.Owned[b.rival], s.Growable(b.rival)
	for theirs.Spread(&open) {
	}
	if theirs.Count() != b.fromUs.reached.Count() {
		return 0
	}
	return larger(b.turnsLeft-b.fromUs.reached.CountIn(&s.Free)-slack, 0)
}
