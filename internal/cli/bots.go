package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"bottune/internal/arena"
	"bottune/internal/config"
	"bottune/internal/games"
	"bottune/internal/process"
	"bottune/internal/store"
	"bottune/weights"
)

// A contender is a BOT as the user named it.
type contender struct {
	arena.Bot
	origin *weights.Origin // set if its weights came out of a run
}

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
	if name := strings.ToLower(spec); s.own != nil && (name == games.Shipped || name == games.Writeup) {
		if c.BuiltIn = name; s.own.Referee != nil {
			return c, fmt.Errorf("%s is a built-in bot, which cannot play your own game; use initial, a weights file or cmd:COMMAND", spec)
		}
		return c, nil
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
	if file, named, err := s.game.Named(strings.ToLower(name)); named {
		return file, err
	}
	path := config.Resolve(dir, name)
	if inside := filepath.Join(path, store.WeightsFile); exists(inside) {
		path = inside // a run's folder, or a bot's
	}
	file, err := s.game.Weights.Read(s.game.Name, path)
	if errors.Is(err, fs.ErrNotExist) {
		err = fmt.Errorf("%w; a BOT is initial, writeup, shipped, a weights file or cmd:COMMAND", err)
	}
	return file, err
}

// tunable reads a BOT that must be weights, for an option that cannot take a program.
func (s *subject) tunable(spec, dir string) (contender, error) {
	c, err := s.bot(spec, dir)
	switch {
	case err == nil && c.Command != nil:
		err = fmt.Errorf("%s is a program, and has no weights that tune can read", spec)
	case err == nil && c.BuiltIn != "":
		err = fmt.Errorf("%s is the built-in bot, whose weights are not your bot's", spec)
	}
	return c, err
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
