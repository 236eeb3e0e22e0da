package cellbot

// raceResult is what comes of both players spreading over the free cells, a step
// a turn. Its sources are those that we do not harvest and reach no later than the rival.
type raceResult struct {
	ours, theirs int                 // free cells that each reaches first
	nearest      [numProteins]int    // steps to the first source, or unreachable
	closeness    [numProteins]points // the sources, each counted by the falloff of its steps
}

// race floods the board from both players at once. Neither enters a cell that an
// enemy tentacle faces. A cell reached by both in the same step counts for
// neither, and both go on from it.
func (b *Bot) race() raceResult {
	s := &b.state
	r := raceResult{nearest: [numProteins]int{unreachable, unreachable, unreachable, unreachable}}
	wanted := s.Sources.Without(s.Harvested[b.us])
	ours, theirs := s.Owned[b.us], s.Owned[b.rival]
	ourOpen, theirOpen := s.Growable(b.us), s.Growable(b.rival)

	for steps := 1; ; steps = smaller(steps+1, unreachable) {
		ours, theirs = ours.Beside(ourOpen), theirs.Beside(theirOpen)
		taken := ours.Or(theirs)
		if taken.Empty() {
			return r
		}
		ourOpen, theirOpen = ourOpen.Without(taken), theirOpen.Without(taken)
		r.ours += ours.Without(theirs).Count()
		r.theirs += theirs.Without(ours).Count()

		for found := ours.And(wanted); !found.Empty(); {
			p := s.ProteinAt(found.Pop())
			r.nearest[p] = smaller(r.nearest[p], steps)
			r.closeness[p] += b.prices.falloff[steps]
		}
	}
}
