// Package builtin makes games of the two engines and their bots.
package builtin

import (
	"context"
	"fmt"
	"strings"

	"bottune/internal/document"
	"bottune/internal/export"
	"bottune/internal/game"
	"bottune/internal/playable"
	"bottune/internal/process"
)

// All lists the built-in games.
var All = []*Host{snakeGame, cellularenaGame}

// A Host is one of our engines with our own bot.
type Host struct {
	Game             playable.Game // its default run takes about two minutes on two cores
	Shipped          []byte        // a weights file
	Recipe           export.Recipe
	contestObjective string // gives the scores that the contest's own referee does
	newEngine        func(timeScale float64) Engine
}

func newHost(h Host) *Host {
	h.Game.Host, h.Game.InProcess = &h, true
	h.Game = h.Game.With(game.Variant{})
	return &h
}

// An Engine plays a job, and writes the moves to the transcript unless that is nil.
// A seat that has no program is the built-in bot's.
type Engine interface {
	Play(ctx context.Context, job game.Job, programs []*process.Command, transcript *Transcript) (game.Result, error)
}

// NewEngine returns one worker's engine.
func (h *Host) NewEngine(timeScale float64) Engine { return h.newEngine(timeScale) }

// A Recorder is a playable.Host whose moves we see.
type Recorder interface {
	// Record plays a job to the contest's own end, whatever its objective.
	Record(ctx context.Context, job game.Job, timeScale float64) (*Transcript, error)
}

// A NameError says that no built-in game has the name that was given.
type NameError struct{ error }

// Find returns a built-in game by its name, in any letter case.
func Find(name string) (*Host, error) {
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
		names = append(names, game.Game.Name)
	}
	return names
}

func (h *Host) Named(name string) (game.Bot, error) {
	if name == playable.Writeup {
		return game.Bot{Weights: h.Game.Weights.Plain()}, nil
	}
	file, err := h.Game.Weights.Decode(h.Game.Name, "the shipped weights.json", h.Shipped)
	return game.Bot{Weights: file.Vector, Origin: file.Origin}, err
}

func (h *Host) NewPlayer(timeScale float64) game.Player {
	engine := h.newEngine(timeScale)
	return func(ctx context.Context, job game.Job) (game.Result, error) {
		return engine.Play(ctx, job, outsidePrograms(job), nil)
	}
}

func (h *Host) Record(ctx context.Context, job game.Job, timeScale float64) (*Transcript, error) {
	return h.RecordWith(ctx, job, outsidePrograms(job), timeScale)
}

// outsidePrograms returns the command of each seat that has one of its own.
func outsidePrograms(job game.Job) []*process.Command {
	programs := make([]*process.Command, len(job.Seats))
	for seat, bot := range job.Seats {
		if len(bot.Command) > 0 {
			programs[seat] = &process.Command{Args: bot.Command, Dir: bot.Dir}
		}
	}
	return programs
}
