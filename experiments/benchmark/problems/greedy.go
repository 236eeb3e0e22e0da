package problems

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
)

var dispatch = solo("dispatch", lowest, solveDispatch, []knob{
	{"duration", linear, 0, 5, 1, 1},
	{"worth", linear, 0, 10, 1, 3},
	{"worth_by_duration", linear, 0, 30, 1, 10},
	{"slack", linear, 0, 2, 1, 0.3},
	{"setup", linear, 0, 10, 1, 3},
	{"late", linear, -10, 10, 0, 2},
	{"family_left", linear, -2, 2, 0, 0},
	unused("log_share"),
	unused("noise"),
})

// solveDispatch orders jobs on one machine by a priority rule, and returns their weighted lateness.
// A change of family needs a setup.
func solveDispatch(rng *rand.Rand, w []float64) float64 {
	const count, families, setupTime, fixedCost = 30, 4, 4, 100
	type job struct {
		duration, worth, due float64
		family               int
	}
	jobs := make([]job, count)
	var left [families]float64
	for i := range jobs {
		jobs[i] = job{1 + 9*rng.Float64(), 1 + 4*rng.Float64(), 10 + 140*rng.Float64(), rng.IntN(families)}
		left[jobs[i].family]++
	}
	now, family, cost := 0.0, 0, float64(fixedCost)
	for len(jobs) > 0 {
		chosen, highest := 0, math.Inf(-1)
		for i, j := range jobs {
			setup := setupTime * flag(j.family != family)
			slack := j.due - now - setup - j.duration
			priority := -w[0]*j.duration + w[1]*j.worth + w[2]*j.worth/j.duration - w[3]*max(slack, 0) -
				w[4]*setup + w[5]*flag(slack < 0) + w[6]*left[j.family]
			if priority > highest {
				chosen, highest = i, priority
			}
		}
		j := jobs[chosen]
		now += setupTime*flag(j.family != family) + j.duration
		cost += j.worth * max(now-j.due, 0)
		family = j.family
		left[family]--
		jobs = slices.Delete(jobs, chosen, chosen+1)
	}
	return cost
}

var courier = solo("courier", highest, solveCourier, []knob{
	{"distance", linear, 0, 20, 5, 10},
	{"prize", linear, 0, 5, 2.5, 1},
	{"prize_by_time", linear, 0, 1, 0.5, 0.1},
	{"waiting", linear, 0, 20, 1, 8},
	{"time_to_close", linear, -2, 4, 0, 0.5},
	{"neighbours", linear, 0, 2, 1, 0.2},
	{"from_centre", linear, -5, 5, 0, 0.5},
	{"from_home_late", linear, -5, 10, 0, 1},
	{"turn", linear, -2, 2, 0, 0},
	unused("log_share"),
	unused("noise"),
	unused("tie_break"),
})

// solveCourier returns the prizes that a greedy courier collects from shops with opening hours.
func solveCourier(rng *rand.Rand, w []float64) float64 {
	const count, day, openFor, near = 40, 4.0, 1.5, 0.2
	type shop struct{ x, y, prize, opens, neighbours, fromHome float64 }
	length := func(dx, dy float64) float64 { return math.Sqrt(dx*dx + dy*dy) }
	shops := make([]shop, count)
	for i := range shops {
		s := shop{x: rng.Float64() - 0.5, y: rng.Float64() - 0.5, prize: rng.Float64(), opens: (day - 1) * rng.Float64()}
		s.fromHome = length(s.x, s.y)
		for k, other := range shops[:i] {
			if length(s.x-other.x, s.y-other.y) < near {
				s.neighbours += other.prize
				shops[k].neighbours += s.prize
			}
		}
		shops[i] = s
	}
	var at shop
	var now, total, headingX, headingY float64
	for {
		chosen, highest, arrival := -1, math.Inf(-1), 0.0
		for i, s := range shops {
			distance := length(s.x-at.x, s.y-at.y)
			served := max(now+distance, s.opens)
			if served > s.opens+openFor || served+s.fromHome > day {
				continue
			}
			onward := flag((s.x-at.x)*headingX+(s.y-at.y)*headingY > 0)
			value := -w[0]*distance + w[1]*s.prize + w[2]*s.prize/(served-now+0.05) - w[3]*(served-now-distance) -
				w[4]*(s.opens+openFor-served) + w[5]*s.neighbours - (w[6]+w[7]*now/day)*s.fromHome + w[8]*onward
			if value > highest {
				chosen, highest, arrival = i, value, served
			}
		}
		if chosen < 0 {
			return total
		}
		headingX, headingY = shops[chosen].x-at.x, shops[chosen].y-at.y
		at, now = shops[chosen], arrival
		total += at.prize
		shops = slices.Delete(shops, chosen, chosen+1)
	}
}

