package cellbot

import "bottune/engine/cellularena"

// airborne is how many cells our lead in territory loses if the rival may spore
// during the race: from a standing sporer in the first step, or from a new one in
// the second. It rewards blocking the rival's lines of fire.
func (b *Bot) airborne(r *raceResult) points {
	if b.prices.airborne == 0 || b.sealed || b.sheltered {
		return 0
	}
	s, stock := &b.state, b.nextStock(b.rival)
	if !stock.Affords(cellularena.Root) {
		return 0
	}
	var f runners
	f.start(s, b.us, &s.Free)
	frontier := f.theirs
	b.addShots(&f.theirs)
	f.step()
	if affordsSporerAndSpore(stock, &s.Income[b.rival]) {
		var rays cellularena.Bitboard
		for d := cellularena.North; d <= cellularena.West; d++ {
			rays.AddRays(&frontier, d, &s.Free)
		}
		rays.SetAnd(&rays, &f.open)
		f.theirs.SetOr(&f.theirs, &rays)
	}
	for f.theyGo = true; f.weGo || f.theyGo; {
		f.step()
	}
	return b.prices.airborne * points(r.ours-r.theirs-(f.ours.Count()-f.theirs.Count()))
}

// addShots adds the cells that the rival's sporers can hit.
func (b *Bot) addShots(reached *cellularena.Bitboard) {
	s := &b.state
	sporers := s.Sporers[b.rival]
	sporers.KeepBeside(&s.Free)
	for c := sporers.Pop(); c != cellularena.NoCell; c = sporers.Pop() {
		d := s.OrganAt(c).Facing
		for c = c.Step(d); s.Free.Has(c); c = c.Step(d) {
			if !s.Attacked[b.us].Has(c) {
				reached.Add(c)
			}
		}
	}
}
