package snakebot

// relieve makes the spare the worker if it is the more exposed of two ends in one room.
// It then fills its way out toward the other end, whereas to walk out would draw a wall
// through the room.
func (b *Bot) relieve(doors [2]doorway) {
	const (
		firstRisks       = 0.64 // while more of the board is empty, a spare is safe enough
		fewestMovesApart = 16
	)
	p, w := &b.plan, &b.weights
	if w.Relief <= 0 || b.moves < p.reliefDue || b.grid.freeShare() > firstRisks {
		return
	}
	p.reliefDue = b.moves + fewestMovesApart + b.grid.cellsIn(w.ReliefEvery)
	excess := b.exposureAt(doors[1-p.worker])*toPoints(w.Relief)/onePoint - toPoints(w.ReliefMargin)
	if excess > 0 && excess > b.exposureAt(doors[p.worker]) {
		p.worker, p.due = 1-p.worker, 0
	}
}

// moreUrgent returns the end that should work when each has a room of its own. Chef breaks
// up a large room faster than a small one, and a room with necks faster than an open one.
func (b *Bot) moreUrgent(doors [2]doorway) (end int) {
	const fewestCells, widestGap = 200, 4 // Beyond these, only size matters.
	larger := oneIf(doors[1].size > doors[0].size)
	if small := doors[1-larger].size; b.weights.Urgency <= 0 || small <= fewestCells || small*widestGap <= doors[larger].size {
		return larger
	}
	urgency := func(door doorway) points {
		return points(door.size) * (onePoint + b.exposureAt(door)*toPoints(b.weights.Urgency)/onePoint)
	}
	return oneIf(urgency(doors[1]) > urgency(doors[0]))
}

func (b *Bot) exposureAt(door doorway) points {
	return b.exposure.of(door, 1+b.grid.cellsIn(b.weights.ExposurePocket))
}
