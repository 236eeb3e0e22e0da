package cellbot

import "bottune/engine/cellularena"

// picksPerGoal is how many actions of each of the four pruned kinds a node tries.
const picksPerGoal = 2

// heading says what makes a cell promising for one kind of action.
type heading struct {
	pull      points // of the sources that we need
	rivalStep points // cost of each step from the rival
	leapStep  points // gain of each step from our own organs
}

// compass ranks cells for pruning without simulating anything.
type compass struct {
	walkToRival, walkToProtein   heading
	sporeToRival, sporeToProtein heading

	// A source's pull by distance. While we can pay for a harvester it is
	// strongest at harvestDistance; otherwise on the source, which we can eat.
	harvestPull, eatPull [unreachable + 1]points

	// These change from node to node.
	pull *[unreachable + 1]points
	need [numProteins]points
}

func (c *compass) setForGame(w *Weights) {
	c.walkToRival = heading{pull: toPoints(w.PruneProtein), rivalStep: onePoint}
	c.walkToProtein = heading{pull: onePoint, rivalStep: toPoints(w.PruneRival)}
	c.sporeToRival, c.sporeToProtein = c.walkToRival, c.walkToProtein
	c.sporeToRival.leapStep = toPoints(w.SporeLeapRival)
	c.sporeToProtein.leapStep = toPoints(w.SporeLeapProtein)

	fillFalloff(c.eatPull[:unreachable], 0, w.PruneFalloff)
	fillFalloff(c.harvestPull[:unreachable], harvestDistance, w.PruneFalloff)
	c.harvestPull[0], c.harvestPull[1] = toPoints(w.PruneEat), toPoints(w.PruneBeside)
}

// setNeeds weighs the proteins: the less we have and earn of one, the more we need it.
func (c *compass) setNeeds(w *Weights, stock, income *cellularena.Stock) {
	for p := range c.need {
		c.need[p] = toPoints(dampened(w.PruneStock, float64(stock[p])) * dampened(w.PruneIncome, float64(income[p])))
	}
	c.pull = &c.eatPull
	if stock.Affords(cellularena.Harvester) {
		c.pull = &c.harvestPull
	}
}

func (b *Bot) promise(c cellularena.Cell, goal *heading) points {
	var pull points
	for p, need := range &b.compass.need {
		pull += need * b.compass.pull[b.fromSources[p].steps[c]]
	}
	rivalSteps := smaller(int(b.fromRival.steps[c]), b.weights.PruneHorizon)
	leap := smaller(int(b.fromUs.steps[c]), b.weights.PruneHorizon)
	return goal.pull.scaled(pull>>fractionBits) - goal.rivalStep*points(rivalSteps) + goal.leapStep*points(leap)
}

// shortlist holds the most promising cells, best first.
type shortlist struct {
	best    [picksPerGoal]cellularena.Cell
	promise [picksPerGoal]points
	count   int
}

func (b *Bot) bestCells(cells cellularena.Bitboard, goal *heading) (list shortlist) {
	for c := cells.Pop(); c != cellularena.NoCell; c = cells.Pop() {
		list.offer(c, b.promise(c, goal))
	}
	return list
}

func (l *shortlist) offer(c cellularena.Cell, promise points) {
	switch {
	case l.count == 0 || promise > l.promise[0]:
		l.best[1], l.promise[1] = l.best[0], l.promise[0]
		l.best[0], l.promise[0] = c, promise
	case l.count == 1 || promise > l.promise[1]:
		l.best[1], l.promise[1] = c, promise
	}
	l.count = smaller(l.count+1, picksPerGoal)
}

func (l *shortlist) cells() []cellularena.Cell {
	return l.best[:l.count]
}
