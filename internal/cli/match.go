package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"bottune/internal/config"
	"bottune/internal/document"
	"bottune/internal/games"
	"bottune/internal/stats"
	"bottune/internal/store"
	"bottune/internal/tuner"
)

// sprtGames is where a sequential test gives up, unless --games says otherwise.
const sprtGames = 100_000

func newMatchCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "match BOT [BOT2]",
		Short: "Measure a bot, alone or against another",
		Long: "Match measures the first BOT on seeds that no tuning uses, with a 95% interval. In a game for\n" +
			"several it plays each seed from every seat against BOT2 (default initial). In a game for one,\n" +
			"both bots play each seed.\n\n" + botHelp,
		Example: "  tune match --game snake shipped\n  tune match --game cellularena weights.json shipped --sprt 0,20\n" +
			"  tune match --game cellularena shipped@contest \"cmd:python3 bot.py\" --games 100",
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) < 1 || len(args) > 2 {
				return fmt.Errorf("match takes one or two BOTs, not %d; see tune match --help", len(args))
			}
			return nil
		},
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	config.AddFlags(flags, "game", "games", "seed", "search", "board", "objective", "workers", "time-scale", "json")
	config.AddFlags(flags, clusterOptions...)
	sprt := flags.String("sprt", "", "stop once the gain is shown to be `LO,HI`: Elo, or in a game for one a gain such as 0,0.005")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		s, err := loadSubject(cmd)
		if err != nil {
			return err
		}
		match, err := s.newMatch(args)
		if err != nil {
			return err
		}
		if flags.Changed("sprt") {
			if match.SPRT, err = parseSPRT(*sprt, match); err != nil {
				return fmt.Errorf("--sprt: %w", err)
			}
			match.Games = cmp.Or(s.Games, sprtGames)
		}
		outcome, err := s.play(cmd.Context(), match)
		if err != nil {
			return err
		}
		if s.JSON {
			return printJSON(struct {
				Game string `json:"game"`
				store.Outcome
			}{s.game.Name, outcome})
		}
		printOutcome(os.Stdout, s.venue.Game, outcome)
		return nil
	}
	return cmd
}

func (s *subject) newMatch(specs []string) (tuner.Match, error) {
	match := tuner.Match{Venue: s.venue, Games: cmp.Or(s.Games, s.game.CheckGames), Seed: s.Seed}
	if len(specs) == 1 && s.venue.Game.Seats > 1 {
		specs = append(specs, games.Initial)
	}
	for i, spec := range specs {
		c, err := s.bot(spec, "")
		if err != nil {
			return match, err
		}
		if i == 0 {
			match.Bot = c.Bot
		} else {
			match.Opponent = &c.Bot
		}
	}
	return match, nil
}

func (s *subject) play(ctx context.Context, match tuner.Match) (store.Outcome, error) {
	progress := s.newProgress()
	defer progress.finish()
	runner, closeRunner, err := s.openRunner(ctx, "", progress)
	if err != nil {
		return store.Outcome{}, err
	}
	defer closeRunner()
	outcome, err := match.Play(ctx, runner, progress)
	return outcome, failed(err)
}

func parseSPRT(text string, match tuner.Match) (*[2]float64, error) {
	parts := strings.Split(text, ",")
	if len(parts) != 2 {
		return nil, fmt.Errorf("%q is not two numbers such as 0,10", text)
	}
	low, errLow := document.ParseFloat(parts[0])
	high, errHigh := document.ParseFloat(parts[1])
	bounds := &[2]float64{low, high}
	switch err := cmp.Or(errLow, errHigh); {
	case err != nil:
		return nil, err
	case match.Opponent == nil:
		return nil, errors.New("it tests a gain, so it needs a second BOT")
	case match.Game.Seats > 1:
		return bounds, stats.SPRT{Elo0: low, Elo1: high}.Validate()
	case (match.Game.Share || match.Game.Relative) && max(-low, high) >= 1:
		return nil, errors.New("in a game for one the bounds are shares, not Elo: 0,0.005 tests for half a percent")
	}
	return bounds, stats.MeanSPRT{Mean0: low, Mean1: high}.Validate()
}
