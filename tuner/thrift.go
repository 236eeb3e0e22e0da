package tuner

import (
	"math"
	"slices"

	"bottune/cmaes"
)

// thrift is what a run has learnt of which games are worth playing.
type thrift struct {
	// SeatAgreement is a running mean of (a - ½)(b - ½), where a and b are a candidate's points
	// from the two seats of one seed. SharedDuels is how many have gone into it.
	SeatAgreement float64 `json:"seat_agreement"`
	SharedDuels   int     `json:"shared_duels"`
	// Uninformative is the running share of the groups against the plan's opponents in which all
	// games were won, or ended alike.
	Uninformative float64 `json:"uninformative"`
	// Scatter is the mean distance of a lone bot's game from the others on its seed, over Scattered games.
	// Ruined is set once a game has ended far below them.
	Scatter   float64 `json:"scatter,omitempty"`
	Scattered int     `json:"scattered,omitempty"`
	Ruined    bool    `json:"ruined,omitempty"`
}

func (t *thrift) learn(trials []cmaes.Trial, records []Record) {
	const duelMemory, groupMemory = 200, 20
	for group := range groups(trials, records) {
		first, last := group[0], group[len(group)-1]
		switch {
		case first.OpponentRole == Mirror && first.Seed == last.Seed && first.Value != nil && last.Value != nil:
			t.SharedDuels++
			agreement := (*first.Value - 0.5) * (0.5 - *last.Value) // the return game is judged for the other side
			t.SeatAgreement += (agreement - t.SeatAgreement) / float64(min(t.SharedDuels, duelMemory))
		case first.OpponentRole == Opponent:
			differ := slices.ContainsFunc(group, func(r Record) bool { return !slices.Equal(r.Scores, first.Scores) })
			t.Uninformative -= t.Uninformative / groupMemory
			if !differ || slices.Min(pointsOf(group)) == 1 {
				t.Uninformative += 1.0 / groupMemory
			}
		}
	}
}

// watchForRuin notes whether the bot has rare disasters, which a short check could miss.
func (t *thrift) watchForRuin(game Game, trials []cmaes.Trial, records []Record) {
	const depth = 6 // times the scatter: nearly five standard deviations
	worst := 0.0
	for group := range groups(trials, records) {
		for _, gain := range gains(game, group) {
			t.Scattered++
			t.Scatter += (math.Abs(gain) - t.Scatter) / float64(t.Scattered)
			worst = min(worst, gain)
		}
	}
	t.Ruined = t.Ruined || worst < -depth*t.Scatter
}

// sharesSeed reports whether a duel's return game is played on the same seed. That cancels the
// seed's luck where it favours a seat. But where the two seats say the same, as on a symmetric map,
// the return game is a repeat. Then only a few duels share, to keep measuring.
func (t thrift) sharesSeed(duel int) bool {
	const fewest, measureEvery = 16, 15 // odd, so that both seats take turns
	return t.SharedDuels < fewest || t.SeatAgreement <= 0 || duel%measureEvery == 0
}

// onlyOpponents reports whether the plan's opponents get every game of the pool. Whoever names
// them wants to beat them, and even a little self-play can lead to another style. But there is
// nothing to learn from one who is always beaten, or who always wins alike.
func (r *run) onlyOpponents() bool { return r.steady() && r.Thrift.Uninformative < 0.5 }

// confidence returns how sure a forecast must be to end a game. A forecast says more for its CPU
// time than the endgame does, but near copies differ only there. So the bar rises as the run goes on.
func (r *run) confidence() float64 {
	const coldDoubt, warmDoubt, halvingGames = 0.2, 0.04, 20_000
	if r.Plan.Game.Seats == 1 {
		return 0
	}
	doubt := coldDoubt
	if r.Plan.Warm {
		doubt = warmDoubt
	}
	return 1 - doubt/math.Sqrt(1+3*float64(r.Games)/halvingGames)
}
