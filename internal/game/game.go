// Package game holds the words that the other packages share: game, bot, job, result, fault and seed.
// It imports none of them.
package game

import "math"

// A Game is all that the tuner needs to know of one: how many play, and how to read their scores.
type Game struct {
	Name  string `json:"name"`
	Seats int    `json:"seats"`
	// Measure names the figure by which a bot is judged, such as "coverage".
	Measure string `json:"measure"`
	// Share is set when that figure lies in [0, 1]. With several seats it always does.
	Share bool `json:"share,omitempty"`
	// Minimize is set when the lower score is the better.
	Minimize bool `json:"minimize,omitempty"`
	// Relative is set when each seed counts alike whatever the scale of its scores,
	// so that two bots are compared by the ratio of their scores, not the difference.
	Relative bool `json:"relative,omitempty"`
	// Summed is set when the contest is known to add raw scores. Even an optimiser that would
	// rank the scores of each seed then weighs the seeds by their size.
	Summed bool `json:"summed,omitempty"`
	// Guessed is set when Relative is only a guess. A verdict must then hold for the sum too.
	Guessed bool `json:"-"`
}

// Points is 1 if our score beats theirs, a half for a draw, and otherwise 0.
func (g Game) Points(ours, theirs float64) float64 {
	switch {
	case ours == theirs:
		return 0.5
	case ours > theirs != g.Minimize:
		return 1
	}
	return 0
}

// MaxSeats is how many bots can play one game.
const MaxSeats = 8

// A Variant holds a game's own options. The tuner only hands it on, with each Job.
type Variant struct {
	Board     string `json:"board,omitempty"`
	Objective string `json:"objective,omitempty"`
}

// Gain is how much better a lone bot's score is than another's on the same seed. As a ratio it is taken
// of the larger magnitude, which treats both alike and holds for scores that are zero or negative.
func (g Game) Gain(ours, theirs float64) float64 {
	gain := ours - theirs
	if g.Minimize {
		gain = -gain
	}
	if g.Relative && gain != 0 {
		gain /= max(math.Abs(ours), math.Abs(theirs))
	}
	return gain
}

// AsSum returns the game as it is judged if raw scores add up.
func (g Game) AsSum() Game {
	g.Relative, g.Guessed = false, false
	return g
}

// Unbounded reports whether a few seeds can outweigh all others, as where raw scores add up.
func (g Game) Unbounded() bool { return g.Seats == 1 && !g.Share && !g.Relative }
