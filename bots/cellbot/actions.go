package cellbot

import "bottune/engine/cellularena"

// action is one choice at a node: a move, or a sporer now and its spore next turn.
type action struct {
	move  cellularena.Move
	spore cellularena.Move // the zero Move in an action of one turn
}

// situation is what an organism has to work with at a node.
type situation struct {
	organism
	stock          cellularena.Stock
	free           cellularena.Bitboard
	growable       cellularena.Bitboard
	spare          cellularena.Bitboard // the frontier without the sources that we harvest
	ply, pliesLeft int
}

// listActions fills b.actions with every non-walk action, the walks and spores that
// pruning lets through, blocks and a wait.
func (b *Bot) listActions(at *situation) {
	b.actions = b.actions[:0]
	if at.stock.AffordsAny() {
		b.compass.setNeeds(&b.weights, &at.stock, &b.state.Income[b.us])
		b.addTentacles(at)
		b.addHarvesters(at)
		b.addWalks(at)
		b.addSpores(at)
		b.addBlocks(at)
	}
	if !b.closing || len(b.actions) == 0 {
		b.actions = append(b.actions, action{})
	}
}

// rounds is how often pruning picks its best actions, each time from those that are left.
func (b *Bot) rounds(at *situation) int {
	if at.ply > 0 || b.sheltered || b.turn >= lateTurn {
		return 1
	}
	return 1 + b.weights.Breadth
}

// addTentacles adds each tentacle that faces the rival or a cell within 2 of it.
func (b *Bot) addTentacles(at *situation) {
	targets := b.state.Owned[b.rival]
	targets.Spread(&b.state.Free)
	targets.Spread(&b.state.Free)
	targets.SetWithout(&targets, &b.state.Attacked[b.us])
	b.addFacing(at, cellularena.Tentacle, at.frontier, &targets)
}

// addHarvesters adds each harvester that gains us a source without eating one of ours.
func (b *Bot) addHarvesters(at *situation) {
	var targets cellularena.Bitboard
	targets.SetWithout(&b.state.Sources, &b.state.Harvested[b.us])
	b.addFacing(at, cellularena.Harvester, at.spare, &targets)
}

func (b *Bot) addFacing(at *situation, t cellularena.OrganType, cells cellularena.Bitboard, targets *cellularena.Bitboard) {
	if !at.stock.Affords(t) {
		return
	}
	cells.KeepBeside(targets)
	for c := cells.Pop(); c != cellularena.NoCell; c = cells.Pop() {
		for d, faced := range c.Neighbours() {
			if targets.Has(faced) {
				b.actions = append(b.actions, action{move: b.growth(at, c, t, cellularena.Direction(d))})
			}
		}
	}
}

func (b *Bot) growth(at *situation, c cellularena.Cell, t cellularena.OrganType, d cellularena.Direction) cellularena.Move {
	return cellularena.Move{From: b.parentFor(&at.organism, c), To: c, Type: t, Facing: d}
}

// addWalks adds the two best steps toward the rival and two others toward protein.
// A source that we harvest may be eaten on the way to the rival, if the
// evaluation agrees. When the game is closing it is eaten last.
func (b *Bot) addWalks(at *situation) {
	cells, spare := at.frontier, at.spare
	if b.closing && !spare.Empty() {
		cells = spare
	}
	t := b.cheapestType(&at.stock)
	for round := b.rounds(at); round > 0; round-- {
		for _, picks := range b.pickWalks(&cells, &spare) {
			for _, c := range picks.cells() {
				b.addWalk(at, c, t)
			}
		}
	}
}

// pickWalks takes the best cells for each goal out of both sets.
func (b *Bot) pickWalks(toRival, toProtein *cellularena.Bitboard) (picks [2]shortlist) {
	take := func(list shortlist) shortlist {
		for _, c := range list.cells() {
			toRival.Remove(c)
			toProtein.Remove(c)
		}
		return list
	}
	picks[0] = take(b.bestCells(*toRival, &b.compass.walkToRival))
	picks[1] = take(b.bestCells(*toProtein, &b.compass.walkToProtein))
	return picks
}

func (b *Bot) addWalk(at *situation, c cellularena.Cell, t cellularena.OrganType) {
	b.actions = append(b.actions, action{move: b.growth(at, c, t, b.walkingFacing(c, t))})
}

// addBlocks adds a walk into each cell from which a likely reply kills. If both
// come, the cell turns into a wall.
func (b *Bot) addBlocks(at *situation) {
	if at.ply > 0 {
		return
	}
	for i := range b.replies {
		if r := &b.replies[i]; r.kills && at.frontier.Has(r.move.To) {
			b.addWalk(at, r.move.To, b.cheapestType(&at.stock))
		}
	}
}

// cheapestType is the type that a walk grows.
func (b *Bot) cheapestType(stock *cellularena.Stock) cellularena.OrganType {
	best := walkingType(stock)
	if b.weights.Thrift == 0 {
		return best
	}
	var prices [numProteins]points
	for p := range prices {
		prices[p] = b.lastUnit(p, stock)
	}
	costOf := func(t cellularena.OrganType) (sum points) {
		for p, amount := range t.Cost() {
			sum += prices[p] * points(amount)
		}
		return sum
	}
	for t := cellularena.Basic; t < cellularena.Root; t++ {
		if stock.Affords(t) && costOf(t) < costOf(best) {
			best = t
		}
	}
	return best
}

// walkingType is Basic if we can pay for it, or else the type that spares the
// scarcest of B, C and D.
func walkingType(stock *cellularena.Stock) cellularena.OrganType {
	b, c, d := stock[cellularena.ProteinB], stock[cellularena.ProteinC], stock[cellularena.ProteinD]
	switch {
	case stock.Affords(cellularena.Basic):
		return cellularena.Basic
	case d <= b && d <= c:
		return cellularena.Tentacle
	case c <= b:
		return cellularena.Sporer
	default:
		return cellularena.Harvester
	}
}

// walkingFacing turns an organ to where it may yet be of use: a sporer along its
// longest line, a tentacle toward the rival.
func (b *Bot) walkingFacing(c cellularena.Cell, t cellularena.OrganType) (best cellularena.Direction) {
	for d := cellularena.East; d <= cellularena.West; d++ {
		switch {
		case t == cellularena.Sporer && b.lineLength(c, d) > b.lineLength(c, best):
			best = d
		case t == cellularena.Tentacle && b.fromRival.steps[c.Step(d)] < b.fromRival.steps[c.Step(best)]:
			best = d
		}
	}
	return best
}

func (b *Bot) lineLength(from cellularena.Cell, d cellularena.Direction) (length int) {
	for c := from.Step(d); b.state.Free.Has(c); c = c.Step(d) {
		length++
	}
	return length
}
