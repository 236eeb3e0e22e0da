package cellbot

import "bottune/engine/cellularena"

// organism is one of our roots with its descendants. Along a line of the search
// it also takes in the roots that it spores, so that the line can go on from them.
type organism struct {
	rootID        int32
	body, sporers cellularena.Bitboard
	frontier      cellularena.Bitboard // where it may grow in the ply at hand
	rivalSteps    int                  // from the frontier, at the turn's start
}

func (o *organism) add(c cellularena.Cell, t cellularena.OrganType) {
	o.body.Add(c)
	if t == cellularena.Sporer {
		o.sporers.Add(c)
	}
}

// findOrganisms lists our organisms, nearest to the rival first: those have the
// most at stake, so they get the first call on the stock.
func (b *Bot) findOrganisms() {
	b.organisms = b.organisms[:0]
	var last *organism // neighbouring cells mostly share one
	organs := b.state.Owned[b.us]
	for c := organs.Pop(); c != cellularena.NoCell; c = organs.Pop() {
		organ := b.state.OrganAt(c)
		if last == nil || last.rootID != organ.RootID {
			last = b.organismOf(organ.RootID)
		}
		last.add(c, organ.Type)
	}

	growable := b.state.Growable(b.us)
	for i := range b.organisms {
		o := &b.organisms[i]
		o.frontier, o.rivalSteps = o.body.Beside(growable), unreachable
		for cells := o.frontier; !cells.Empty(); {
			o.rivalSteps = smaller(o.rivalSteps, int(b.fromRival.steps[cells.Pop()]))
		}
		for j := i; j > 0 && b.organisms[j].movesBefore(&b.organisms[j-1]); j-- {
			b.organisms[j], b.organisms[j-1] = b.organisms[j-1], b.organisms[j]
		}
	}
}

func (b *Bot) organismOf(rootID int32) *organism {
	for i := range b.organisms {
		if b.organisms[i].rootID == rootID {
			return &b.organisms[i]
		}
	}
	b.organisms = append(b.organisms, organism{rootID: rootID})
	return &b.organisms[len(b.organisms)-1]
}

func (o *organism) movesBefore(other *organism) bool {
	if o.rivalSteps != other.rivalSteps {
		return o.rivalSteps < other.rivalSteps
	}
	return o.rootID < other.rootID
}

// parentFor returns the oldest organ beside a cell of the frontier. It descends
// from none of the others, so no kill among them takes the new organ along.
func (b *Bot) parentFor(o *organism, c cellularena.Cell) cellularena.Cell {
	parent := cellularena.NoCell
	for _, next := range c.Neighbours() {
		if o.body.Has(next) && (parent == cellularena.NoCell || b.state.OrganAt(next).ID < b.state.OrganAt(parent).ID) {
			parent = next
		}
	}
	return parent
}
