// Package project turns what a user asks for into work: it resolves bots, plans and resumes runs,
// finds who plays the games, and guards exports. It parses no flags and prints nothing.
package project

import (
	"cmp"
	"errors"
	"fmt"

	"bottune/internal/config"
	"bottune/internal/document"
	"bottune/internal/games"
	"bottune/internal/store"
	"bottune/tuner"
)

// A Target is the game and bot that a command works on, with the user's settings.
type Target struct {
	*config.Settings
	Game    games.Game
	Info    games.Info
	Variant tuner.Variant
	spec    *games.Spec // from which Game was made
	stage   tuner.Stage // of its matches and replays; see UseCheck
	console Console
	exact   bool // an old weights file is refused rather than adapted
	warned  bool // of slips in the bot's files
}

// A Console is how the user hears of work under way.
type Console interface {
	Tell(message string)
	// Watch returns hooks that show a target's games. workers says who is playing them.
	Watch(t *Target, workers func() string) (hooks tuner.Hooks, done func())
}

// A Failure is an error that came up in the work itself. Every other is in what the user asked for.
type Failure struct{ error }

func (f Failure) Unwrap() error { return f.error }

// Failed marks an error from the work, unless it is a folder's refusal of what was asked.
func Failed(err error) error {
	if err == nil || errors.As(err, new(store.Refusal)) {
		return err
	}
	return Failure{err}
}

// DefaultConfig is read when nothing else names a game.
const DefaultConfig = "tune.toml"

// Open finds the game that some flags and variables name, themselves or through a config.
func Open(given *config.Settings, console Console) (*Target, error) {
	path := given.ConfigPath()
	if path == "" && config.Game.Of(given) == "" && store.Exists(DefaultConfig) {
		path = DefaultConfig
	}
	settings, spec, err := withConfig(given, path)
	if err != nil {
		return nil, err
	}
	return NewTarget(settings, spec, console)
}

func withConfig(given *config.Settings, path string) (*config.Settings, *games.Spec, error) {
	if path == "" {
		return given, nil, nil
	}
	file, err := config.ReadFile(path)
	if err != nil {
		return nil, nil, err
	}
	settings, err := given.Over(file, nil)
	return settings, file.Spec, err
}

// NewTarget is Open for settings that are complete. The spec may be nil.
func NewTarget(settings *config.Settings, spec *games.Spec, console Console) (t *Target, err error) {
	t = &Target{Settings: settings, spec: spec, console: console}
	t.Game, err = games.Open(config.Game.Of(t), spec)
	switch {
	case errors.As(err, new(games.NameError)):
		return nil, t.Errorf(config.Game, "%w", err)
	case err != nil && t.File != nil:
		return nil, fmt.Errorf("%s: %w", t.File.Path, err)
	case err != nil:
		return nil, err
	}
	t.Info = t.Game.Info()
	if t.Variant.Board, err = t.choice(config.Board, t.Info.Boards); err != nil {
		return nil, err
	}
	t.Variant.Objective, err = t.choice(config.Objective, t.Info.Objectives)
	return t, err
}

// choice picks one of a game's boards or objectives.
func (t *Target) choice(option config.Option[string], offered []string) (string, error) {
	given := option.Of(t)
	if given == "" {
		return cmp.Or(offered...), nil
	} else if len(offered) == 0 {
		return "", t.Errorf(option, "%s has no choice of %s", t.Info.Name, option.Name())
	}
	chosen, err := document.OneOf(option.Name(), offered...)(given)
	if err != nil {
		return "", t.Errorf(option, "%w", err)
	}
	return chosen, nil
}

// Judged says how the target's games are judged.
func (t *Target) Judged() tuner.Game { return t.Info.Describe(t.Variant.Objective) }

// LocalPool returns this machine's players of the target's games.
func (t *Target) LocalPool() tuner.Pool {
	return games.NewPool(t.Game, config.Workers.Of(t), config.TimeScale.Of(t))
}

func (t *Target) warn(message string) { t.console.Tell("warning: " + message) }
