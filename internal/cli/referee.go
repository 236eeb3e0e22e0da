package cli

import (
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"bottune/internal/arena"
	"bottune/internal/config"
	"bottune/internal/document"
	"bottune/internal/store"
)

const refereeHelp = `Referee plays one game between outside programs, and prints one score a line. It is a
drop-in referee for cg-brutaltester and cgarena. One dash or two, as you like:

  --game GAME       snake or cellularena
  -p1 COMMAND       the first bot
  -p2 COMMAND       the second, in a game for two
  -seed N           the map; also as -d seed=N (default random)
  -league 5         accepted, as only the full rules are played
  -l FILE           write the game's log
  --board SIZE      the snake's board: small, large or contest (default small)
  --time-scale X    multiply the contest's time limits by X`

// fullRules is the league from which a CodinGame referee plays the whole game.
const fullRules = 5

func newRefereeCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:                "referee --game GAME -p1 COMMAND [-p2 COMMAND]",
		Short:              "Play one game between outside programs",
		DisableFlagParsing: true, // its callers write long flags with one dash, which only package flag reads
		RunE: func(cmd *cobra.Command, args []string) error {
			call, err := parseRefereeCall(args)
			if errors.Is(err, flag.ErrHelp) {
				return cmd.Help()
			} else if err != nil {
				return fmt.Errorf("%w; see tune referee --help", err)
			}
			return call.play(cmd.Context())
		},
	}
	cmd.SetHelpFunc(func(*cobra.Command, []string) { fmt.Println(refereeHelp) })
	return cmd
}

type refereeCall struct {
	settings *cobra.Command // holds the flags that other commands have too
	commands [4]string
	logPath  string
}

func parseRefereeCall(args []string) (*refereeCall, error) {
	call := &refereeCall{settings: new(cobra.Command)}
	shared := call.settings.Flags()
	config.AddFlags(shared, "game", "board", "seed", "time-scale")
	flags := flag.NewFlagSet("referee", flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	for _, name := range []string{"game", "board", "seed", "time-scale"} {
		flags.Func(name, "", func(value string) error { return shared.Set(name, value) })
	}
	for seat := range call.commands {
		flags.StringVar(&call.commands[seat], "p"+strconv.Itoa(seat+1), "", "")
	}
	flags.StringVar(&call.logPath, "l", "", "")
	flags.Func("d", "", func(properties string) error {
		for property := range strings.FieldsSeq(properties) {
			name, value, _ := strings.Cut(property, "=")
			if name != "seed" {
				return fmt.Errorf("the only property is seed=N, not %q", property)
			}
			if err := shared.Set(name, value); err != nil {
				return err
			}
		}
		return nil
	})
	flags.Func("league", "", func(text string) error {
		league, err := document.ParseInt(text)
		if err == nil && league < fullRules {
			err = fmt.Errorf("only the full rules, league %d, are played", fullRules)
		}
		return err
	})
	if err := flags.Parse(args); err != nil {
		return nil, err
	}
	if flags.NArg() > 0 {
		return nil, fmt.Errorf("unexpected %q (a bot's command goes in quotes)", flags.Arg(0))
	}
	return call, nil
}

func (c *refereeCall) play(ctx context.Context) error {
	settings, err := config.Load(c.settings.Flags(), nil)
	if err != nil {
		return err
	}
	s, err := newSubject(settings, nil)
	if err != nil {
		return err
	}
	job := arena.Job{Game: s.game.Name, Seed: s.Seed, Board: s.venue.Board, Objective: s.game.ContestObjective}
	for seat, command := range c.commands {
		if seated := seat < s.venue.Game.Seats; seated != (command != "") {
			return fmt.Errorf("-p%d: %s takes exactly %d bots, from -p1 on", seat+1, s.game.Name, s.venue.Game.Seats)
		} else if seated {
			bot, err := program(command, strings.TrimPrefix(command, "cmd:"), "")
			if err != nil {
				return err
			}
			job.Seats = append(job.Seats, bot.Bot)
		}
	}
	if !s.Given("seed") {
		job.Seed = rand.Int64()
	}

	transcript, err := s.game.Record(ctx, job, s.TimeScale)
	if err != nil {
		return failed(err)
	}
	for _, fault := range transcript.Faults {
		fmt.Fprintln(os.Stderr, describeFault(job, fault))
	}
	for _, score := range transcript.Scores {
		fmt.Println(strconv.FormatFloat(score, 'f', -1, 64))
	}
	if c.logPath == "" {
		return nil
	}
	log, err := json.Marshal(transcript)
	if err != nil {
		return failed(err)
	}
	return failed(store.WriteFile(c.logPath, append(log, '\n')))
}
