package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"bottune/internal/arena"
	"bottune/internal/config"
	"bottune/internal/document"
	"bottune/internal/games"
	"bottune/internal/replay"
	"bottune/internal/store"
)

func newReplayCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "replay (--game GAME --seed S BOT [BOT2] | LOG)",
		Short: "Watch a game in the browser, or draw its final board",
		Long: "Replay plays the game of a seed, with the BOTs in seat order (BOT2 is initial by default), and\n" +
			"writes a page that shows it turn by turn. It also opens a LOG of tune referee -l.\n\n" + botHelp,
		Example: "  tune replay --game cellularena --seed 7 shipped \"cmd:python3 bot.py\"\n" +
			"  tune replay --game snake --board large --seed 7 shipped -o board.png\n  tune replay game.json",
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) < 1 || len(args) > 2 {
				return fmt.Errorf("replay takes one or two BOTs, or a log, not %d arguments; see tune replay --help", len(args))
			}
			return nil
		},
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	config.AddFlags(flags, "game", "seed", "search", "board", "time-scale")
	flags.Lookup("seed").Usage = "the seed `S` of the game itself, as a log or a report shows it (default 1)"
	output := flags.StringP("output", "o", "replay.html", "the `FILE` to write: a page, or with .png the final board")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if err := checkOutput(*output, ".html", ".htm", ".png"); err != nil {
			return err
		}
		game, err := findReplay(cmd, args)
		if err != nil {
			return err
		}
		render := game.Page
		if strings.EqualFold(filepath.Ext(*output), ".png") {
			render = game.PNG
		}
		file, err := render()
		if err == nil {
			err = store.WriteFile(*output, file)
		}
		if err != nil {
			return failed(err)
		}
		fmt.Printf("%s\nWrote %s\n", game.Outcome(), *output)
		return nil
	}
	return cmd
}

// checkOutput refuses a name of another kind of file, which a slip would overwrite.
func checkOutput(path string, extensions ...string) error {
	if !slices.Contains(extensions, strings.ToLower(filepath.Ext(path))) {
		return fmt.Errorf("-o %s: the name must end in %s", path, strings.Join(extensions, " or "))
	}
	return nil
}

func findReplay(cmd *cobra.Command, args []string) (*replay.Replay, error) {
	if len(args) > 1 || !namesLog(cmd, args[0]) {
		return playReplay(cmd, args)
	}
	for _, name := range []string{"seed", "search", "board"} {
		if cmd.Flags().Changed(name) {
			return nil, fmt.Errorf("--%s: %s is read as a game's log, which fixes that; to play a BOT, give --game", name, args[0])
		}
	}
	data, err := readLog(args[0])
	if err != nil {
		return nil, document.PathError(args[0], err)
	}
	transcript, err := games.ParseTranscript(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", args[0], err)
	}
	if game := cmd.Flags().Lookup("game"); game.Changed && document.Fold(game.Value.String()) != transcript.Game {
		return nil, fmt.Errorf("--game: %s is a log of %s", args[0], transcript.Game)
	}
	game, err := replay.New(transcript, nil)
	if err != nil {
		return nil, fmt.Errorf("%s is damaged: %w", args[0], err)
	}
	return game, nil
}

// namesLog tells a log from a BOT: by its content, or else because nothing asks for a game to be played.
func namesLog(cmd *cobra.Command, arg string) bool {
	if info, err := os.Stat(arg); err == nil && info.Mode().IsRegular() {
		if data, err := readLog(arg); err == nil && games.LooksLikeTranscript(data) {
			return true
		}
	}
	name, _, _ := strings.Cut(strings.ToLower(arg), "@")
	isBot := strings.HasPrefix(arg, "cmd:") || slices.Contains([]string{games.Initial, games.Writeup, games.Shipped}, name)
	return !isBot && !slices.ContainsFunc([]string{"game", "config", "seed"}, cmd.Flags().Changed)
}

