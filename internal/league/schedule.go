package league

import (
	"math"
	"slices"
)

// A Budget is each bot's total of games. Every bot plays the Least. It goes on to a quarter of the Most
// while its place is in doubt, and to the Most while it is in doubt whether it is the best.
type Budget struct{ Least, Most int }

const (
	// settled is the lead, in standard errors, that ends a doubt. It is well above 2 because the
	// table is looked at after every batch.
	settled = 3.5

	// contending is how far a bot may be behind the leader, and still play on for the first place.
	contending = 2

	// A batch adds a third to a bot's games, and at least this many.
	smallestStep = 16
)

// Next returns the next batch of games, or none when the budget is met. It depends on nothing
// but the games so far.
func (l *League) Next(b Budget) []Game {
	if l.Seats == 1 {
		return l.nextCases(b)
	}
	var unfinished []Game
	for _, r := range l.rounds {
		for _, seats := range r.seatings {
			if !r.has(seats) {
				unfinished = append(unfinished, Game{Case: r.gameCase(), Seats: seats})
			}
		}
	}
	if unfinished != nil {
		return unfinished
	}
	r := l.ratings()
	p, order := newPlanner(l, r), l.order(r)
	for bot, games := range p.games {
		p.targets[bot] = step(games, b.limit(r, order, bot))
	}
	return p.batch()
}

// limit is how many games a bot deserves, as things stand.
func (b Budget) limit(e estimate, order []int, bot int) int {
	inDoubt := func(other int) bool { return other != bot && math.Abs(e.lead(bot, other)) < settled }
	switch {
	case !slices.ContainsFunc(order, inDoubt):
		return b.Least
	case bot == order[0] || bot == order[1] && inDoubt(order[0]) || e.lead(order[0], bot) < contending:
		return b.Most
	}
	return max(b.Least, b.Most/4)
}

func step(games, limit int) int { return min(games+max(smallestStep, games/3), limit) }

// nextCases has all single players play the same cases, as a share of the best needs them all.
// A newcomer first catches up, so that the table does not shrink to its few cases.
func (l *League) nextCases(b Budget) (batch []Game) {
	s, games := l.shares(), make([]int, l.Bots)
	for _, r := range l.rounds {
		games[r.lineup()[0]]++
	}
	common, order := len(s.cases), l.order(s)
	target := max(b.Least, min(slices.Max(games), b.Most))
	for bot := 0; bot < l.Bots && common >= target; bot++ {
		if limit := b.limit(s, order, bot); limit > common {
			target = step(common, limit)
		}
	}
	for c := 0; common < target && (l.Cases == 0 || c < l.Cases); c++ {
		before := len(batch)
		for bot := range l.Bots {
			if seats := []int{bot}; l.byKey[keyOf(c, [][]int{seats})] == nil {
				batch = append(batch, Game{Case: c, Seats: seats})
			}
		}
		if len(batch) > before {
			common++
		}
	}
	return batch
}
