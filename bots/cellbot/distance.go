package cellbot

import "bottune/engine/cellularena"

// unreachable is the distance of a cell that no path leads to.
const unreachable = 255

var allUnreachable = makeAllUnreachable()

func makeAllUnreachable() (steps [cellularena.NumCells]uint8) {
	for c := range steps {
		steps[c] = unreachable
	}
	return steps
}

// distanceMap holds each cell's steps from a set of cells.
type distanceMap struct {
	steps   [cellularena.NumCells]uint8
	from    cellularena.Bitboard
	reached cellularena.Bitboard // from, and every cell with a path
}

// measure fills the map by a flood through the open cells.
func (m *distanceMap) measure(from, open *cellularena.Bitboard) {
	m.steps, m.from, m.reached = allUnreachable, *from, *from
	var labelled cellularena.Bitboard
	for steps := 0; steps < unreachable; steps++ {
		labelled.Label(&m.reached, &m.steps, uint8(steps))
		if !m.reached.Spread(open) {
			return
		}
	}
}

// nearerThan returns the cells that are fewer than so many steps from a set.
func nearerThan(steps int, from cellularena.Bitboard, open *cellularena.Bitboard) cellularena.Bitboard {
	for steps > 1 && from.Spread(open) {
		steps--
	}
	return from
}

// measurePlayers finds the distances from both players at the start of a turn.
func (b *Bot) measurePlayers() {
	s, w := &b.state, &b.weights
	b.fromUs.measure(&s.Owned[b.us], &b.startGrowable)

	// A cell that both players' tentacles face is as good as a wall.
	open := s.Free
	if w.Focus > 0 {
		open = open.Without(s.Attacked[0].And(s.Attacked[1]))
	}

	// Once we are sealed off from the rival, its side of the board cannot matter.
	ourSide := b.fromUs.reached
	ourSide.Spread(&open)
	rival := s.Owned[b.rival].Beside(open)
	if b.sealed = !rival.Meets(&ourSide); b.sealed {
		b.inPlay, rival = ourSide.And(s.Free), cellularena.Bitboard{}
	} else {
		b.inPlay, rival = s.Free, s.Owned[b.rival]
	}
	b.fromRival.measure(&rival, &open)

	b.landing = s.Free.Without(nearerThan(w.SporeMinLeap, s.Owned[b.us], &b.startGrowable)).
		Without(nearerThan(w.SporeStandoff, rival, &s.Free))
	b.sourcesMeasured = false
}

// measureSources brings the distances to unharvested sources up to date. Earlier
// organisms may have taken some since the turn began.
func (b *Bot) measureSources() {
	for p := range b.fromSources {
		wanted := b.state.SourcesOf[p].Without(b.state.Harvested[b.us]).And(b.inPlay)
		if m := &b.fromSources[p]; !b.sourcesMeasured || m.from != wanted {
			m.measure(&wanted, &b.startGrowable)
		}
	}
	b.sourcesMeasured = true
}
