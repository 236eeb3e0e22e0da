package cli

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"bottune/internal/builtin"
	"bottune/internal/config"
	"bottune/internal/document"
	"bottune/internal/game"
	"bottune/internal/playable"
	"bottune/internal/project"
	"bottune/internal/referee"
	"bottune/internal/report/replay"
	"bottune/internal/store"
	"bottune/tuner"
)

func (a app) replayCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "replay (--game GAME --seed S BOT [BOT2] | LOG)",
		Short: "Watch a game in the browser, or draw its final board",
		Long: "Replay plays the game of a seed, with the BOTs in seat order (BOT2 is initial by default), and\n" +
			"writes a page that shows it turn by turn. It also opens a LOG of tune referee -l.\n" +
			"Behind your own referee it takes a BOT for each seat, and prints all that the programs print.\n\n" +
			botHelp,
		Example: "  tune replay --game cellularena --seed 7 shipped \"cmd:python3 bot.py\"\n" +
			"  tune replay --game snake --board large --seed 7 shipped -o board.png\n  tune replay game.json",
		Args: takes(1, game.MaxSeats, "a BOT for each seat, or a log"),
	}
	flags := cmd.Flags()
	config.AddFlags(flags, "replay")
	flags.Lookup("seed").Usage = "the seed `S` of the game itself, as a log or a report shows it (default 1)"
	output := flags.StringP("output", "o", "replay.html", "the `FILE` to write: a page, or with .png the final board")
	flags.String("input", "", "play this `FILE` of your [referee]'s inputs")
	force := flags.Bool("force", false, "replace the file even if it is no replay")
	addCheckFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if err := checkOutput(*output, ".html", ".htm", ".png"); err != nil {
			return err
		}
		game, err := a.findReplay(cmd, args)
		if game == nil { // a user's referee has printed its game, and leaves nothing to draw
			return err
		}
		render := game.Page
		if strings.EqualFold(filepath.Ext(*output), ".png") {
			render = game.PNG
		}
		isOurs := func(content []byte) bool { return *force || replay.IsReplay(content) }
		err = store.RefuseForeign(*output, "name another file with -o, or replace it with --force", isOurs)
		if err != nil {
			return err
		}
		file, err := render()
		if err == nil {
			err = store.WriteFile(*output, file)
		}
		if err != nil {
			return project.Failed(err)
		}
		fmt.Fprintf(a.out, "%s\nWrote %s\n", game.Outcome(), *output)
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

func (a app) findReplay(cmd *cobra.Command, args []string) (*replay.Replay, error) {
	if len(args) > 1 || !namesLog(cmd, args[0]) {
		return a.playReplay(cmd, args)
	}
	for _, name := range []string{"seed", "search", "board", "input", "check"} {
		if cmd.Flags().Changed(name) {
			return nil, fmt.Errorf("--%s: %s is read as a game's log, which fixes that; to play a BOT, give --game",
				name, args[0])
		}
	}
	a.ignore(cmd, "on a log", "time-scale", "config")
	data, err := readLog(args[0])
	if err != nil {
		return nil, err
	}
	transcript, err := builtin.ParseTranscript(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", args[0], err)
	}
	if game := cmd.Flags().Lookup("game"); game.Changed && document.Fold(game.Value.String()) != transcript.Game {
		return nil, fmt.Errorf("--game: %s is a log of %s", args[0], transcript.Game)
	}
	game, err := replay.New(transcript)
	if err != nil {
		return nil, fmt.Errorf("%s is damaged: %w", args[0], err)
	}
	return game, nil
}

// namesLog tells a log from a BOT: by its content, or else because nothing asks for a game to be played.
func namesLog(cmd *cobra.Command, arg string) bool {
	if store.IsFile(arg) {
		if data, err := readLog(arg); err == nil && builtin.LooksLikeTranscript(data) {
			return true
		}
	}
	name, _, _ := strings.Cut(strings.ToLower(arg), "@")
	isBot := slices.Contains([]string{playable.Initial, playable.Writeup, playable.Shipped}, name) ||
		strings.HasPrefix(arg, "cmd:") || strings.HasPrefix(arg, "set:") || strings.HasPrefix(arg, playable.SavedPrefix)
	return !isBot && !slices.ContainsFunc([]string{"game", "config", "seed", "input"}, cmd.Flags().Changed)
}

func readLog(path string) ([]byte, error) {
	return document.ReadAtMost(path, builtin.MaxTranscriptBytes)
}

func (a app) playReplay(cmd *cobra.Command, specs []string) (*replay.Replay, error) {
	t, err := a.open(cmd)
	if err != nil {
		return nil, err
	}
	bots, err := t.Bots(specs)
	if err != nil {
		return nil, err
	}
	a.warnOfIdleFlags(cmd, t, bots)
	if host, ok := t.Game.Host.(*referee.Host); ok {
		return nil, a.echo(cmd, t, host, bots)
	} else if cmd.Flags().Changed("input") {
		return nil, errors.New("--input is for a config whose [referee] has inputs")
	}
	transcript, err := a.record(cmd.Context(), t, config.Seed.Of(t), bots)
	if err != nil {
		return nil, err
	}
	game, err := replay.New(transcript)
	return game, project.Failed(err)
}

// record plays one game, and tells of its faults.
func (a app) record(ctx context.Context, t *project.Target, seed int64, bots []tuner.Bot) (*builtin.Transcript, error) {
	transcript, err := t.Record(ctx, seed, bots)
	if err != nil {
		return nil, err
	}
	for _, fault := range transcript.Faults {
		a.Tell(describeFault(tuner.Job{Seed: seed, Seats: bots}, fault))
	}
	return transcript, nil
}
