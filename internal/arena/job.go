// Package arena plays batches of games. A job is plain data and its result depends on nothing
// else, which is what makes a run repeatable, resumable and distributable.
package arena

import "context"

// The search sizes of a built-in bot.
const (
	Fast    = "fast"
	Contest = "contest"
)

// A Job is one game to play.
type Job struct {
	Game      string `json:"game"`
	Seed      int64  `json:"seed"`
	Board     string `json:"board,omitempty"`
	Objective string `json:"objective,omitempty"`
	Seats     []Bot  `json:"seats"`
}

// A Bot is the game's own bot with some weights, or else an outside program.
type Bot struct {
	Name    string    `json:"name"` // for people; it does not affect play
	Weights []float64 `json:"weights,omitempty"`
	Search  string    `json:"search,omitempty"`
	// BuiltIn names weights of the built-in bot, where Weights would be those of the user's own.
	BuiltIn string   `json:"built_in,omitempty"`
	Command []string `json:"command,omitempty"`
	Dir     string   `json:"dir,omitempty"` // in which the command runs
	Env     []string `json:"-"`             // added to the command's environment
}

// A Result is how a game ended.
type Result struct {
	Scores []float64 `json:"scores,omitempty"` // one a seat, unless the game failed
	Faults []Fault   `json:"faults,omitempty"`
	// Failure says why there are no scores: the user's referee broke, and nobody is to blame.
	Failure string `json:"failure,omitempty"`
}

// A Fault is a bot's misbehaviour, which loses it the game.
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
	Reported Cause = "reported" // the user's referee says that it failed
)

// A Player plays one game at a time, and may keep buffers from game to game.
// An error means that no game can be played, and stops the run.
type Player interface {
	Play(ctx context.Context, job Job) (Result, error)
}

// A Runner plays a batch, and hands each result to deliver in job order, from one goroutine.
// It stops at the first error, deliver's included. An interrupted game is never delivered.
type Runner interface {
	Run(ctx context.Context, jobs []Job, deliver func(index int, result Result) error) error
}
