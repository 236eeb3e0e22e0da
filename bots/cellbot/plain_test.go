package cellbot

import "bottune/engine/cellularena"

// plainBoard is the evaluation's plain version: an array of squares and a queue,
// with nothing kept from one position to the next.
type plainBoard struct {
	width, height int
	squares       [cellularena.MaxWidth][cellularena.MaxHeight]plainSquare
}

type plainSquare struct {
	organ               cellularena.Organ
	protein             cellularena.Protein
	free                bool
	harvested, attacked [2]bool
	steps               int     // of the race
	reached             [2]bool // who got here in that many steps
}

type place struct{ x, y int }

var plainSteps = [4]place{{0, -1}, {1, 0}, {0, 1}, {-1, 0}}

// beside returns the square one step from p, or nil beyond the edge.
func (g *plainBoard) beside(p, step place) (*plainSquare, place) {
	p = place{p.x + step.x, p.y + step.y}
	if p.x < 0 || p.x >= g.width || p.y < 0 || p.y >= g.height {
		return nil, p
	}
	return &g.squares[p.x][p.y], p
}

func (g *plainBoard) load(s *cellularena.State) {
	*g = plainBoard{width: s.Width, height: s.Height}
	for x := range s.Width {
		for y := range s.Height {
			c, square := cellularena.CellAt(x, y), &g.squares[x][y]
			square.organ, square.protein = s.OrganAt(c), s.ProteinAt(c)
			square.free = square.organ.Type == cellularena.NoOrgan && !s.Walls.Has(c)
			if faced, _ := g.beside(place{x, y}, plainSteps[square.organ.Facing]); faced != nil {
				switch square.organ.Type {
				case cellularena.Harvester:
					faced.harvested[square.organ.Owner] = true
				case cellularena.Tentacle:
					faced.attacked[square.organ.Owner] = true
				}
			}
		}
	}
}

// race is a breadth-first search from every organ.
func (g *plainBoard) race() {
	queue := make([]place, 0, cellularena.NumCells)
	for x := range g.width {
		for y := range g.height {
			if square := &g.squares[x][y]; square.organ.Type != cellularena.NoOrgan {
				square.reached[square.organ.Owner] = true
				queue = append(queue, place{x, y})
			}
		}
	}
	for i := 0; i < len(queue); i++ {
		from := &g.squares[queue[i].x][queue[i].y]
		for _, step := range plainSteps {
			to, p := g.beside(queue[i], step)
			for player := range 2 {
				if to == nil || !to.free || !from.reached[player] || to.attacked[1-player] {
					continue
				}
				if to.steps == 0 {
					to.steps = from.steps + 1
					queue = append(queue, p)
				}
				to.reached[player] = to.reached[player] || to.steps == from.steps+1
			}
		}
	}
}

// within reports whether a player's organ is at most so many steps from a free square.
func (g *plainBoard) within(steps int, p place, player int) bool {
	for _, step := range plainSteps {
		square, next := g.beside(p, step)
		if square == nil {
			continue
		}
		if square.organ.Type != cellularena.NoOrgan && int(square.organ.Owner) == player {
			return true
		}
		if square.free && steps > 1 && g.within(steps-1, next, player) {
			return true
		}
	}
	return false
}

// plainTally is everything that the evaluation counts.
type plainTally struct {
	race                  raceResult
	organLead             int
	attackNear, attackFar int
	income                cellularena.Stock
}

func (g *plainBoard) tally(us int, falloff []points) (t plainTally) {
	t.race.nearest = [numProteins]int{unreachable, unreachable, unreachable, unreachable}
	for x := range g.width {
		for y := range g.height {
			square := &g.squares[x][y]
			ours, theirs := square.reached[us], square.reached[1-us]
			switch {
			case !square.free && ours:
				t.organLead++
			case !square.free && theirs:
				t.organLead--
			case ours && !theirs:
				t.race.ours++
			case theirs && !ours:
				t.race.theirs++
			}

			if p := square.protein; p != cellularena.NoProtein && square.harvested[us] {
				t.income[p]++
			} else if p != cellularena.NoProtein && ours {
				t.race.nearest[p] = min(t.race.nearest[p], square.steps)
				t.race.closeness[p] += falloff[square.steps]
			}

			if square.free && square.attacked[us] {
				if g.within(1, place{x, y}, 1-us) {
					t.attackNear++
				} else if g.within(2, place{x, y}, 1-us) {
					t.attackFar++
				}
			}
		}
	}
	return t
}

// evaluate scores a position with the prices that b has set for the turn.
func (g *plainBoard) evaluate(b *Bot, s *cellularena.State) (points, raceResult) {
	g.load(s)
	g.race()
	price, stock := &b.prices, s.Stock[b.us]
	t := g.tally(b.us, price.falloff[:])

	score := price.organ*points(t.organLead) + price.cell*points(t.race.ours) - price.rivalCell*points(t.race.theirs)
	score += price.attackNear*points(t.attackNear) + price.attackFar*points(t.attackFar)
	for p, income := range t.income {
		score += price.protein[p] * points(stock[p])
		score += price.harvester[p].scaled(price.harvesters[min(income, maxIncome)])
		score += price.nearness[p].scaled(t.race.closeness[p])
		if income == 0 {
			score -= price.missing[p] * points(min(max(t.race.nearest[p], 2), b.weights.MissingRadius))
		}
	}
	if t.income[0] == 0 && min(t.income[1], 1)+min(t.income[2], 1)+min(t.income[3], 1) < 2 {
		score -= price.starvation
	}
	if stock[cellularena.ProteinC] == 0 || stock[cellularena.ProteinD] == 0 {
		score -= price.stranded
	}
	return score + g.additions(b, s, &t), t.race
}
