package cellbot

import "bottune/engine/cellularena"

// battery is a set of cells to spore from, and what lies in their lines of fire.
type battery struct {
	origins [4]cellularena.Bitboard // by the direction of the shot
	rays    [4]cellularena.Bitboard
	targets cellularena.Bitboard
}

func (y *battery) aim(free, landing *cellularena.Bitboard) {
	for d := range y.origins {
		if !y.origins[d].Empty() {
			y.rays[d].AddRays(&y.origins[d], cellularena.Direction(d), free)
			y.targets.SetOr(&y.targets, &y.rays[d])
		}
	}
	y.targets.SetAnd(&y.targets, landing)
}

// shotAt returns the spore that hits one of the targets, and its direction.
func (y *battery) shotAt(target cellularena.Cell) (spore cellularena.Move, d cellularena.Direction) {
	for !y.rays[d].Has(target) {
		d++
	}
	from := target.Step(d.Opposite())
	for !y.origins[d].Has(from) {
		from = from.Step(d.Opposite())
	}
	return cellularena.Move{From: from, To: target, Type: cellularena.Root}, d
}

// addSpores adds the two best spores toward the rival and two others toward
// protein. Standing sporers get one of each two places, so that a sporer grown
// last turn is not passed over for yet another plan.
func (b *Bot) addSpores(at *situation) {
	var landing cellularena.Bitboard
	landing.SetWithout(&b.landing, &b.state.Harvested[b.us])
	landing.SetAnd(&landing, &at.growable)
	if landing.Empty() {
		return
	}

	var standing, planned battery
	if at.stock.Affords(cellularena.Root) {
		sporers := at.sporers
		for c := sporers.Pop(); c != cellularena.NoCell; c = sporers.Pop() {
			standing.origins[b.state.OrganAt(c).Facing].Add(c)
		}
		standing.aim(&at.free, &landing)
	}
	if at.pliesLeft >= 2 && affordsSporerAndSpore(at.stock, &b.state.Income[b.us]) {
		planned.origins = [4]cellularena.Bitboard{at.spare, at.spare, at.spare, at.spare}
		landing.SetWithout(&landing, &standing.targets)
		planned.aim(&at.free, &landing)
	}
	if standing.targets.Empty() && planned.targets.Empty() {
		return
	}

	for round := b.rounds(at); round > 0; round-- {
		b.pickSpores(at, &standing, &planned)
	}
}

func (b *Bot) pickSpores(at *situation, standing, planned *battery) {
	for _, goal := range [...]*heading{&b.compass.sporeToRival, &b.compass.sporeToProtein} {
		now, later := b.bestCells(standing.targets, goal), b.bestCells(planned.targets, goal)
		now.count = smaller(now.count, picksPerGoal-smaller(later.count, 1))
		later.count = smaller(later.count, picksPerGoal-now.count)
		for _, target := range now.cells() {
			spore, _ := standing.shotAt(target)
			b.actions = append(b.actions, action{move: spore})
			standing.targets.Remove(target)
		}
		for _, target := range later.cells() {
			spore, d := planned.shotAt(target)
			b.actions = append(b.actions, action{b.growth(at, spore.From, cellularena.Sporer, d), spore})
			planned.targets.Remove(target)
		}
	}
}

func affordsSporerAndSpore(stock cellularena.Stock, income *cellularena.Stock) bool {
	if !stock.Affords(cellularena.Sporer) {
		return false
	}
	stock.Pay(cellularena.Sporer)
	stock.Gain(income)
	return stock.Affords(cellularena.Root)
}
