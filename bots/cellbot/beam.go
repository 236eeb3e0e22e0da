package cellbot

import "bottune/engine/cellularena"

// node is a line of one organism's moves, one for each turn.
type node struct {
	first action // how the line begins
	moves [maxDepth]cellularena.Move
	score points
	value points // the evaluation after the last move
	shift points // what replies and doubts add to the evaluation, from now on
	key   uint64 // the same for the same moves in any order
}

// beam holds the best lines of one length, best first. Its capacity is the width.
type beam []node

// searchLines returns so many of an organism's best lines, best first. The rival stands still
// along a line: its replies and our doubts only shift the score.
func (b *Bot) searchLines(o *organism, beams size, wanted int) beam {
	b.enterArena(o)
	width, depth := larger(beams.width, 1), smaller(larger(beams.depth, 1), b.turnsLeft)
	for ply := range b.beams {
		b.beams[ply] = b.nodes[ply][:0:width]
	}
	b.beams[1] = b.nodes[1][:0:larger(wanted, width)] // see noteChoices
	b.beams[depth] = b.nodes[depth][:0:wanted]
	b.renewReplies()
	b.beams[0] = append(b.beams[0], node{})

	ply := 0
	for ; ply < depth && (ply == 0 || !b.outOfTime()); ply++ {
		for i := 0; i < len(b.beams[ply]) && i < width; i++ {
			b.expand(o, &b.beams[ply][i], ply, depth)
		}
	}
	return b.beams[ply]
}

// expand replays a line on the one state, offers each continuation to the beam
// of its length, and rolls the state back.
func (b *Bot) expand(o *organism, parent *node, ply, depth int) {
	at := situation{organism: *o, ply: ply, pliesLeft: depth - ply}
	for i, m := range parent.moves[:ply] {
		b.do(m, i)
		if m.Type != cellularena.NoOrgan {
			at.add(m.To, m.Type)
		}
	}
	b.survey(&at, ply)
	b.listActions(&at)

	for _, a := range b.actions {
		child := *parent
		if ply == 0 {
			child.first = a
		}
		if a.spore.Type == cellularena.NoOrgan {
			b.extend(&child, a.move, ply, b.beams[ply+1].bar())
			b.beams[ply+1].offer(&child)
		} else {
			b.extend(&child, a.move, ply, lowest)
			b.extend(&child, a.spore, ply+1, b.beams[ply+2].bar())
			b.beams[ply+2].offer(&child)
			b.undo(ply + 1)
		}
		b.undo(ply)
	}

	for i := ply - 1; i >= 0; i-- {
		b.undo(i)
	}
}

// survey finds what the organism may do at a ply. The referee judges this turn's
// commands by the turn's start, so the first ply cannot use what earlier
// organisms have just eaten or cleared.
func (b *Bot) survey(at *situation, ply int) {
	s := &b.state
	at.stock, at.free = s.Stock[b.us], s.Free
	at.growable.SetWithout(&s.Free, &s.Attacked[b.rival])
	if ply == 0 {
		at.stock = b.budget
		at.free.SetAnd(&s.Free, &b.startFree)
		at.growable.SetAnd(&at.growable, &b.startGrowable)
	}
	at.frontier = at.growable
	at.frontier.KeepBeside(&at.body)
	at.spare.SetWithout(&at.frontier, &s.Harvested[b.us])
}

// extend plays one more move of a line and scores it. A line that cannot beat the bar
// may keep too high a score, which still does not beat it.
func (b *Bot) extend(n *node, m cellularena.Move, ply int, bar points) {
	if ply == 0 {
		n.shift = b.interplay(m)
	}
	if ply == 0 && b.whim > 0 {
		n.shift += b.whim.scaled(luck(m, b.salt))
	}
	doubt := b.doubt(m, ply)
	b.do(m, ply)
	n.moves[ply], n.key = m, n.key+moveKey(m)
	n.score = n.score.scaled(b.prices.haste)
	if m.Type == cellularena.NoOrgan {
		n.score -= b.prices.idle
	} else {
		n.shift -= b.prices.patience
	}
	doubted := func(value points) points {
		if value <= n.value {
			return 0
		}
		return doubt.scaled(value - n.value)
	}

	board := b.read(true)
	value := b.assets(board)
	beatsBar := func() bool { return n.score+n.shift+value-doubted(value) > bar }
	if beatsBar() {
		value -= b.threat(board, b.rival)
	}
	if beatsBar() {
		value -= b.airborne(board)
	}
	n.shift -= doubted(value)
	n.value, n.score = value, n.score+n.shift+value
}

// doubt is the share of a later move's gain that the rival, who will not really
// stand still, can be expected to prevent.
func (b *Bot) doubt(m cellularena.Move, ply int) points {
	steps := int(b.fromRival.steps[m.To])
	switch {
	case ply == 0 || m.Type == cellularena.NoOrgan || steps > ply+2:
		return 0
	case steps <= 1:
		return b.prices.doubtKill
	default:
		return b.prices.doubtRace
	}
}

func (b *Bot) do(m cellularena.Move, ply int) {
	b.state.Do(b.us, m, &b.undos[ply])
	b.state.Harvest(b.us)
}

func (b *Bot) undo(ply int) {
	b.state.Undo(&b.undos[ply])
}

// moveKey scatters the bits of what a move leaves on the board.
func moveKey(m cellularena.Move) uint64 {
	return scramble(uint64(m.To)<<16 | uint64(m.Type)<<8 | uint64(m.Facing))
}

func scramble(key uint64) uint64 {
	const goldenRatio = 0x9e3779b97f4a7c15
	key *= goldenRatio
	return (key ^ key>>32) * goldenRatio
}

// bar is the score that a line must beat to enter the beam.
func (lines beam) bar() points {
	if len(lines) < cap(lines) {
		return lowest
	}
	return lines[len(lines)-1].score
}

// offer adds a line if it is among the best. Of two orders of the same moves only
// the better stays, or they would crowd out the lines that differ.
func (lines *beam) offer(n *node) {
	slot := 0
	for slot < len(*lines) && (*lines)[slot].key != n.key {
		slot++
	}
	if slot == cap(*lines) {
		slot--
	}
	if slot == len(*lines) {
		*lines = (*lines)[:slot+1]
	} else if n.score <= (*lines)[slot].score {
		return
	}
	for ; slot > 0 && (*lines)[slot-1].score < n.score; slot-- {
		(*lines)[slot] = (*lines)[slot-1]
	}
	(*lines)[slot] = *n
}
