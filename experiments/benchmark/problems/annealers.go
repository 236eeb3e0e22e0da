package problems

import (
	"math"
	"math/bits"
	"math/rand/v2"
	"slices"
)

// A schedule is a quantity that changes by one ratio at each step, as a temperature does.
type schedule struct{ now, ratio float64 }

func newSchedule(first, last float64, steps int) schedule {
	return schedule{first, math.Pow(last/first, 1/float64(steps))}
}

func (s *schedule) next() float64 {
	s.now *= s.ratio
	return s.now
}

// accepts is Metropolis's rule.
func accepts(rng *rand.Rand, cost, temperature float64) bool {
	return cost <= 0 || cost < temperature*rng.ExpFloat64()
}

var tour = solo("tour", lowest, solveTour, []knob{
	{"first_temperature", byRatio, 0.001, 10, 2, 0.2},
	{"last_temperature", byRatio, 0.0001, 1, 0.1, 0.01},
	{"reverse_chance", linear, 0, 1, 0.3, 0.6},
	{"shift_chance", linear, 0, 1, 0.3, 0.5},
	{"reach", whole, 2, 22, 5, 12},
	unused("log_share"),
})

// solveTour returns the length of a round trip. A move reverses a stretch of it, shifts the
// stretch's first city to its end, or swaps its two ends.
func solveTour(rng *rand.Rand, w []float64) float64 {
	const cities, steps = 24, 1000
	var x, y [cities]float64
	var order [cities + 1]int // it ends where it begins
	for i := range cities {
		x[i], y[i], order[i] = rng.Float64(), rng.Float64(), i
	}
	var distance [cities][cities]float64
	for a := range cities {
		for b := range a {
			distance[a][b] = math.Sqrt((x[a]-x[b])*(x[a]-x[b]) + (y[a]-y[b])*(y[a]-y[b]))
			distance[b][a] = distance[a][b]
		}
	}
	leg := func(i, j int) float64 { return distance[order[i]][order[j]] }
	heat := newSchedule(w[0], w[1], steps)
	for range steps {
		span := 1 + rng.IntN(int(w[4]))
		i := 1 + rng.IntN(cities-1-span)
		j, temperature := i+span, heat.next()
		cut := leg(i-1, i) + leg(j, j+1)
		switch {
		case span == 1 || rng.Float64() < w[2]:
			if accepts(rng, leg(i-1, j)+leg(i, j+1)-cut, temperature) {
				slices.Reverse(order[i : j+1])
			}
		case rng.Float64() < w[3]:
			if accepts(rng, leg(i-1, i+1)+leg(j, i)+leg(i, j+1)-leg(i, i+1)-cut, temperature) {
				city := order[i]
				copy(order[i:j], order[i+1:])
				order[j] = city
			}
		default:
			joined := leg(i-1, j) + leg(j, i+1) + leg(j-1, i) + leg(i, j+1)
			if accepts(rng, joined-leg(i, i+1)-leg(j-1, j)-cut, temperature) {
				order[i], order[j] = order[j], order[i]
			}
		}
	}
	length := 0.0
	for i := range cities {
		length += leg(i, i+1)
	}
	return length
}

var knapsack = solo("knapsack", highest, solveKnapsack, []knob{
	{"first_temperature", byRatio, 0.1, 1000, 300, 20},
	{"last_temperature", byRatio, 0.01, 100, 20, 2},
	{"first_penalty", byRatio, 0.05, 50, 10, 1},
	{"last_penalty", byRatio, 0.05, 50, 10, 3},
	{"pair_chance", linear, 0, 1, 0.1, 0.5},
	unused("log_share"),
	unused("restart_share"),
})

// solveKnapsack returns the best value that fits two limits. The search may pass them, for a penalty.
func solveKnapsack(rng *rand.Rand, w []float64) float64 {
	const items, steps, limit = 32, 800, 550
	type load struct{ value, mass, volume float64 }
	var change [items]load // that flipping each item would make
	for i := range change {
		mass, volume := 1+99*rng.Float64(), 1+99*rng.Float64()
		change[i] = load{(mass+volume)/2 + 60*rng.Float64(), mass, volume}
	}
	add := func(a, b load) load { return load{a.value + b.value, a.mass + b.mass, a.volume + b.volume} }
	excess := func(l load) float64 { return max(l.mass-limit, 0) + max(l.volume-limit, 0) }
	heat, penalty := newSchedule(w[0], w[1], steps), newSchedule(w[2], w[3], steps)
	now, best := load{}, 0.0
	for range steps {
		flips := []int{rng.IntN(items), rng.IntN(items)}
		if rng.Float64() >= w[4] || flips[0] == flips[1] {
			flips = flips[:1]
		}
		next := now
		for _, i := range flips {
			next = add(next, change[i])
		}
		if !accepts(rng, now.value-next.value+penalty.next()*(excess(next)-excess(now)), heat.next()) {
			continue
		}
		now = next
		for _, i := range flips {
			change[i] = load{-change[i].value, -change[i].mass, -change[i].volume}
		}
		if excess(now) == 0 {
			best = max(best, now.value)
		}
	}
	return best
}

