package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"bottune/internal/arena"
	"bottune/internal/config"
	"bottune/internal/document"
	"bottune/internal/games"
	"bottune/internal/process"
	"bottune/internal/store"
	"bottune/weights"
)

// A subject is the game and bot that a command works on, with the user's settings.
type subject struct {
	*config.Settings
	game  games.Game
	venue store.Venue
}

// loadSubject reads a command's settings and finds its game.
func loadSubject(cmd *cobra.Command) (*subject, error) {
	var file *config.File
	if path := config.Path(cmd.Flags()); path != "" {
		var err error
		if file, err = config.ReadFile(path); err != nil {
			return nil, err
		}
	}
	settings, err := config.Load(cmd.Flags(), file)
	if err != nil {
		return nil, err
	}
	return newSubject(settings)
}

func newSubject(settings *config.Settings) (*subject, error) {
	s := &subject{Settings: settings}
	if s.Game == "" {
		return nil, fmt.Errorf("no game: give --game %s, or a --config that names one", strings.Join(games.Names(), " or --game "))
	}
	var err error
	if s.game, err = games.Find(s.Game); err != nil {
		return nil, s.Errorf("game", "%w", err)
	}
	if s.venue.Board, err = s.choice("board", s.Board, s.game.Boards); err != nil {
		return nil, err
	}
	if s.venue.Objective, err = s.choice("objective", s.Objective, s.game.Objectives); err != nil {
		return nil, err
	}
	s.venue.Game = s.game.Describe(s.venue.Objective)
	return s, nil
}

// choice picks one of a game's boards or objectives.
func (s *subject) choice(option, given string, offered []string) (string, error) {
	switch {
	case len(offered) == 0 && given == "":
		return "", nil
	case len(offered) == 0:
		return "", s.Errorf(option, "%s has no choice of %s", s.game.Name, option)
	case given == "":
		return offered[0], nil
	}
	chosen, err := document.OneOf(option, offered...)(given)
	if err != nil {
		return "", s.Errorf(option, "%w", err)
	}
	return chosen, nil
}

// A contender is a BOT as the user named it.
type contender struct {
	arena.Bot
	origin *weights.Origin // set if its weights came out of a run
}

// The BOTs that have names.
const (
	initialBot = "initial"
	writeupBot = "writeup"
	shippedBot = "shipped"
)

// bot reads a BOT. Its paths start from dir.
func (s *subject) bot(spec, dir string) (contender, error) {
	if command, ok := strings.CutPrefix(spec, "cmd:"); ok {
		return program(spec, command, dir)
	}
	c := contender{Bot: arena.Bot{Name: spec, Search: arena.Fast}}
	if s.Search != "" {
		c.Search = s.Search
	}
	if at := strings.LastIndex(spec, "@"); at > 0 && !exists(config.Resolve(dir, spec)) {
		search, err := config.ParseSearch(spec[at+1:])
		if err != nil && !strings.ContainsAny(spec[at:], `./\`) {
			return c, fmt.Errorf("%s: %w", spec, err)
		} else if err == nil {
			spec, c.Search = spec[:at], search
		}
	}
	file, err := s.weightsOf(spec, dir)
	for _, note := range file.Notes {
		fmt.Fprintln(os.Stderr, "note:", note)
	}
	c.Weights, c.origin = file.Vector, file.Origin
	return c, err
}

func program(name, command, dir string) (c contender, err error) {
	c.Name = name
	if c.Command, err = process.Split(command); err != nil {
		return c, fmt.Errorf("%s: %w", name, err)
	}
	c.Dir, err = filepath.Abs(dir) // so that a run can be resumed from anywhere
	return c, err
}

func (s *subject) weightsOf(name, dir string) (weights.File, error) {
	table := s.game.Weights
	switch strings.ToLower(name) {
	case initialBot:
		return weights.File{Vector: table.Initial()}, nil
	case writeupBot:
		return weights.File{Vector: table.Plain()}, nil
	case shippedBot:
		return table.Decode(s.game.Name, "the shipped weights.json", s.game.Shipped)
	}
	path := config.Resolve(dir, name)
	if inside := filepath.Join(path, store.WeightsFile); exists(inside) {
		path = inside // a run's folder, or a bot's
	}
	file, err := table.Read(s.game.Name, path)
	if errors.Is(err, fs.ErrNotExist) {
		err = fmt.Errorf("%w; a BOT is initial, writeup, shipped, a weights file or cmd:COMMAND", err)
	}
	return file, err
}

// tunable reads a BOT that must be weights, for an option that cannot take a program.
func (s *subject) tunable(spec, dir string) (contender, error) {
	c, err := s.bot(spec, dir)
	if err == nil && c.Command != nil {
		err = fmt.Errorf("%s is a program, and has no weights that tune can read", spec)
	}
	return c, err
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// runner returns what plays the subject's games.
func (s *subject) runner() arena.Runner {
	return arena.NewPool(s.Workers, func() arena.Player { return s.game.NewPlayer(s.TimeScale) })
}

// selector returns the flags that choose the same game in another command.
func (s *subject) selector() []string { return []string{"--game", s.game.Name} }

// command words a tune command about the same game, ready to paste.
func (s *subject) command(verb string, args ...string) string {
	words := strings.Fields("tune " + verb)
	return process.Quote(append(append(words, s.selector()...), args...)...)
}

// venueFlags returns the flags for a board and objective that are not the game's defaults.
func (s *subject) venueFlags() []string {
	var flags []string
	if s.venue.Board != "" && s.venue.Board != s.game.Boards[0] {
		flags = append(flags, "--board", s.venue.Board)
	}
	if s.venue.Objective != "" && s.venue.Objective != s.game.Objectives[0] {
		flags = append(flags, "--objective", s.venue.Objective)
	}
	return flags
}

func (s *subject) opponents() ([]arena.Bot, error) {
	if len(s.Opponents) > 0 && s.venue.Game.Seats == 1 {
		return nil, s.Errorf("opponent", "%s is a game for one, and has no opponents", s.game.Name)
	}
	var bots []arena.Bot
	for _, spec := range s.Opponents {
		opponent, err := s.bot(spec, s.Dir("opponent"))
		if err != nil {
			return nil, s.Errorf("opponent", "%w", err)
		}
		bots = append(bots, opponent.Bot)
	}
	return bots, nil
}
