package cellbot

import "bottune/engine/cellularena"

const (
	reserveHalf = 2 // the stock that is worth half of an endless one
	armsHalf    = 4 // the same for tentacles that we can pay for
	armsTurns   = 4 // the turns of income that pay for them
)

// curve holds diminishing returns: n / (n + half), which rises from 0 toward 1.
type curve [256]points

func (c *curve) fill(half float64) {
	for n := 1; n < len(c); n++ {
		c[n] = toPoints(float64(n) / (float64(n) + half))
	}
}

func (c *curve) at(n int) points {
	return c[uint8(smaller(n, len(c)-1))]
}

// rootCurve is 1 for a second root, 1/2 more for a third, and so on.
var rootCurve = makeRootCurve()

func makeRootCurve() (c curve) {
	for n := 2; n < len(c); n++ {
		c[n] = c[n-1] + onePoint/points(n-1)
	}
	return c
}

// means compares what the players have to fight with.
func (b *Bot) means() points {
	if !b.prices.seesMeans {
		return 0
	}
	s, last := &b.state, &b.rivalMeans
	stock, income, roots := &s.Stock[b.rival], &s.Income[b.rival], &s.Roots[b.rival]
	if last.worth == unknown || last.stock != *stock || last.income != *income || last.roots != *roots {
		*last = pricedMeans{*stock, *income, *roots, b.prices.rivalMeans.scaled(b.meansOf(b.rival))}
	}
	return b.meansOf(b.us) - last.worth
}

// pricedMeans saves pricing the rival's means again within a turn, as few of our moves change them.
type pricedMeans struct {
	stock, income cellularena.Stock
	roots         cellularena.Bitboard
	worth         points
}

// meansOf prices a player's proteins and roots, each with diminishing returns.
func (b *Bot) meansOf(player int) points {
	p, stock, income := &b.prices, &b.state.Stock[player], &b.state.Income[player]
	var sum points // of products, so scaled back only at the end
	for i := range stock {
		sum += p.supply[i]*p.supplyCurve.at(int(stock[i])+b.weights.SupplyTurns*int(income[i])) +
			p.reserve*p.reserveCurve.at(int(stock[i]))
	}
	tentacles := smaller(
		int(stock[cellularena.ProteinB]+armsTurns*income[cellularena.ProteinB]),
		int(stock[cellularena.ProteinC]+armsTurns*income[cellularena.ProteinC]))
	roots := b.rootsOutside(&b.idleRoots, player)
	sum += p.arms*p.armsCurve.at(tentacles) + p.roots*rootCurve.at(roots) +
		p.vanguard*rootCurve.at(1+b.rootsOutside(&b.rearRoots, player))
	return sum>>fractionBits + p.fedRoots*points(smaller(2*roots, income.Total()))/2
}

// lastUnit is what the evaluation would lose with one less of a protein.
func (b *Bot) lastUnit(protein int, stock *cellularena.Stock) points {
	p, amount := &b.prices, int(stock[protein])
	if amount == 0 {
		return 0
	}
	supply := amount + b.weights.SupplyTurns*int(b.state.Income[b.us][protein])
	return p.protein[protein] +
		p.supply[protein].scaled(p.supplyCurve.at(supply)-p.supplyCurve.at(supply-1)) +
		p.reserve.scaled(p.reserveCurve.at(amount)-p.reserveCurve.at(amount-1))
}

// sortRoots finds, for each player, the roots without room to grow and those far
// from the fight. Free cells far from the fight are marked too, for the roots to come.
func (b *Bot) sortRoots() {
	s := &b.state
	for player := range b.idleRoots {
		b.idleRoots[player], b.rearRoots[player] = cellularena.Bitboard{}, cellularena.Bitboard{}
		if !b.prices.seesMeans && b.prices.late == 0 {
			continue
		}
		room := s.Growable(player)
		fight := fightZone(s, player, room)
		b.idleRoots[player] = rootsAwayFrom(s, player, room)
		b.rearRoots[player] = rootsAwayFrom(s, player, fight).Or(s.Free.Without(fight))
	}
}

// fightZone returns the part of a player's room that is near the rival. The model was fitted with it too.
func fightZone(s *cellularena.State, player int, room cellularena.Bitboard) cellularena.Bitboard {
	const vanguardSteps = 6
	return nearerThan(vanguardSteps+1, s.Owned[1-player], &room).And(room)
}

// rootsAwayFrom returns the roots of a player's organisms that touch none of some cells.
func rootsAwayFrom(s *cellularena.State, player int, cells cellularena.Bitboard) cellularena.Bitboard {
	away, edge := s.Roots[player], cells.Beside(s.Owned[player])
	for c := edge.Pop(); c != cellularena.NoCell && !away.Empty(); c = edge.Pop() {
		for !s.Roots[player].Has(c) {
			c = s.OrganAt(c).Parent
		}
		away.Remove(c)
	}
	return away
}

// rootsOutside counts a player's roots that are not in one of the sets of sortRoots.
func (b *Bot) rootsOutside(sets *[2]cellularena.Bitboard, player int) int {
	var roots cellularena.Bitboard
	roots.SetWithout(&b.state.Roots[player], &sets[player])
	return roots.Count()
}
