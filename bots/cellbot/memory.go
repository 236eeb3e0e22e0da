package cellbot

// reading is what the evaluation finds on a board, whatever the stocks are. It takes
// most of the time, and a search meets about half of its boards again: by another
// order of moves, in another scenario, or in the next turn of a standoff.
type reading struct {
	key uint64
	raceResult
	attack points

	// Whether these count depends on the stocks, so they are unknown until they do.
	menace   [2]points // by the attacker
	airborne [2]points // without and with a new sporer
}

const unknown = lowest

// memory holds the latest reading for each slot.
type memory [2048]reading

// read returns the reading of the search's board, and runs a race only for a new one.
// A board that is not on a line of the search may differ from the arena's anywhere.
func (b *Bot) read(onLine bool) *reading {
	key := b.state.Hash() ^ b.viewpoint
	if onLine && b.arena.sight < b.sight() {
		// The line has lost an income, whose sources elsewhere the arena did not look for.
		key ^= b.arena.key
	}
	r := &b.memory[key%uint64(len(b.memory))]
	if r.key == key {
		return r
	}
	if onLine {
		b.race(&r.raceResult)
	} else {
		b.raceEverywhere(&r.raceResult)
	}
	r.key, r.attack = key, b.attack()
	r.menace, r.airborne = [2]points{unknown, unknown}, [2]points{unknown, unknown}
	return r
}

// findViewpoint sums up all that a reading depends on besides the board.
func (b *Bot) findViewpoint() {
	b.viewpoint = 4*b.epoch + uint64(b.us)
	if b.closing {
		b.viewpoint += 2
	}
	for _, word := range b.corridor {
		b.viewpoint = scramble(b.viewpoint) ^ word
	}
	b.viewpoint = scramble(b.viewpoint)
}
