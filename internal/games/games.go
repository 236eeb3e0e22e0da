// Package games joins each game's rules to its bot. Only it and package replay, which draws them, name a game.
package games

import (
	"context"
	"time"

	"bottune/engine"
	"bottune/internal/arena"
	"bottune/internal/document"
	"bottune/internal/export"
	"bottune/internal/process"
	"bottune/weights"
)

// All lists the built-in games.
var All = []Game{snakeGame, cellularenaGame}

// A Game is a set of rules with a bot to tune.
type Game struct {
	Name    string
	Weights weights.Table
	Shipped []byte // a weights file

	// Boards and Objectives are the choices that the game offers, the default first.
	Boards, Objectives []string
	// Describe says how games played for an objective are judged.
	Describe func(objective string) engine.Game
	// ContestObjective gives the scores that the contest's own referee does.
	ContestObjective string

	// The default sizes of a run, which takes about two minutes on two cores, and of a match.
	TuneGames, CheckGames int

	Export export.Recipe

	// NewReferee returns a referee that multiplies outside programs' time limits by a scale.
	NewReferee func(timeScale float64) Referee
}

// A Referee plays a game, and writes the moves to the transcript unless that is nil.
type Referee interface {
	Play(ctx context.Context, job arena.Job, transcript *Transcript) (arena.Result, error)
}

// Find returns a built-in game by its name, in any letter case.
func Find(name string) (Game, error) {
	i, err := document.Choose("game", name, Names())
	if err != nil {
		return Game{}, err
	}
	return All[i], nil
}

// Names lists the built-in games.
func Names() []string {
	var names []string
	for _, game := range All {
		names = append(names, game.Name)
	}
	return names
}

// The weights that have names.
const (
	Initial = "initial" // as declared
	Writeup = "writeup" // the same, with every addition switched off
	Shipped = "shipped"
)

// Named returns the weights of a name, and whether it is one of those above.
func (g Game) Named(name string) (file weights.File, known bool, err error) {
	switch name {
	case Initial:
		return weights.File{Vector: g.Weights.Initial()}, true, nil
	case Writeup:
		return weights.File{Vector: g.Weights.Plain()}, true, nil
	case Shipped:
		file, err = g.Weights.Decode(g.Name, "the shipped weights.json", g.Shipped)
		return file, true, err
	}
	return file, false, nil
}

// NewPlayer returns one worker's player.
func (g Game) NewPlayer(timeScale float64) arena.Player { return player{g.NewReferee(timeScale)} }

type player struct{ referee Referee }

func (p player) Play(ctx context.Context, job arena.Job) (arena.Result, error) {
	return p.referee.Play(ctx, job, nil)
}

func startProgram(ctx context.Context, bot arena.Bot) (*process.Bot, error) {
	return process.StartBot(ctx, process.Command{Args: bot.Command, Env: bot.Env, Dir: bot.Dir})
}

func scaled(limit time.Duration, scale float64) time.Duration {
	return time.Duration(float64(limit) * scale)
}
