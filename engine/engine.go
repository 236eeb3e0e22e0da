// Package engine says what a game is to the tuner. The rules of each game are in a package below it.
package engine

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
}
