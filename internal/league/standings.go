package league

import (
	"cmp"
	"slices"

	"bottune/internal/stats"
	"bottune/tuner"
)

// An estimate is what the games say about each bot's strength.
type estimate interface {
	interval(bot int) stats.Interval
	// lead is how far a is ahead of b, in standard errors.
	lead(a, b int) float64
}

// A Standing is a bot's row in the table.
type Standing struct {
	Bot   int    `json:"-"`
	Name  string `json:"name"`
	Games int    `json:"games"`
	// Interval is in Elo above the league's mean or, for one seat, a share of the best score.
	stats.Interval
	// Ahead says that it is better than each row below, with 95% confidence. Their
	// intervals may overlap even so, as they share much of their doubt.
	Ahead bool `json:"ahead"`
	// Summed is its share if raw scores add up, where the measure is only guessed and that puts the bots in
	// another order.
	Summed   *float64            `json:"summed_share,omitempty"`
	Score    float64             `json:"score"`   // the mean, of the games that have one
	Seconds  float64             `json:"seconds"` // the mean length of its games
	Faults   map[tuner.Cause]int `json:"faults"`
	Failures int                 `json:"failures"`
	Against  []HeadToHead        `json:"against"` // by row
}

// A HeadToHead is a bot's record against one other: by game or, for one seat, by case.
type HeadToHead struct {
	tuner.Tally
	stats.Interval // of the share of points
}

// Games returns how many results the record holds.
func (h HeadToHead) Games() int { return h.Wins + h.Draws + h.Losses }

// Verdict says whether the bot has been shown to beat the other, or to lose to it.
func (h HeadToHead) Verdict() tuner.Verdict {
	switch {
	case h.Low > 0.5:
		return tuner.Better
	case h.High < 0.5:
		return tuner.Worse
	}
	return tuner.Undecided
}

// Standings returns the table, best first.
func (l *League) Standings() (table []Standing) {
	var e, summed estimate
	var byCase [][]comparison
	rounds := l.rounds
	if l.Seats == 1 {
		s := l.shares()
		e, byCase = s, s.comparisons()
		if l.Guessed {
			summed = s.measuredBy(l.AsSum())
		}
		rounds = slices.DeleteFunc(slices.Clone(rounds), func(r *round) bool {
			_, common := slices.BinarySearch(s.cases, r.gameCase())
			return !common
		})
	} else {
		e, byCase = l.ratings(), l.comparisons()
	}
	records, order := headToHead(l.Bots, byCase), l.order(e)
	split := summed != nil && disagree(e, summed, order)
	for row, bot := range order {
		s := totals(bot, rounds)
		below := order[row+1:]
		s.Interval = e.interval(bot)
		s.Ahead = isAhead(e, bot, below)
		if split {
			s.Summed = new(summed.interval(bot).Mean)
			s.Ahead = s.Ahead && isAhead(summed, bot, below)
		}
		if s.Ahead && s.Failures > 0 && l.Seats > 1 {
			s.Ahead = isAhead(l.blaming(bot).ratings(), bot, below)
		}
		for _, other := range order {
			s.Against = append(s.Against, records[bot][other])
		}
		table = append(table, s)
	}
	return table
}

func isAhead(e estimate, bot int, others []int) bool {
	return len(others) > 0 && !slices.ContainsFunc(others, func(other int) bool { return e.lead(bot, other) <= z95 })
}

// disagree reports whether two estimates put some two bots in opposite orders, one of them with proof.
func disagree(e, other estimate, order []int) bool {
	for row, a := range order {
		for _, b := range order[:row] {
			if lead := other.lead(a, b); lead > z95 || lead > 0 && e.lead(b, a) > z95 {
				return true
			}
		}
	}
	return false
}

// blaming returns the league in which a bot lost each of its games that failed. Left out, those
// would flatter a bot that breaks the referee when it is losing.
func (l *League) blaming(bot int) *League {
	blamed := New(l.Rules)
	for _, r := range l.rounds {
		for _, g := range r.games {
			if g.Scores == nil && slices.Contains(g.Seats, bot) {
				for _, seated := range g.Seats {
					score := 0.0
					if (seated == bot) == l.Minimize {
						score = 1
					}
					g.Scores = append(g.Scores, score)
				}
			}
			blamed.Add(g)
		}
	}
	return blamed
}

// totals counts a bot's games, and what went wrong in them.
func totals(bot int, rounds []*round) Standing {
	s := Standing{Bot: bot, Faults: map[tuner.Cause]int{}}
	var scores, seconds stats.Sample
	for _, r := range rounds {
		if !slices.Contains(r.lineup(), bot) {
			continue
		}
		for _, g := range r.games {
			seconds.Add(g.Details.Seconds)
			if g.Scores == nil {
				s.Failures++
			} else {
				scores.Add(g.Scores[slices.Index(g.Seats, bot)])
			}
			for _, fault := range g.Faults {
				if g.Seats[fault.Seat] == bot {
					s.Faults[fault.Cause]++
				}
			}
		}
	}
	s.Games, s.Score, s.Seconds = seconds.Count(), scores.Mean(), seconds.Mean()
	return s
}

// order lists the bots, best first.
func (r Rules) order(e estimate) []int {
	bots, means := make([]int, r.Bots), make([]float64, r.Bots)
	for bot := range bots {
		bots[bot], means[bot] = bot, e.interval(bot).Mean
	}
	slices.SortStableFunc(bots, func(a, b int) int { return cmp.Compare(means[b], means[a]) })
	return bots
}

func headToHead(bots int, byCase [][]comparison) [][]HeadToHead {
	records, samples := square[HeadToHead](bots), square[stats.Sample](bots)
	for _, comparisons := range byCase {
		onCase := map[[2]int]stats.Sample{} // the games of a case are one value, as they are not independent
		for _, c := range comparisons {
			for _, side := range []comparison{c, {c.b, c.a, 1 - c.points}} {
				records[side.a][side.b].Add(side.points)
				sample := onCase[[2]int{side.a, side.b}]
				sample.Add(side.points)
				onCase[[2]int{side.a, side.b}] = sample
			}
		}
		for pair, sample := range onCase {
			samples[pair[0]][pair[1]].Add(sample.Mean())
		}
	}
	for a := range bots {
		for b := range bots {
			records[a][b].Interval = samples[a][b].RateInterval()
		}
	}
	return records
}

// Cycles finds the rows a, b and c of which each has been shown to beat the next, and c to beat a.
// No single number can rank such bots.
func Cycles(table []Standing) [][3]int {
	cycles := [][3]int{}
	beats := func(a, b int) bool { return table[a].Against[b].Verdict() == tuner.Better }
	for a := range table {
		for b := a + 1; b < len(table); b++ {
			for c := a + 1; c < len(table); c++ {
				if beats(a, b) && beats(b, c) && beats(c, a) {
					cycles = append(cycles, [3]int{a, b, c})
				}
			}
		}
	}
	return cycles
}
