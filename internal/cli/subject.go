package cli

import (
	"cmp"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"bottune/internal/arena"
	"bottune/internal/config"
	"bottune/internal/document"
	"bottune/internal/games"
	"bottune/internal/own"
	"bottune/internal/process"
	"bottune/internal/store"
)

// A subject is the game and bot that a command works on, with the user's settings.
type subject struct {
	*config.Settings
	game  games.Game
	venue store.Venue
	own   *config.Own // nil for a built-in bot
}

// defaultConfig is read when nothing else names a game.
const defaultConfig = "tune.toml"

// loadSubject reads a command's settings and finds its game.
func loadSubject(cmd *cobra.Command) (*subject, error) {
	path := config.Path(cmd.Flags())
	settings, err := config.Load(cmd.Flags(), nil)
	if err != nil {
		return nil, err
	}
	if path == "" && settings.Game == "" && exists(defaultConfig) {
		path = defaultConfig
	}
	if path == "" {
		return newSubject(settings, nil)
	}
	file, err := config.ReadFile(path)
	if err != nil {
		return nil, err
	}
	if settings, err = config.Load(cmd.Flags(), file); err != nil {
		return nil, err
	}
	return newSubject(settings, file.Own)
}

func newSubject(settings *config.Settings, spec *config.Own) (s *subject, err error) {
	s = &subject{Settings: settings, own: spec}
	if s.game, err = s.findGame(); err != nil {
		return nil, err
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

func (s *subject) findGame() (game games.Game, err error) {
	switch {
	case s.own != nil && s.own.Referee != nil:
		game, err = own.WithReferee(cmp.Or(document.Fold(s.Game), own.DefaultName), s.own)
	case s.Game == "" && s.File != nil:
		err = fmt.Errorf("no game: set game to %s, or add a [referee]", strings.Join(games.Names(), " or "))
	case s.Game == "":
		return game, fmt.Errorf("no game: give --game %s, or a --config with a game or a [referee]", strings.Join(games.Names(), " or --game "))
	default:
		if game, err = games.Find(s.Game); err != nil {
			return game, s.Errorf("game", "%w", err)
		}
		if s.own != nil {
			game, err = own.OnEngine(game, s.own)
		}
	}
	if err != nil && s.File != nil {
		err = fmt.Errorf("%s: %w", s.File.Path, err)
	}
	return game, err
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

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// localPool returns this machine's players of the subject's games.
func (s *subject) localPool() arena.Pool {
	return arena.NewPool(s.Workers, func() arena.Player { return s.game.NewPlayer(s.TimeScale) })
}

// selector returns the flags that choose the same game in another command.
func (s *subject) selector() []string {
	var flags []string
	if s.own != nil && s.File != nil {
		flags = []string{"--config", s.File.Path}
	}
	if flags == nil || !s.InFile("game") && s.game.Name != own.DefaultName {
		flags = append(flags, "--game", s.game.Name)
	}
	return flags
}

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