var colouring = solo("colouring", lowest, solveColouring, []knob{
	{"first_temperature", byRatio, 0.05, 20, 5, 1},
	{"last_temperature", byRatio, 0.01, 5, 1, 0.1},
	{"greedy_chance", linear, 0, 1, 0, 0.3},
})

// solveColouring returns the edges whose ends share a colour. A greedy move takes the better of two
// colours, and costs two steps.
func solveColouring(rng *rand.Rand, w []float64) float64 {
	const vertices, edges, colours, steps = 48, 260, 3, 1000
	var neighbours [vertices]uint64
	for range edges {
		if a, b := rng.IntN(vertices), rng.IntN(vertices); a != b {
			neighbours[a] |= 1 << b
			neighbours[b] |= 1 << a
		}
	}
	var colour [vertices]int
	members := [colours]uint64{1<<vertices - 1}
	clashes := func(v, c int) int { return bits.OnesCount64(neighbours[v] & members[c]) }
	heat := newSchedule(w[0], w[1], steps)
	for step := 0; step < steps; step++ {
		v := rng.IntN(vertices)
		to := (colour[v] + 1 + rng.IntN(colours-1)) % colours
		if rng.Float64() < w[2] {
			step++
			heat.next()
			if third := colours - to - colour[v]; clashes(v, third) < clashes(v, to) {
				to = third
			}
		}
		if accepts(rng, float64(clashes(v, to)-clashes(v, colour[v])), heat.next()) {
			members[colour[v]] &^= 1 << v
			members[to] |= 1 << v
			colour[v] = to
		}
	}
	total := 0
	for v, c := range colour {
		total += clashes(v, c)
	}
	return float64(total) / 2
}

var placement = solo("placement", lowest, solvePlacement, []knob{
	{"first_temperature", byRatio, 0.1, 100, 30, 3},
	{"last_temperature", byRatio, 0.01, 10, 2, 0.2},
	{"near_chance", linear, 0, 1, 0.9, 0.4},
	{"wide_chance", linear, 0, 1, 0.5, 0.5},
	unused("log_share"),
})

// solvePlacement returns the length of the wires between parts on a grid. A move swaps two parts:
// any two, or neighbours in a row or a column.
func solvePlacement(rng *rand.Rand, w []float64) float64 {
	const columns, rows, parts, steps = 6, 4, 24, 700
	var wires [parts][]int
	for range 2 * parts {
		a, b := rng.IntN(parts), rng.IntN(parts)
		wires[a], wires[b] = append(wires[a], b), append(wires[b], a)
	}
	var at [parts]int // the part in each cell
	var place [parts][2]int
	for i := range parts {
		at[i], place[i] = i, [2]int{i % columns, i / columns}
	}
	length := func(part int) (total int) {
		for _, other := range wires[part] {
			across, down := place[part][0]-place[other][0], place[part][1]-place[other][1]
			total += max(across, -across) + max(down, -down)
		}
		return total
	}
	heat := newSchedule(w[0], w[1], steps)
	for range steps {
		from, to := rng.IntN(parts), rng.IntN(parts)
		if rng.Float64() < w[2] {
			to = (from + columns) % (rows * columns)
			if rng.Float64() < w[3] {
				to = from/columns*columns + (from+1)%columns
			}
		}
		a, b := at[from], at[to]
		before := length(a) + length(b)
		place[a], place[b] = place[b], place[a]
		if accepts(rng, float64(length(a)+length(b)-before), heat.next()) {
			at[from], at[to] = b, a
		} else {
			place[a], place[b] = place[b], place[a]
		}
	}
	total := 0
	for part := range parts {
		total += length(part)
	}
	return float64(total) / 2
}
