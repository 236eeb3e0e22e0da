package tuner

import (
	"slices"

	"bottune/engine"
	"bottune/weights"
)

// A Game says how many play, and how their scores are judged. With one seat the measure is the
// mean score. With more it is the share of rivals beaten, a draw being half.
type Game = engine.Game

// A Variant holds a game's own options. The tuner only hands it on, with each Job.
type Variant struct {
	Board     string `json:"board,omitempty"`
	Objective string `json:"objective,omitempty"`
}

// A Job is one game to play. Its result should depend on nothing else: that makes a run repeatable.
type Job struct {
	Game string
	Seed int64 // positive, and below 2³¹
	Variant
	Seats []Bot
	Stage Stage
	Case  string // which of a game's fixed cases to play, if it has any
	// Retries is how often Player.Play tries again after a Failure, which may be an accident.
	Retries int
	// Confidence, if above 0, lets a game of several seats end as soon as a forecast gives one of
	// them that chance of winning. Only Tuning sets it, and a game is free to ignore it.
	Confidence float64
}

// A Stage says what a game is for. Only in Tuning may it be cut short, or differ from the real thing.
type Stage string

// The stages. A job with none counts as Matching.
const (
	Tuning   Stage = "tuning"
	Checking Stage = "check"
	Matching Stage = "match"
)

// Cases name the fixed inputs of a game that has only so many, such as files. They are played in
// turn, and statistics count cases rather than games. No case may be in both lists.
type Cases struct{ Tuning, Check []string }

// caseAt returns the case that is next after so many, or "" if there are none.
func caseAt(cases []string, turn int) string {
	if len(cases) == 0 {
		return ""
	}
	return cases[turn%len(cases)]
}

// A Bot is who plays in a seat.
type Bot struct {
	Name    string    `json:"name"`              // for people; it does not affect play
	Weights []float64 `json:"weights,omitempty"` // in the order of the plan's table
	Search  string    `json:"search,omitempty"`  // a size of search, for a bot that has several

	// An opponent without Weights is either one that the Runner knows by name, or a program.
	BuiltIn string   `json:"built_in,omitempty"`
	Command []string `json:"command,omitempty"`
	Dir     string   `json:"dir,omitempty"` // in which the command runs

	Role   Role            `json:"-"`                // set by a Run
	Origin *weights.Origin `json:"origin,omitempty"` // the run that its weights came out of, if any
}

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

// A Result is how a game ended.
type Result struct {
	Scores []float64 `json:"scores,omitempty"` // one a seat, unless the game failed
	// Forecast says that the game ended early, and that Scores holds each seat's expected points.
	Forecast bool    `json:"forecast,omitempty"`
	Faults   []Fault `json:"faults,omitempty"`
	// Failure says why there are no scores, such as a referee that broke.
	Failure string  `json:"failure,omitempty"`
	Retried int     `json:"retried,omitempty"` // how many tries had failed before this one
	Details Details `json:"details,omitzero"`
}

// Details are what a game log leaves out, so that a seed always gives the same log.
type Details struct {
	Seconds     float64   `json:"seconds,omitempty"`      // that the game took; Player.Play sets it
	SeatSeconds []float64 `json:"seat_seconds,omitempty"` // that each bot thought, if known
	Read        string    `json:"read,omitempty"`         // where the scores were read from
	Doubt       string    `json:"doubt,omitempty"`        // how else they might be read
}

// sound reports whether a result is one that more time or a second try would not have changed.
func (r Result) sound() bool {
	return r.Failure == "" && !slices.ContainsFunc(r.Faults, func(f Fault) bool { return f.Cause == Timeout })
}

// A Fault is a bot's misbehaviour. It is counted and shown; the scores say what it cost.
type Fault struct {
	Seat   int    `json:"seat"`
	Cause  Cause  `json:"cause"`
	Detail string `json:"detail,omitempty"`
}

// A Cause is a kind of misbehaviour.
type Cause string

// The causes under which faults are counted.
const (
	NoStart  Cause = "no-start" // it ended before its first answer
	Crash    Cause = "crash"
	Timeout  Cause = "timeout"
	Flood    Cause = "flood"
	Illegal  Cause = "illegal"  // a line that the rules do not allow
	Reported Cause = "reported" // a referee says that it failed
)
