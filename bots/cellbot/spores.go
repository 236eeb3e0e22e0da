package cellbot

import "bottune/engine/cellularena"

// battery is a set of cells to spore from, and what lies in their lines of fire.
type battery struct {
	origins [4]cellularena.Bitboard // by the direction of the shot
	rays    [4]cellularena.Bitboard
	targets cellularena.Bitboard
}

func (y *battery) aim(free, landing cellularena.Bitboard) {
	for d, origins := range &y.origins {
		y.rays[d] = origins.Rays(cellularena.Direction(d), free)
		y.targets = y.targets.Or(y.rays[d].And(landing))
	}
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
	landing := b.landing.And(at.growable).Without(b.state.Harvested[b.us])
	var standing, planned battery
	if at.stock.Affords(cellularena.Root) {
		for sporers := at.sporers; !sporers.Empty(); {
			c := sporers.Pop()
			standing.origins[b.state.OrganAt(c).Facing].Add(c)
		}
		standing.aim(at.free, landing)
	}
	if at.pliesLeft >= 2 && b.affordsSporerAndSpore(at.stock) {
		sites := at.frontier.Without(b.state.Harvested[b.us])
		planned.origins = [4]cellularena.Bitboard{sites, sites, sites, sites}
		planned.aim(at.free, landing.Without(standing.targets))
	}

	for _, goal := range [...]heading{b.compass.sporeToRival, b.compass.sporeToProtein} {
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

func (b *Bot) affordsSporerAndSpore(stock cellularena.Stock) bool {
	if !stock.Affords(cellularena.Sporer) {
		return false
	}
	stock.Pay(cellularena.Sporer)
	stock.Gain(&b.state.Income[b.us])
	return stock.Affords(cellularena.Root)
}
