package cellbot

import "bottune/engine/cellularena"

// evaluate scores the position for us. The search adds up the same terms itself.
func (b *Bot) evaluate() points {
	board := b.read(false)
	return b.assets(board) - b.risks(board)
}

// assets adds up the write-up's terms, which follow here, and on the last line
// others, which have files of their own.
func (b *Bot) assets(board *reading) points {
	b.work++
	r := &board.raceResult
	return b.organs() + b.territory(r) + b.stock() + b.harvesters() + b.nearness(r) +
		board.attack - b.starvation() - b.missing(r) +
		b.threat(board, b.us) + b.land(r) + b.foundation(r) + b.means() - b.unfilled(r) + b.tiebreak()
}

// risks are slow to work out and neither is ever negative, so extend skips each one for a line
// that is already out of the running.
func (b *Bot) risks(board *reading) points {
	return b.threat(board, b.rival) + b.airborne(board)
}

func (b *Bot) organs() points {
	return b.prices.organ * points(b.state.Owned[b.us].Count()-b.state.Owned[b.rival].Count())
}

func (b *Bot) territory(r *raceResult) points {
	return b.prices.cell*points(r.ours) - b.prices.rivalCell*points(r.theirs)
}

func (b *Bot) stock() (sum points) {
	for p, amount := range &b.state.Stock[b.us] {
		sum += b.prices.protein[p] * points(amount)
	}
	return sum
}

func (b *Bot) harvesters() (sum points) {
	for p, income := range &b.state.Income[b.us] {
		sum += b.prices.harvester[p].scaled(b.prices.harvesters[smaller(int(income), maxIncome)])
	}
	return sum
}

// nearness rewards sources that we could harvest or eat soon.
func (b *Bot) nearness(r *raceResult) (sum points) {
	for p, closeness := range &r.closeness {
		sum += b.prices.nearness[p].scaled(closeness)
	}
	return sum
}

// attack rewards tentacles that guard the cells where the rival could grow next.
func (b *Bot) attack() points {
	s := &b.state
	faced, zone := &s.Attacked[b.us], s.Free
	if !faced.Meets(&zone) {
		return 0
	}
	zone.KeepBeside(&s.Owned[b.rival])
	near := zone.CountIn(faced)
	zone.Spread(&s.Free)
	far := zone.CountIn(faced) - near
	return b.prices.attackNear*points(near) + b.prices.attackFar*points(far)
}

// starvation applies while we harvest no A and no two of B, C and D, and again
// once we have run out of what a harvester costs.
func (b *Bot) starvation() (sum points) {
	if !b.state.Income[b.us].AffordsAny() {
		sum += b.prices.starvation
	}
	if !b.state.Stock[b.us].Affords(cellularena.Harvester) {
		sum += b.prices.stranded
	}
	return sum
}

// missing pulls us toward the proteins that we do not harvest at all.
func (b *Bot) missing(r *raceResult) (sum points) {
	for p, income := range &b.state.Income[b.us] {
		if income == 0 {
			steps := smaller(larger(r.nearest[p], harvestDistance), b.weights.MissingRadius)
			sum += b.prices.missing[p] * points(steps)
		}
	}
	return sum
}
