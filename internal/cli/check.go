package cli

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"bottune/internal/checkup"
	"bottune/internal/config"
	"bottune/internal/document"
	"bottune/internal/games"
	"bottune/internal/phrase"
)

const defaultCheckSeeds, maxCheckSeeds = 8, 10_000

func newCheckCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "check",
		Short: "Play a few games, and say what would spoil a run",
		Long: "Check plays a few games to see that the bot starts, that scores can be read, that the seed decides\n" +
			"the game and that each weight changes it. It exits with 1 if tuning would be pointless.",
		Example: "  tune check\n  tune check --config other.toml --seeds 30\n  tune check --game snake",
		Args:    cobra.NoArgs,
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	config.AddFlags(flags, "game", "from", "opponent", "only", "freeze", "board", "objective", "search", "seed", "workers", "time-scale", "json")
	seeds := flags.String("seeds", fmt.Sprint(defaultCheckSeeds), "try `N` seeds before saying that something makes no difference")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		count, err := document.ParseInt(*seeds)
		if err != nil || count < 2 || count > maxCheckSeeds {
			return fmt.Errorf("--seeds: %q is not a whole number from 2 to %d", *seeds, maxCheckSeeds)
		}
		s, err := loadSubject(cmd)
		if err != nil {
			return err
		}
		setup, err := s.checkSetup(int(count))
		if err != nil {
			return err
		}
		report, err := checkup.Run(cmd.Context(), setup)
		if err == nil && s.JSON {
			err = printJSON(report)
		}
		switch {
		case err != nil:
			return failed(err)
		case !report.OK:
			return failed(fmt.Errorf("mend the problems above before tuning (%s played)", phrase.Games(report.Games)))
		case !s.JSON:
			fmt.Printf("\nReady, after %s. To tune:\n  %s\n", phrase.Games(report.Games), s.command("", s.venueFlags()...))
		}
		return nil
	}
	return cmd
}

func (s *subject) checkSetup(seeds int) (checkup.Setup, error) {
	start, errFrom := s.tunable(cmp.Or(s.From, games.Initial), s.Dir("from"))
	table, errFrozen := s.frozen(s.game.Weights)
	opponents, errOpponents := s.opponents()
	if errFrom != nil {
		errFrom = s.Errorf("from", "%w", errFrom)
	}
	setup := checkup.Setup{
		Venue: s.venue, Own: s.own, Weights: table, Start: start.Bot, Opponents: opponents,
		Seed: s.Seed, Seeds: seeds, Runner: s.localPool(), Workers: s.Workers, Found: printFinding,
	}
	if s.JSON {
		setup.Found = func(checkup.Finding) {}
	}
	return setup, cmp.Or(errFrom, errFrozen, errOpponents)
}

func printFinding(f checkup.Finding) {
	const indent = "         "
	fmt.Printf("%-*s%s\n", len(indent), f.Level, strings.ReplaceAll(f.Message, "\n", "\n"+indent))
}
