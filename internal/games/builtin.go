package games

import (
	"context"
	"fmt"
	"strings"
	"time"

	"bottune/internal/document"
	"bottune/internal/export"
	"bottune/internal/process"
	"bottune/tuner"
	"bottune/weights"
)

// All lists the built-in games.
var All = []*BuiltIn{snakeGame, cellularenaGame}

// A BuiltIn is one of our engines with our own bot.
type BuiltIn struct {
	info             Info   // its default run takes about two minutes on two cores
	shipped          []byte // a weights file
	contestObjective string // gives the scores that the contest's own referee does
	recipe           export.Recipe
	newEngine        func(timeScale float64) gameEngine
}

// A gameEngine plays a job, and writes the moves to the transcript unless that is nil.
// A seat that has no program is the built-in bot's.
type gameEngine interface {
	play(ctx context.Context, job tuner.Job, programs []*process.Command, transcript *Transcript) (tuner.Result, error)
}

// A NameError says that no built-in game has the name that was given.
type NameError struct{ error }

// Find returns a built-in game by its name, in any letter case.
func Find(name string) (*BuiltIn, error) {
	if name == "" {
		return nil, fmt.Errorf("no game: give --game %s, or a config with a game or a [referee]", strings.Join(Names(), " or --game "))
	}
	i, err := document.Choose("game", name, Names())
	if err != nil {
		return nil, NameError{err}
	}
	return All[i], nil
}

// Names lists the built-in games.
func Names() (names []string) {
	for _, game := range All {
		names = append(names, game.info.Name)
	}
	return names
}

func (g *BuiltIn) Info() Info                { return g.info }
func (g *BuiltIn) Recipe() export.Recipe     { return g.recipe }
func (g *BuiltIn) Files() map[string]string  { return nil }
func (g *BuiltIn) Lint(weights.Table) []Slip { return nil }

func (g *BuiltIn) Named(name string) (tuner.Bot, error) {
	if name == Writeup {
		return tuner.Bot{Weights: g.info.Weights.Plain()}, nil
	}
	file, err := g.info.Weights.Decode(g.info.Name, "the shipped weights.json", g.shipped)
	return tuner.Bot{Weights: file.Vector, Origin: file.Origin}, err
}

func (g *BuiltIn) NewPlayer(timeScale float64) tuner.Player {
	engine := g.newEngine(timeScale)
	return func(ctx context.Context, job tuner.Job) (tuner.Result, error) {
		return engine.play(ctx, job, outsidePrograms(job), nil)
	}
}

func (g *BuiltIn) Record(ctx context.Context, job tuner.Job, timeScale float64) (*Transcript, error) {
	return g.record(ctx, job, outsidePrograms(job), timeScale)
}

// outsidePrograms returns the command of each seat that has one of its own.
func outsidePrograms(job tuner.Job) []*process.Command {
	programs := make([]*process.Command, len(job.Seats))
	for seat, bot := range job.Seats {
		if len(bot.Command) > 0 {
			programs[seat] = &process.Command{Args: bot.Command, Dir: bot.Dir}
		}
	}
	return programs
}

func scaled(limit time.Duration, scale float64) time.Duration {
	return time.Duration(float64(limit) * scale)
}
