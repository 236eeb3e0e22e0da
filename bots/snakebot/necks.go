package snakebot

import "bottune/engine/snake"

// necks measures an end's risk of being cut off, and remembers the pockets that the
// worker has given up as too risky.
//
// The cells that the end can reach without going below some depth form a pocket,
// and the cells of the next depth that border on it are a complete cut between the
// end and the core. Lowering the depth step by step traces the width of the way home.
type necks struct {
	grid      *grid
	due       int // the move at which to trace again
	pocket    []snake.Cell
	rim       []snake.Cell
	stretches []stretch
	shunned   [snake.GridSize]bool
	givenUp   []snake.Cell // the shunned cells
}

// stretch is a piece of the way home, about as long as one of Chef's snakes is wide.
type stretch struct {
	pocket int    // how many cells lie on the end's side of it
	risk   points // its own and that of all stretches before it
}

const (
	stretchDepths = 8
	mostStretches = 256
	riskyWidth    = 3  // a neck of this width counts half
	safeWidth     = 50 // a way this wide has reached the open
	// roomsForm is the share of a contest board that is still empty when necks become common.
	roomsForm = 0.62
)

func (n *necks) reset(g *grid) {
	n.forget()
	n.grid, n.pocket, n.rim, n.givenUp = g, g.queue(n.pocket), g.queue(n.rim), g.queue(n.givenUp)
	if n.stretches == nil {
		n.stretches = make([]stretch, 0, mostStretches)
	}
}

func (n *necks) forget() {
	for _, c := range n.givenUp {
		n.shunned[c] = false
	}
	n.givenUp, n.due = n.givenUp[:0], 0
}

// overextended reports whether the worker is in a pocket that it should leave.
func (b *Bot) overextended(door doorway) bool {
	const (
		firstNecks          = 0.75 // while more of the board is empty, tracing finds nothing
		pocketsTraced       = 2    // in units of neck_pocket; necks beyond count for little
		fewestMovesPerTrace = 24
		cellsPerMove        = 10 // the cost of a trace, spread over the moves until the next
	)
	n, worker := &b.necks, b.ours[b.plan.worker].cell
	if b.moves >= n.due && !n.shunned[worker] && b.grid.freeShare() < firstNecks {
		half := 1 + b.grid.cellsIn(b.weights.NeckPocket)
		n.trace(&b.depths, worker, door.room, half, lesser(door.size/3, pocketsTraced*half))
		if mouth, risky := n.mouth(b.riskLimit()); risky {
			n.giveUp(mouth)
		}
		n.due = b.moves + fewestMovesPerTrace + len(n.pocket)/cellsPerMove
	}
	return n.shunned[worker]
}

// riskLimit grows as the board fills, for then safe cells run short and less is left to lose.
func (b *Bot) riskLimit() points {
	limit := b.weights.NeckLimit
	if late := roomsForm - b.grid.freeShare(); late > 0 {
		limit *= 1 + float64(b.weights.NeckGrowth*late)
	}
	if !b.plan.together {
		limit *= b.weights.NeckAlone
	}
	return toPoints(limit)
}

// trace lists the stretches from an end toward the core, until its pocket has most
// cells. A neck with half cells on the end's side counts half.
func (n *necks) trace(d *depths, end snake.Cell, room label, half, most int) {
	g := n.grid
	pocket, rim := append(n.pocket[:0], end), n.rim[:0]
	n.stretches = n.stretches[:0]
	risk, narrowest := points(0), safeWidth
	top := d.beside(end) + 1
	for next, depth := 0, top; depth > stretchDepths && len(pocket) < most && len(n.stretches) < mostStretches; depth-- {
		pocket, rim = append(pocket, rim...), rim[:0]
		for ; next < len(pocket) && len(pocket) < most; next++ {
			c := pocket[next]
			open, depths := around(&g.open, c), around(&d.of, c)
			inside, outside := pocket[:cap(pocket)], rim[:cap(rim)]
			in, out := len(pocket), len(rim)
			visit := func(side int, c snake.Cell) { // without a branch, as in rise
				isNew := int(open[side])
				deep := isNew & oneIf(int(depths[side]) >= depth)
				open[side], inside[in], outside[out] = 0, c, c
				in, out = in+deep, out+isNew-deep
			}
			if next == 0 {
				for _, step := range steps {
					if g.labels[c+step] == room {
						visit(middle+int(step), c+step)
					}
				}
			} else {
				visit(below, c+snake.Down)
				visit(leftOf, c+snake.Left)
				visit(rightOf, c+snake.Right)
				visit(above, c+snake.Up)
			}
			pocket, rim = inside[:in], outside[:out]
		}
		if next < len(pocket) || len(rim) == 0 || len(rim) > safeWidth {
			break
		}
		if top-depth > 1 { // The first cuts are narrow only because they are so near the end.
			narrowest = lesser(narrowest, len(rim))
		}
		if (top-depth)%stretchDepths == stretchDepths-1 {
			risk += neckRisk(narrowest, riskyWidth, len(pocket), half)
			n.stretches, narrowest = append(n.stretches, stretch{len(pocket), risk}), safeWidth
		}
	}
	g.reopen(pocket[1:])
	g.reopen(rim)
	n.pocket = pocket
}

// neckRisk rates a neck with inside cells on the end's side of it. One point is the most;
// it is halved at halfWidth, and again at halfInside.
func neckRisk(width, halfWidth, inside, halfInside int) points {
	chance := points(onePoint * halfWidth * halfWidth / (halfWidth*halfWidth + width*width))
	return chance * points(halfInside) / points(halfInside+inside)
}

// mouth reports whether the traced risk is above limit. If so, it returns the first
// stretch beyond which the risk is well below, so that one retreat will do for a while.
func (n *necks) mouth(limit points) (mouth stretch, risky bool) {
	if len(n.stretches) == 0 || n.stretches[len(n.stretches)-1].risk <= limit {
		return stretch{}, false
	}
	total, i := n.stretches[len(n.stretches)-1].risk, 0
	for total-n.stretches[i].risk > limit*2/3 {
		i++
	}
	return n.stretches[i], true
}

// giveUp shuns the traced pocket, up to a stretch.
func (n *necks) giveUp(mouth stretch) {
	for _, c := range n.pocket[:mouth.pocket] {
		if !n.shunned[c] {
			n.shunned[c] = true
			n.givenUp = append(n.givenUp, c)
		}
	}
}
