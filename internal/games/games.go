// Package games plays games for the tuner: a built-in bot or the user's own on one of our engines,
// or anything behind the user's own referee.
package games

import (
	"cmp"
	"context"

	"bottune/internal/document"
	"bottune/internal/export"
	"bottune/tuner"
	"bottune/weights"
)

// A Game is a set of rules with a bot to tune.
type Game interface {
	Info() Info
	// NewPlayer returns one worker's player, which multiplies outside programs' time limits by a scale.
	NewPlayer(timeScale float64) tuner.Player
	// Named returns the bot called Writeup or Shipped.
	Named(name string) (tuner.Bot, error)

	// CheckJob and CheckResult refuse what another machine should never have sent.
	CheckJob(tuner.Job) error
	CheckResult(tuner.Job, tuner.Result) error
	// Identity tells whether another machine plays the game alike.
	Identity() Identity
	// Rules returns a text that changes with whatever decides how games end, other than the user's bot.
	Rules() string
	// Files returns the hashes by which a run that has no copy of the bot notices that it has changed.
	Files() map[string]string
	// Lint returns what in the user's setup is allowed, but is more often a slip.
	Lint(weights.Table) []Slip
}

// A Replayer is a Game whose moves we see.
type Replayer interface {
	// Record plays a job to the contest's own end, whatever its objective.
	Record(ctx context.Context, job tuner.Job, timeScale float64) (*Transcript, error)
}

// An Exporter is a Game whose bot we can write as one file for the contest site.
type Exporter interface{ Recipe() export.Recipe }

// Info is the facts of a Game.
type Info struct {
	Name    string
	Weights weights.Table
	// Boards and Objectives are the choices that the game offers, the default first.
	Boards, Objectives []string
	// Describe says how games played for an objective are judged.
	Describe func(objective string) tuner.Game
	// Inert, if set, names the weights that can change no game of a run from a start.
	Inert func(start tuner.Bot) []string
	// The default sizes of a run and of a match.
	TuneGames, CheckGames int

	InProcess    bool     // no outside program takes part, so a job always has the same result
	Searches     bool     // the built-in bot has search sizes
	Seedless     bool     // no command is told the seed
	BotIsReferee bool     // the referee's command starts no bot, and so is the bot
	Sources      []string // the paths of the user's files that declare weights
	GuessInvalid bool     // lower is better, and the config does not say which scores mean failure
	Hints        []string // at what is probably a slip in the config
	SeedAdvice   string   // what to try if the referee ignores its seed
}

// DefaultVariant returns the first of each choice.
func (i Info) DefaultVariant() tuner.Variant {
	return tuner.Variant{Board: cmp.Or(i.Boards...), Objective: cmp.Or(i.Objectives...)}
}

// The bots that have names.
const (
	Initial = "initial" // as declared
	Writeup = "writeup" // the built-in bot, with every addition switched off
	Shipped = "shipped" // the built-in bot, tuned
)

// The search sizes of a built-in bot.
const (
	Fast    = "fast"
	Contest = "contest"
)

// Open returns the game of a name and of a config's tables. Either may be missing.
func Open(name string, spec *Spec) (Game, error) {
	if spec != nil && spec.Referee != nil {
		return newRefereed(cmp.Or(document.Fold(name), DefaultName), spec)
	}
	builtIn, err := Find(name)
	if err != nil {
		return nil, err
	} else if spec == nil {
		return builtIn, nil
	}
	return newOnEngine(builtIn, spec)
}

// NewPool returns so many players of a game.
func NewPool(game Game, workers int, timeScale float64) tuner.Pool {
	pool := make(tuner.Pool, workers)
	for i := range pool {
		pool[i] = game.NewPlayer(timeScale)
	}
	return pool
}
