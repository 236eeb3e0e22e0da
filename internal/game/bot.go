package game

import "strings"

// A Bot is who plays in a seat.
type Bot struct {
	Name    string    `json:"name"`              // for people; it does not affect play
	Weights []float64 `json:"weights,omitempty"` // in the order of the plan's table
	Search  string    `json:"search,omitempty"`  // a size of search, for a bot that has several

	// An opponent without Weights is either one that the Runner knows by name, or a program.
	BuiltIn string   `json:"built_in,omitempty"`
	Command []string `json:"command,omitempty"`
	Dir     string   `json:"dir,omitempty"` // in which the command runs

	Role   Role    `json:"-"`                // set by a Run
	Origin *Origin `json:"origin,omitempty"` // the run that its weights came out of, if any
}

// Program is the same for bots that are the same program, whatever their weights. It is "" for the bot being tuned.
func (b Bot) Program() string { return b.BuiltIn + strings.Join(b.Command, " ") }

// A Role is the part that a bot plays in a run.
type Role string

// The roles.
const (
	Start     Role = "start"
	Candidate Role = "candidate"
	Mirror    Role = "mirror"   // the other candidate in a duel
	Champion  Role = "champion" // the tuned weights at an earlier point
	Tuned     Role = "tuned"
	Shipped   Role = "shipped"
	Opponent  Role = "opponent" // one of the plan's Opponents
)

// An Origin says which run some weights came from.
type Origin struct {
	Seed  int64 `json:"seed,string"` // text, as many JSON readers round large integers
	Games int   `json:"games"`
}
