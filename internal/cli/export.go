package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"bottune/internal/arena"
	"bottune/internal/config"
	"bottune/internal/export"
	"bottune/internal/phrase"
	"bottune/internal/store"
	"bottune/internal/tuner"
	"bottune/weights"
)

func newExportCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "export",
		Short: "Put weights into a bot, or write one file for the contest site",
		Example: "  tune export --game snake --weights runs/my-run/weights.json -o main.go\n" +
			"  tune export --game snake --weights runs/my-run/weights.json --into bots/snakebot",
		Args: cobra.NoArgs,
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	config.AddFlags(flags, "game")
	spec := flags.String("weights", "", "the `BOT` whose weights to export (default shipped, for -o)")
	output := flags.StringP("output", "o", "", "write the bot as one Go `FILE` for the contest site")
	noClock := flags.Bool("no-clock", false, "leave out the safety stop, so that the bot always plays the same")
	into := flags.String("into", "", "write the weights into the bot at this `PATH`")
	force := flags.Bool("force", false, "replace what is there, even with worse weights")
	config.AddFlags(flags, "search", "games", "seed", "board", "objective", "workers", "time-scale")
	flags.Lookup("games").Usage = "compare with the weights that are there on `N` games"
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		s, err := loadSubject(cmd)
		switch {
		case err != nil:
			return err
		case (*output == "") == (*into == ""):
			return errors.New("export needs either -o FILE.go or --into PATH")
		case *into != "" && *spec == "":
			return errors.New("--into needs --weights FILE")
		}
		if s.InFile("games") {
			s.Games = 0 // that is the budget for tuning
		}
		if *output != "" && (s.Search == "" || s.InFile("search")) {
			s.Search = arena.Contest
		}
		bot, err := s.tunable(cmp.Or(*spec, shippedBot), "")
		if err != nil {
			return err
		}
		if *output != "" {
			return s.exportFile(bot, *output, !*noClock)
		}
		return s.exportInto(cmd.Context(), bot, *into, *force)
	}
	return cmd
}

func (s *subject) exportFile(bot contender, path string, clock bool) error {
	recipe := s.game.Export
	label := filepath.Base(bot.Name)
	if bot.origin != nil {
		label += fmt.Sprintf(", tuned on %s games with seed %d", phrase.Count(bot.origin.Games), bot.origin.Seed)
	}
	submission, err := recipe.Build(export.Options{Table: s.game.Weights, Vector: bot.Weights, Label: label, Search: bot.Search, Clock: clock})
	if err != nil {
		return failed(err)
	}
	if err := store.WriteFile(path, submission.Source); err != nil {
		return failed(err)
	}
	fmt.Printf("Wrote %s for %s\n  weights: %s\n  search:  %s\n  size:    %s of %s %s\n", path, recipe.Site,
		strings.Replace(label, filepath.Base(bot.Name), bot.Name, 1), bot.Search,
		phrase.Count(submission.Size), phrase.Count(recipe.Limit), recipe.Unit)
	if submission.Stripped {
		fmt.Println("  Its comments were left out to make it fit.")
	}
	return nil
}

func (s *subject) exportInto(ctx context.Context, bot contender, path string, force bool) error {
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		path = filepath.Join(path, store.WeightsFile)
	} else if !strings.EqualFold(filepath.Ext(path), ".json") {
		return fmt.Errorf("--into: %s is neither a bot's folder, such as bots/%s, nor a .json file; for one Go file use -o", path, s.game.Export.Bot)
	}
	if exists(path) && !force {
		there, err := s.tunable(path, "")
		if err != nil {
			return fmt.Errorf("%w; --force replaces it", err)
		}
		if err := s.refuseWorse(ctx, bot.Bot, there.Bot); err != nil {
			return err
		}
	}
	file := weights.File{Game: s.game.Name, Vector: bot.Weights, Origin: bot.origin}
	if err := store.WriteFile(path, s.game.Weights.Encode(file)); err != nil {
		return failed(err)
	}
	fmt.Printf("Wrote %s. To make these weights \"shipped\", rebuild in the checkout:\n  make install    (or: go build ./cmd/tune)\n", path)
	return nil
}

// refuseWorse returns an error if a match shows new weights to be worse than the ones there.
func (s *subject) refuseWorse(ctx context.Context, incoming, there arena.Bot) error {
	if slices.Equal(incoming.Weights, there.Weights) {
		return nil
	}
	match := tuner.Match{Venue: s.venue, Bot: incoming, Opponent: &there, Games: cmp.Or(s.Games, s.game.CheckGames), Seed: s.Seed}
	outcome, err := s.play(ctx, match)
	if err != nil {
		return err
	}
	printOutcome(os.Stdout, s.venue.Game, outcome)
	if outcome.Result != store.Worse {
		return nil
	}
	improve := s.command("", append(s.venueFlags(), "--from", shippedBot)...)
	if shipped, err := s.weightsOf(shippedBot, ""); err != nil || !slices.Equal(shipped.Vector, there.Weights) {
		improve += "    (after a rebuild; or now, with --from " + there.Name + ")"
	}
	return failure{fmt.Errorf("%s is worse than %s, so nothing was written (--force overrides). To improve on the weights there:\n  %s",
		incoming.Name, there.Name, improve)}
}
