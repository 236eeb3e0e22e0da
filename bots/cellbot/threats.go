package cellbot

import "bottune/engine/cellularena"

// peril prices one organ at stake, by how soon and how surely it can be killed.
type peril struct {
	sure, open, near points
}

// stakes are what a kill takes beyond its organs, counted in organs.
type stakes struct {
	breach, harvester, root points
}

// threat weighs the subtrees that a player could kill within two turns.
func (b *Bot) threat(r *reading, attacker int) points {
	if !b.prices.seesThreats || b.sealed || b.sheltered || r.menace[attacker] == 0 {
		return 0
	}
	if stock := b.nextStock(attacker); !stock.Affords(cellularena.Tentacle) {
		return 0
	}
	if r.menace[attacker] == unknown {
		price := &b.prices.danger
		if attacker == b.us {
			price = &b.prices.threat
		}
		r.menace[attacker] = menace(&b.state, attacker, price, &b.prices.stake)
	}
	return r.menace[attacker]
}

// menace prices what one player's next tentacles could kill. The only defence
// against a kill is to claim the same cell, so a kill is sure from a cell that
// the attacker already guards.
func menace(s *cellularena.State, attacker int, price *peril, stake *stakes) points {
	defender := 1 - attacker
	var growable cellularena.Bitboard
	growable.SetWithout(&s.Free, &s.Attacked[defender])
	first := growable
	first.KeepBeside(&s.Owned[attacker])
	second := first
	second.Spread(&growable)
	near := s.Owned[defender]
	if near.KeepBeside(&second); near.Empty() {
		return 0
	}

	open, sure, organs := near, near, near
	open.KeepBeside(&first)
	first.SetAnd(&first, &s.Attacked[attacker])
	sure.KeepBeside(&first)

	var sum points
	for c := organs.Pop(); c != cellularena.NoCell; c = organs.Pop() {
		rank, each := &near, price.near
		switch {
		case sure.Has(c):
			rank, each = &sure, price.sure
		case open.Has(c):
			rank, each = &open, price.open
		}
		// An organ counts with its parent, if that is in as much peril.
		if !rank.Has(s.OrganAt(c).Parent) {
			sum += each.scaled(stake.breach + stake.subtree(s, c, defender))
		}
	}
	return sum
}

// nextStock is what a player can spend next turn. The search harvests only for us.
func (b *Bot) nextStock(player int) cellularena.Stock {
	stock := b.state.Stock[player]
	if player == b.rival {
		stock.Gain(&b.state.Income[player])
	}
	return stock
}

// subtree is the stake of an organ and its descendants.
func (stake *stakes) subtree(s *cellularena.State, c cellularena.Cell, owner int) points {
	sum := onePoint
	switch organ := s.OrganAt(c); {
	case organ.Type == cellularena.Root:
		sum += stake.root
	case organ.Type == cellularena.Harvester && s.Sources.Has(c.Step(organ.Facing)):
		sum += stake.harvester
	}
	for _, next := range c.Neighbours() {
		// Few neighbours are children, so that test comes first.
		if s.OrganAt(next).Parent == c && s.Owned[owner].Has(next) {
			sum += stake.subtree(s, next, owner)
		}
	}
	return sum
}
