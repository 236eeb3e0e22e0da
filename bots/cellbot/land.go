package cellbot

import "bottune/engine/cellularena"

// landTally tells the cells of the race apart.
type landTally struct {
	front, rivalFront int // each side's cells within frontDepth steps of the other side
	corridor, larder  int // our lead in corridor cells, and in sources
}

const frontDepth = 2

// findCorridor marks the cells on the shortest paths between the players, or on
// paths with one detour.
func (b *Bot) findCorridor() {
	const detour = 2
	b.corridor = cellularena.Bitboard{}
	if b.prices.corridor == 0 || b.sealed {
		return
	}
	cells := b.fromUs.reached.And(b.startFree)
	if b.gap < unreachable {
		cells = cells.And(nearerThan(b.gap+1+detour, b.state.Owned[b.rival], &b.startFree))
	}
	for c := cells.Pop(); c != cellularena.NoCell; c = cells.Pop() {
		if int(b.fromUs.steps[c])+int(b.fromRival.steps[c]) <= b.gap+1+detour {
			b.corridor.Add(c)
		}
	}
}

// tallyLand adds a finished race, given the cells that each player has won outright.
func (b *Bot) tallyLand(t *landTally, f *runners, ours, theirs *cellularena.Bitboard) {
	s := &b.state
	t.larder += ours.CountIn(&s.Sources) - theirs.CountIn(&s.Sources)
	t.corridor += ours.CountIn(&b.corridor) - theirs.CountIn(&b.corridor)
	if f.ours.Empty() || f.theirs.Empty() {
		return
	}
	t.front += exposed(ours, &f.theirs, &s.Attacked[b.us])
	t.rivalFront += exposed(theirs, &f.ours, &s.Attacked[b.rival])
}

// exposed counts the cells of one side that the other would take with a head start.
func exposed(side, other, guarded *cellularena.Bitboard) int {
	var open cellularena.Bitboard
	open.SetWithout(side, guarded)
	reached := *other
	for step := 0; step < frontDepth; step++ {
		reached.Spread(&open)
	}
	return reached.CountIn(side)
}

// land prices the kinds of cells on each side.
func (b *Bot) land(r *raceResult) points {
	p, t := &b.prices, &r.land
	return p.rivalFront*points(t.rivalFront) - p.front*points(t.front) +
		p.corridor*points(t.corridor) + p.larder*points(t.larder)
}
