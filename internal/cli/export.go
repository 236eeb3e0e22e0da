package cli

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"bottune/internal/arena"
	"bottune/internal/config"
	"bottune/internal/export"
	"bottune/internal/games"
	"bottune/internal/phrase"
	"bottune/internal/store"
)

func newExportCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "export",
		Short: "Put weights into a bot, or write one file for the contest site",
		Example: "  tune export --game snake --weights runs/my-run/weights.json -o main.go\n" +
			"  tune export --game snake --weights runs/my-run/weights.json --into bots/snakebot\n" +
			"  tune export --config tune.toml --weights runs/my-run/weights.json --into mybot.cpp",
		Args: cobra.NoArgs,
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	config.AddFlags(flags, "game")
	spec := flags.String("weights", "", "the `BOT` whose weights to export (default shipped, for -o)")
	output := flags.StringP("output", "o", "", "write the bot as one Go `FILE` for the contest site")
	noClock := flags.Bool("no-clock", false, "leave out the safety stop, so that the bot always plays the same")
	into := flags.String("into", "", "write the weights into the bot at this `PATH`: a built-in bot's folder, your own source, or a .json file")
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
		case *output != "" && s.own != nil:
			return errors.New("-o writes a built-in bot; put the weights into your own with --into")
		case *into != "" && *spec == "":
			return errors.New("--into needs --weights FILE")
		}
		if s.InFile("games") {
			s.Games = 0 // that is the budget for tuning
		}
		if *output != "" && (s.Search == "" || s.InFile("search")) {
			s.Search = arena.Contest
		}
		bot, err := s.tunable(cmp.Or(*spec, games.Shipped), "")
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
	if submission.Comments != export.AllComments {
		fmt.Println("  The sources' comments were left out to make it fit.")
	}
	return nil
}
