package league

import (
	"math"
	"slices"

	"bottune/internal/stats"
)

// shares measures single players on the cases that all of them have played.
type shares struct {
	Rules
	cases  []int
	scores [][]float64 // by case and bot; NaN for a failed game
	shares [][]float64 // of the case's best score
}

func (l *League) shares() *shares {
	byCase, played := map[int][]float64{}, map[int]int{}
	s := &shares{Rules: l.Rules}
	for _, r := range l.rounds {
		g := r.games[0]
		if byCase[g.Case] == nil {
			byCase[g.Case] = slices.Repeat([]float64{math.NaN()}, l.Bots)
		}
		if g.Scores != nil {
			byCase[g.Case][g.Seats[0]] = g.Scores[0]
		}
		if played[g.Case]++; played[g.Case] == l.Bots {
			s.cases = append(s.cases, g.Case)
		}
	}
	slices.Sort(s.cases)
	for _, c := range s.cases {
		s.scores, s.shares = append(s.scores, byCase[c]), append(s.shares, l.sharesOfBest(byCase[c]))
	}
	return s
}

// sharesOfBest gives score / best, or best / score where lower is better. In general it is
// 1 - |score - best| / max(|score|, |best|), which also holds for zero and negative scores.
// A failed game gets 0, and so does a score of the other sign than the best.
func (r Rules) sharesOfBest(scores []float64) []float64 {
	best := math.NaN()
	for _, score := range scores {
		if math.IsNaN(best) || r.beats(score, best) == 1 {
			best = score
		}
	}
	shares := make([]float64, len(scores))
	for bot, score := range scores {
		if score == best {
			shares[bot] = 1
		} else if !math.IsNaN(score) {
			shares[bot] = max(0, 1-math.Abs(score-best)/max(math.Abs(score), math.Abs(best)))
		}
	}
	return shares
}

// beats is points for scores of which either may be a failure, which loses.
func (r Rules) beats(ours, theirs float64) float64 {
	switch failed, theyFailed := math.IsNaN(ours), math.IsNaN(theirs); {
	case failed && theyFailed:
		return 0.5
	case failed:
		return 0
	case theyFailed:
		return 1
	}
	return r.Points(ours, theirs)
}

func (s *shares) interval(bot int) stats.Interval {
	var sample stats.Sample
	for _, shares := range s.shares {
		sample.Add(shares[bot])
	}
	i := sample.Interval()
	return stats.Interval{Mean: i.Mean, Low: max(i.Low, 0), High: min(i.High, 1)}
}

// lead compares two bots case by case, which removes what the cases have in common.
func (s *shares) lead(a, b int) float64 {
	var gain stats.Sample
	for _, shares := range s.shares {
		gain.Add(shares[a] - shares[b])
	}
	i := gain.Interval()
	if i.Mean == 0 {
		return 0
	}
	return z95 * i.Mean / (i.High - i.Mean)
}

func (s *shares) comparisons() [][]comparison {
	byCase := make([][]comparison, len(s.scores))
	for i, scores := range s.scores {
		for b := range scores {
			for a := range b {
				byCase[i] = append(byCase[i], comparison{a, b, s.beats(scores[a], scores[b])})
			}
		}
	}
	return byCase
}
