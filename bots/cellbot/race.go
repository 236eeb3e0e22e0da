package cellbot

import "bottune/engine/cellularena"

// raceResult is what comes of both players spreading over the free cells, a step
// a turn. Neither enters a cell that an enemy tentacle faces. A cell reached by
// both in the same step counts for neither, and both go on from it.
//
// The sources that count are those that we do not harvest, that we reach no
// later than the rival, and that are near enough to have a price.
type raceResult struct {
	ours, theirs int // free cells that each reaches first
	land         landTally
	nearest      [numProteins]int    // steps to the first source, or unreachable
	closeness    [numProteins]points // the sources, each counted by the falloff of its steps
}

var emptyRace = raceResult{nearest: [numProteins]int{unreachable, unreachable, unreachable, unreachable}}

// arena is the free cells that are connected to the organism being searched.
// Short of a kill its moves change nothing beyond them, so the race elsewhere is
// run once for the whole search.
type arena struct {
	cells       cellularena.Bitboard
	rivalOrgans cellularena.Bitboard
	elsewhere   raceResult
	sight       int    // of that race
	key         uint64 // tells arenas apart
}

func (b *Bot) enterArena(o *organism) {
	a, s := &b.arena, &b.state
	a.cells = o.body.Beside(s.Free)
	for a.cells.Spread(&s.Free) {
	}
	a.rivalOrgans = s.Owned[b.rival]
	a.elsewhere, a.sight, a.key = emptyRace, b.sight(), scramble(s.Hash()+uint64(o.rootID))
	outside := s.Free.Without(a.cells)
	b.flood(&a.elsewhere, &outside, false)
}

// race runs the race for the search's position.
func (b *Bot) race(r *raceResult) {
	s := &b.state
	if s.Owned[b.rival] != b.arena.rivalOrgans {
		b.raceEverywhere(r)
		return
	}
	*r = b.arena.elsewhere
	var region cellularena.Bitboard
	region.SetAnd(&b.arena.cells, &s.Free)
	b.flood(r, &region, true)
}

func (b *Bot) raceEverywhere(r *raceResult) {
	*r = emptyRace
	b.flood(r, &b.state.Free, false)
}

// runners are the two floods of a race.
type runners struct {
	ours, theirs cellularena.Bitboard // the cells reached so far; a tied cell is in both
	open         cellularena.Bitboard
	weGo, theyGo bool // the last step reached something
}

// start takes the first step into a region of free cells. A faced cell touches
// its tentacle, whose owner takes it in this step. So afterward only the cells
// that both players face are closed.
func (f *runners) start(s *cellularena.State, us int, region *cellularena.Bitboard) (allOpen bool) {
	f.ours.SetWithout(region, &s.Attacked[1-us])
	f.ours.KeepBeside(&s.Owned[us])
	f.theirs.SetWithout(region, &s.Attacked[us])
	f.theirs.KeepBeside(&s.Owned[1-us])
	f.weGo, f.theyGo = !f.ours.Empty(), !f.theirs.Empty()

	var closed cellularena.Bitboard
	closed.SetAnd(&s.Attacked[0], &s.Attacked[1])
	f.open.SetWithout(region, &closed)
	return !closed.Meets(region)
}

func (f *runners) step() {
	f.open.RemoveBoth(&f.ours, &f.theirs)
	f.weGo = f.weGo && f.ours.Spread(&f.open)
	f.theyGo = f.theyGo && f.theirs.Spread(&f.open)
}

// flood adds the race in a region of free cells to r. If each part of the region
// is known to touch an organ, then once one player has stopped all that is left
// goes to the other, and need not be walked.
func (b *Bot) flood(r *raceResult, region *cellularena.Bitboard, touchesOrgans bool) {
	var wanted cellularena.Bitboard
	wanted.SetAnd(&b.state.Sources, region)
	wanted.SetWithout(&wanted, &b.state.Harvested[b.us])
	sight := 0
	if !wanted.Empty() {
		sight = b.sight()
	}

	var f runners
	allReachable := f.start(&b.state, b.us, region) && touchesOrgans
	for steps := 1; f.weGo || f.theyGo; steps++ {
		if steps <= sight && f.ours.Meets(&wanted) {
			b.noteSources(r, &f.ours, &wanted, steps)
		}
		if allReachable && (!f.weGo || !f.theyGo && steps >= sight) {
			break
		}
		f.step()
	}

	var ours, theirs cellularena.Bitboard
	ours.SetWithout(&f.ours, &f.theirs)
	theirs.SetWithout(&f.theirs, &f.ours)
	switch {
	case f.weGo:
		ours.SetWithout(region, &f.theirs)
	case f.theyGo:
		theirs.SetWithout(region, &f.ours)
	}
	r.ours, r.theirs = r.ours+ours.Count(), r.theirs+theirs.Count()
	if b.prices.seesLand {
		b.tallyLand(&r.land, &f, &ours, &theirs)
	}
}

// sight is the distance beyond which no source changes the evaluation.
func (b *Bot) sight() int {
	income := &b.state.Income[b.us]
	switch {
	case b.closing:
		return 0
	case income[0] > 0 && income[1] > 0 && income[2] > 0 && income[3] > 0:
		return smaller(b.weights.NearnessRadius, unreachable)
	default:
		return smaller(larger(b.weights.NearnessRadius, b.weights.MissingRadius), unreachable)
	}
}

// noteSources moves the sources that we have just reached from wanted into r.
func (b *Bot) noteSources(r *raceResult, ours, wanted *cellularena.Bitboard, steps int) {
	var found cellularena.Bitboard
	found.SetAnd(ours, wanted)
	wanted.SetWithout(wanted, ours)
	for c := found.Pop(); c != cellularena.NoCell; c = found.Pop() {
		p := b.state.ProteinAt(c)
		r.nearest[p] = smaller(r.nearest[p], steps)
		r.closeness[p] += b.prices.falloff[steps]
	}
}