var coins = solo("coins", highest, solveCoins, []knob{
	{"best_next", linear, 0, 3, 2, 0.7},
	{"all_next", linear, 0, 1, 0.5, 0.1},
	{"exits", linear, -5, 10, 0, 1},
	{"dead_end", byRatio, 1, 1000, 2, 50},
	{"from_centre", linear, -2, 4, 2, 0.2},
	unused("log_share"),
})

// solveCoins returns the coins on a walk that never meets itself, by a narrow beam search.
func solveCoins(rng *rand.Rand, w []float64) float64 {
	const side, moves, width = 8, 28, 3
	type walk struct {
		blocked      uint64
		cell         int
		total, value float64
	}
	var worth [side * side]float64
	first := walk{cell: side*side/2 + side/2}
	for cell := range worth {
		worth[cell] = 9 * rng.Float64() * rng.Float64()
		if x, y := cell%side, cell/side; x == 0 || y == 0 || y == side-1 || cell == first.cell {
			first.blocked |= 1 << cell // the first column is both walls
		}
	}
	steps := [4]int{-side, -1, 1, side}
	evaluate := func(k walk) float64 {
		var best, all, exits float64
		for _, step := range steps {
			if next := k.cell + step; k.blocked>>next&1 == 0 {
				best, all, exits = max(best, worth[next]), all+worth[next], exits+1
			}
		}
		fromCentre := math.Abs(float64(k.cell%side)-4) + math.Abs(float64(k.cell/side)-3.5)
		return k.total + w[0]*best + w[1]*all + w[2]*exits - w[3]*flag(exits == 0) - w[4]*fromCentre
	}
	beam, children, record := []walk{first}, []walk(nil), 0.0
	for range moves {
		children = children[:0]
		for _, parent := range beam {
			for _, step := range steps {
				if cell := parent.cell + step; parent.blocked>>cell&1 == 0 {
					child := walk{blocked: parent.blocked | 1<<cell, cell: cell, total: parent.total + worth[cell]}
					child.value = evaluate(child)
					children, record = append(children, child), max(record, child.total)
				}
			}
		}
		slices.SortFunc(children, func(a, b walk) int { return cmp.Compare(b.value, a.value) })
		beam = append(beam[:0], children[:min(width, len(children))]...)
	}
	return record
}

var packing = solo("packing", lowest, solvePacking, []knob{
	{"room_left", linear, -2, 4, 0, 1},
	{"imbalance", linear, 0, 5, 4, 1},
	{"alignment", linear, -3, 3, -1, 0},
	{"nearly_full", linear, 0, 3, 0, 0.5},
	{"full_below", linear, 0, 0.5, 0.4, 0.15},
	{"new_bin", linear, 0, 6, 1, 3},
	{"age", linear, -1, 1, 0, 0},
	unused("log_share"),
})

// solvePacking returns the bins that items of two sizes need, each placed as it comes. Only a few
// bins are open, and a new one closes the fullest. The last ones count by what they hold.
func solvePacking(rng *rand.Rand, w []float64) float64 {
	const items, open = 150, 5
	type bin struct{ a, b float64 } // the room left
	bins, closed := slices.Repeat([]bin{{1, 1}}, open), 0.0
	for range items {
		a, b := 0.05+0.5*rng.Float64(), 0.05+0.5*rng.Float64()
		chosen, least, fullest := -1, w[5], 0
		for i, room := range bins {
			if room.a+room.b < bins[fullest].a+bins[fullest].b {
				fullest = i
			}
			leftA, leftB := room.a-a, room.b-b
			cost := w[0]*(leftA+leftB) + w[1]*math.Abs(leftA-leftB) - w[2]*(a*room.a+b*room.b) -
				w[3]*flag(max(leftA, leftB) < w[4]) + w[6]*float64(i)/open
			if min(leftA, leftB) >= 0 && cost < least {
				chosen, least = i, cost
			}
		}
		if chosen < 0 {
			bins, chosen = append(slices.Delete(bins, fullest, fullest+1), bin{1, 1}), open-1
			closed++
		}
		bins[chosen] = bin{bins[chosen].a - a, bins[chosen].b - b}
	}
	for _, room := range bins {
		closed += 1 - min(room.a, room.b)
	}
	return closed
}
