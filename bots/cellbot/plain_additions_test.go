package cellbot

import "bottune/engine/cellularena"

// This file is the plain version of the terms beyond the write-up. Like the prices,
// the sets that the Bot fixes at a turn's start are taken as given. The terms that
// only do arithmetic on stocks are shared, and have cases in tactics_test.go.

func (g *plainBoard) each(visit func(*plainSquare, place)) {
	for x := range g.width {
		for y := range g.height {
			visit(&g.squares[x][y], place{x, y})
		}
	}
}

// touches reports whether a square beside p passes a test.
func (g *plainBoard) touches(p place, test func(*plainSquare, place) bool) bool {
	for _, step := range plainSteps {
		if square, next := g.beside(p, step); square != nil && test(square, next) {
			return true
		}
	}
	return false
}

func (q *plainSquare) belongsTo(player int) bool {
	return q.organ.Type != cellularena.NoOrgan && int(q.organ.Owner) == player
}

func (q *plainSquare) wonBy(player int) bool {
	return q.free && q.reached[player] && !q.reached[1-player]
}

func (p place) cell() cellularena.Cell { return cellularena.CellAt(p.x, p.y) }

func (g *plainBoard) additions(b *Bot, s *cellularena.State, t *plainTally) points {
	sum := g.land(b) + b.foundation(&t.race) + b.means() - b.unfilled(&t.race) + b.tiebreak()
	if !b.sealed {
		sum += g.menace(b, s, b.us, b.prices.threat) - g.menace(b, s, b.rival, b.prices.danger)
		sum -= b.prices.airborne * points(t.race.ours-t.race.theirs-g.leadAgainstSpores(b))
	}
	return sum
}

func (g *plainBoard) land(b *Bot) (sum points) {
	g.each(func(q *plainSquare, p place) {
		var worth points
		if b.corridor.Has(p.cell()) {
			worth += b.prices.corridor
		}
		if q.protein != cellularena.NoProtein {
			worth += b.prices.larder
		}
		switch {
		case q.wonBy(b.us) && g.isExposed(p, b.us, frontDepth):
			sum += worth - b.prices.front
		case q.wonBy(b.us):
			sum += worth
		case q.wonBy(b.rival) && g.isExposed(p, b.rival, frontDepth):
			sum += b.prices.rivalFront - worth
		case q.wonBy(b.rival):
			sum -= worth
		}
	})
	return sum
}

func (g *plainBoard) isExposed(p place, player, steps int) bool {
	return steps > 0 && !g.squares[p.x][p.y].attacked[player] && g.touches(p, func(q *plainSquare, next place) bool {
		return q.free && q.reached[1-player] || q.wonBy(player) && g.isExposed(next, player, steps-1)
	})
}

// growsWithin reports whether a player can grow into a square within so many moves.
func (g *plainBoard) growsWithin(moves int, p place, player int) bool {
	q := &g.squares[p.x][p.y]
	return moves > 0 && q.free && !q.attacked[1-player] && g.touches(p, func(q *plainSquare, next place) bool {
		return q.belongsTo(player) || g.growsWithin(moves-1, next, player)
	})
}

// perilOf is 3 for a sure kill, 2 for one that can be blocked, 1 for one in two turns.
func (g *plainBoard) perilOf(victim place, attacker int) (level int) {
	for _, step := range plainSteps {
		switch q, p := g.beside(victim, step); {
		case q == nil:
		case g.growsWithin(1, p, attacker) && q.attacked[attacker]:
			level = 3
		case g.growsWithin(1, p, attacker):
			level = max(level, 2)
		case g.growsWithin(2, p, attacker):
			level = max(level, 1)
		}
	}
	return level
}

func (g *plainBoard) menace(b *Bot, s *cellularena.State, attacker int, price peril) (sum points) {
	if stock := b.nextStock(attacker); stock[cellularena.ProteinB] == 0 || stock[cellularena.ProteinC] == 0 {
		return 0
	}
	g.each(func(q *plainSquare, p place) {
		if !q.belongsTo(1 - attacker) {
			return
		}
		level := g.perilOf(p, attacker)
		x, y := q.organ.Parent.XY()
		if level > 0 && (q.organ.Type == cellularena.Root || g.perilOf(place{x, y}, attacker) < level) {
			each := [...]points{1: price.near, 2: price.open, 3: price.sure}[level]
			sum += each.scaled(b.prices.stake.breach + g.stake(b, s, p.cell()))
		}
	})
	return sum
}

// stake adds up the organs that descend from one, by walking up from every organ.
func (g *plainBoard) stake(b *Bot, s *cellularena.State, victim cellularena.Cell) (sum points) {
	g.each(func(q *plainSquare, p place) {
		c := p.cell()
		for q.organ.Type != cellularena.NoOrgan && c != victim && c != cellularena.NoCell {
			c = s.OrganAt(c).Parent
		}
		if c != victim {
			return
		}
		sum += onePoint
		faced, _ := g.beside(p, plainSteps[q.organ.Facing])
		if q.organ.Type == cellularena.Harvester && faced != nil && faced.protein != cellularena.NoProtein {
			sum += b.prices.stake.harvester
		} else if q.organ.Type == cellularena.Root {
			sum += b.prices.stake.root
		}
	})
	return sum
}

// leadAgainstSpores runs the race again, a step at a time, with the rival's spores.
func (g *plainBoard) leadAgainstSpores(b *Bot) (lead int) {
	stock := b.nextStock(b.rival)
	shoots := stock.Affords(cellularena.Root)
	plans := shoots && affordsSporerAndSpore(stock, &b.state.Income[b.rival])
	g.each(func(q *plainSquare, _ place) {
		q.steps, q.reached = 0, [2]bool{q.belongsTo(0), q.belongsTo(1)}
	})
	for steps, moved := 1, true; moved || steps <= 2; steps++ {
		moved = false
		enter := func(q *plainSquare, player int) {
			if q != nil && q.free && !q.attacked[1-player] && (q.steps == 0 || q.steps == steps) {
				q.steps, q.reached[player], moved = steps, true, true
			}
		}
		g.each(func(q *plainSquare, p place) {
			for player := range 2 {
				for d, step := range plainSteps {
					sporer := steps == 1 && shoots && q.organ.Type == cellularena.Sporer && int(q.organ.Facing) == d
					planned := steps == 2 && plans && q.steps == 1 && g.growsWithin(1, p, player)
					if !q.reached[player] || q.steps != steps-1 {
						break
					}
					to, next := g.beside(p, step)
					enter(to, player)
					for player == b.rival && (sporer || planned) && to != nil && to.free {
						to, next = g.beside(next, step)
						enter(to, player)
					}
				}
			}
		})
	}
	g.each(func(q *plainSquare, _ place) {
		if q.wonBy(b.us) {
			lead++
		} else if q.wonBy(b.rival) {
			lead--
		}
	})
	return lead
}
