package snakebot

import (
	"math"

	"bottune/engine/snake"
)

// plan gives each end its role. The worker fills its room from the deepest cells
// inward. The spare waits at the core, and takes over if Chef cuts the worker off.
type plan struct {
	worker   int
	together bool // the ends share a room
	charts   [2]chart
	walking  bool // the spare is on its way to the core
	closest  int  // the lowest depth that the walk has reached
}

// chart records the last survey of an end's room.
type chart struct {
	core snake.Cell
	room label
	size int
	due  int // the move at which to survey again
}

const (
	fewestMovesPerSurvey = 16
	atCore               = 4  // a depth at which the spare has arrived
	crowding             = 10 // ends nearer than this get in each other's way
	astray               = 6  // a walk that loses this much depth has met a wall built since the survey
)

// followPlan reports false when neither end can move.
func (b *Bot) followPlan() (t task, ok bool) {
	p := &b.plan
	doors := [2]doorway{b.grid.roomBeside(b.ours[0].cell), b.grid.roomBeside(b.ours[1].cell)}
	if doors[0].size+doors[1].size == 0 {
		return task{}, false
	}
	wasTogether := p.together
	p.together = doors[0].room == doors[1].room && doors[0].size == doors[1].size
	if !p.together {
		p.walking = false
		if wasTogether || b.stale(p.worker, doors[p.worker]) {
			// Chef breaks up a large room faster than a small one, so the small one can wait.
			p.worker = oneIf(doors[1].size > doors[0].size)
		}
	}
	if b.stale(p.worker, doors[p.worker]) {
		b.survey(doors[p.worker])
	}
	switch {
	case p.together && b.spareMustMove():
		return task{end: 1 - p.worker, aim: goHome}, true
	case b.weights.NeckLimit > 0 && b.overextended(doors[p.worker]):
		return task{end: p.worker, aim: goHome}, true
	}
	return task{end: p.worker, aim: fill}, true
}

// stale reports whether an end's room is due for a survey, or has changed much since the last.
func (b *Bot) stale(end int, door doorway) bool {
	c := &b.plan.charts[end]
	return b.moves >= c.due || door.room != c.room || door.size == 0 || door.size+fewestMovesPerSurvey < c.size*3/4
}

// survey places the core of the worker's room, and measures depths from it.
func (b *Bot) survey(door doorway) {
	p, w := &b.plan, &b.weights
	core, interval := b.nest(door.room), int(w.Survey*float64(door.size))
	if core == nowhere {
		core = b.placeCore(b.depths.flood(door.cell, firstMark))
		b.depths.flood(core, door.room)
	} else {
		b.grid.relabel(b.depths.flood(core, firstMark), door.room)
	}
	b.necks.forget()
	p.charts[p.worker] = chart{core, door.room, door.size, b.moves + fewestMovesPerSurvey + interval}
	if p.together {
		p.charts[1-p.worker] = p.charts[p.worker]
		b.putDeeperEndToWork()
		p.closest = b.depthOf(1 - p.worker)
		p.walking = w.SpareRadius > 0 && p.closest > w.SpareRadius
	}
}

// nest returns the core of the opening, or nowhere once that is over. So early, all
// places are alike, and one near the edge costs the spare the shortest walk.
func (b *Bot) nest(room label) snake.Cell {
	g, w := &b.grid, &b.weights
	if w.Nest == 0 || !b.plan.together || g.freeShare() <= w.NestUntil {
		return nowhere
	}
	col := alongSide(w.StartCol+float64((0.5-w.StartCol)*w.Nest), g.cols)
	for row := alongSide(1-float64(w.Nest/2), g.rows); row > 0; row-- {
		if c := snake.At(row, col); g.labels[c] == room && g.rings[c] == 0 {
			return c
		}
	}
	return nowhere
}

// placeCore picks the best of a room's cells that have no taken neighbour, by the
// forecast. The cells' depths must be from the worker.
func (b *Bot) placeCore(cells []snake.Cell) snake.Cell {
	const precision = 16 // keeps a small room's worths apart through the division
	g, w, p := &b.grid, &b.weights, &b.plan
	b.forecast.update(cells, w.Forecasts, w.Horizon)

	// Distances count in units of the room's width.
	width := int(math.Sqrt(float64(len(cells))))
	unit, last := points(width)*onePoint, placeOf(p.charts[p.worker].core)
	stay, away := toPoints(w.CoreStay)*points(oneIf(last.cell != nowhere)), toPoints(w.CoreAway)*points(oneIf(!p.together))
	core, best := cells[0], points(0)
	for _, c := range cells {
		if g.rings[c] != 0 {
			continue
		}
		worth := points(b.forecast.worth[c]+1) * (unit + away*points(lesser(b.depths.at(c), 2*width)))
		if cost := unit + stay*points(last.distance(placeOf(c))); worth*precision > (best+1)*cost {
			core, best = c, worth*precision/cost
		}
	}
	return core
}

func (b *Bot) depthOf(end int) int { return b.depths.beside(b.ours[end].cell) }

func (b *Bot) putDeeperEndToWork() {
	if p := &b.plan; b.depthOf(1-p.worker) > b.depthOf(p.worker) {
		p.worker, p.walking = 1-p.worker, false
	}
}

// spareMustMove reports whether the spare is on its way to the core, or in the worker's way.
func (b *Bot) spareMustMove() bool {
	p := &b.plan
	crowded := b.ours[0].distance(b.ours[1]) < crowding
	if !crowded && !p.walking {
		return false
	}
	if crowded && !p.walking {
		b.putDeeperEndToWork()
	}
	depth := b.depthOf(1 - p.worker)
	p.closest = lesser(p.closest, depth)
	p.walking = p.walking && depth > atCore && depth <= p.closest+astray
	return p.walking || crowded && depth > atCore && b.weights.SpareRadius > 0
}