func readLog(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, games.MaxTranscriptBytes+1))
	if len(data) > games.MaxTranscriptBytes {
		return nil, errors.New("too large to be a game's log")
	}
	return data, err
}

func playReplay(cmd *cobra.Command, specs []string) (*replay.Replay, error) {
	s, err := loadSubject(cmd)
	if err != nil {
		return nil, err
	}
	switch seats := s.venue.Game.Seats; {
	case !s.canReplay():
		return nil, fmt.Errorf("your own [referee] plays this game, and tune can only show %s", strings.Join(games.Names(), " and "))
	case len(specs) > seats:
		return nil, fmt.Errorf("%s is a game for one, so it takes one BOT", s.game.Name)
	case len(specs) < seats:
		specs = append(specs, games.Initial)
	}
	job := arena.Job{Game: s.game.Name, Seed: s.Seed, Board: s.venue.Board}
	for _, spec := range specs {
		c, err := s.bot(spec, "")
		if err != nil {
			return nil, err
		}
		job.Seats = append(job.Seats, c.Bot)
	}
	game, transcript, err := s.record(cmd.Context(), job)
	if err != nil {
		return nil, failed(err)
	}
	for _, fault := range transcript.Faults {
		fmt.Fprintln(os.Stderr, describeFault(job, fault))
	}
	return game, nil
}

func (s *subject) canReplay() bool { return s.own == nil || s.own.Referee == nil }

// record plays a job to the contest's own end, whatever its objective.
func (s *subject) record(ctx context.Context, job arena.Job) (*replay.Replay, *games.Transcript, error) {
	builtIn, err := games.Find(s.game.Name)
	if err != nil {
		return nil, nil, err
	}
	ours := make([][]float64, len(job.Seats))
	for seat, bot := range job.Seats {
		if file, named, err := builtIn.Named(bot.BuiltIn); named && err == nil {
			ours[seat] = file.Vector
		} else if s.own == nil {
			ours[seat] = bot.Weights
		}
	}
	job.Objective = s.game.ContestObjective
	transcript, err := s.game.Record(ctx, job, s.TimeScale)
	if err != nil {
		return nil, nil, err
	}
	game, err := replay.New(transcript, ours)
	return game, transcript, err
}

// replayCommand returns the command that plays a job again, or "" if there is none, as when a
// seat holds a candidate that has no file. The hints are further BOTs that may hold a seat's weights.
func (s *subject) replayCommand(job arena.Job, hints ...string) string {
	if !s.canReplay() {
		return ""
	}
	args := []string{"--seed", strconv.FormatInt(job.Seed, 10)}
	if job.Board != "" && job.Board != s.game.Boards[0] {
		args = append(args, "--board", job.Board)
	}
	if s.TimeScale != 1 {
		args = append(args, "--time-scale", strconv.FormatFloat(s.TimeScale, 'f', -1, 64))
	}
	for _, bot := range job.Seats {
		spec := s.specOf(bot, hints)
		if spec == "" {
			return ""
		}
		args = append(args, spec)
	}
	return s.command("replay", args...)
}

// specOf returns a BOT that stands for a seat's bot in the current folder, or "".
func (s *subject) specOf(bot arena.Bot, hints []string) string {
	if bot.Command != nil {
		if here, err := os.Getwd(); err != nil || here != bot.Dir {
			return "" // its command would run in another folder
		}
		return bot.Name
	}
	search := ""
	if bot.Search == arena.Contest || s.Search == arena.Contest && bot.Search != "" {
		search = "@" + bot.Search
	}
	if bot.BuiltIn != "" {
		return bot.BuiltIn + search
	}
	for _, spec := range slices.Concat(hints, []string{bot.Name, s.From, games.Initial, games.Shipped}) {
		spec = strings.TrimSuffix(strings.TrimSuffix(spec, "@"+arena.Fast), "@"+arena.Contest)
		if spec == "" {
			continue
		}
		if file, err := s.weightsOf(spec, ""); err == nil && slices.Equal(file.Vector, bot.Weights) {
			return spec + search
		}
	}
	return ""
}
