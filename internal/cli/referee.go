package cli

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io"
	"math/rand/v2"
	"regexp"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"bottune/internal/builtin"
	"bottune/internal/config"
	"bottune/internal/document"
	"bottune/internal/project"
	"bottune/internal/store"
	"bottune/tuner"
)

const refereeHelp = `Referee plays one game between outside programs, and prints one score a line. It serves
cg-brutaltester and, with --log-format codingame, cgarena and psyleague. One dash or two, as you like:

  --game GAME       snake or cellularena
  -p1 COMMAND       the first bot
  -p2 COMMAND       the second, in a game for two
  -seed N           the map; also as -d seed=N (default random)
  -league 5         accepted, as only the full rules are played
  -l FILE           write the game's log
  --log-format F    that log's layout: tune, which tune replay opens, or codingame (default tune)
  --board SIZE      the snake's board: small, large or contest (default small)
  --time-scale X    multiply the contest's time limits by X`

// The layouts of a log.
const (
	tuneLog      = "tune"
	codinGameLog = "codingame"
)

// fullRules is the league from which a CodinGame referee plays the whole game.
const fullRules = 5

func (a app) refereeCommand() *cobra.Command {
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
			return a.referee(cmd.Context(), call)
		},
	}
	cmd.SetHelpFunc(func(*cobra.Command, []string) { fmt.Fprintln(a.out, refereeHelp) })
	return cmd
}

type refereeCall struct {
	settings  *pflag.FlagSet // the flags that other commands have too
	commands  [4]string
	logPath   string
	logFormat string
}

func parseRefereeCall(args []string) (*refereeCall, error) {
	call := &refereeCall{settings: new(pflag.FlagSet)}
	shared := call.settings
	config.AddFlags(shared, "referee")
	flags := flag.NewFlagSet("referee", flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	shared.VisitAll(func(option *pflag.Flag) {
		if option.Name != "config" {
			flags.Func(option.Name, "", func(value string) error { return shared.Set(option.Name, value) })
		}
	})
	for seat := range call.commands {
		flags.StringVar(&call.commands[seat], "p"+strconv.Itoa(seat+1), "", "")
	}
	flags.StringVar(&call.logPath, "l", "", "")
	flags.Func("log-format", "", func(text string) (err error) {
		call.logFormat, err = document.OneOf("log format", tuneLog, codinGameLog)(text)
		return err
	})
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

func (a app) referee(ctx context.Context, c *refereeCall) error {
	if c.logFormat != "" && c.logPath == "" {
		a.warn("--log-format has no effect without -l")
	}
	transcript, err := a.playReferee(ctx, c)
	if err != nil && c.logFormat == codinGameLog { // its readers discard stderr
		return errors.Join(err, writeLog(c.logPath, builtin.CodinGameLog{FailCause: err.Error()}))
	} else if err != nil {
		return err
	}
	for _, score := range transcript.Scores {
		fmt.Fprintln(a.out, strconv.FormatFloat(score, 'f', -1, 64))
	}
	if c.logFormat == codinGameLog {
		return writeLog(c.logPath, transcript.CodinGameLog())
	}
	return writeLog(c.logPath, transcript)
}

var logKey = regexp.MustCompile(`"(scores|turns|failCause)"\s*:`)

// writeLog does nothing without a path.
func writeLog[T *builtin.Transcript | builtin.CodinGameLog](path string, log T) error {
	if path == "" {
		return nil
	}
	isLog := func(content []byte) bool { return logKey.Match(content) }
	data, err := json.Marshal(log)
	err = cmp.Or(err, store.RefuseForeign(path, "name another file with -l", isLog))
	if err == nil {
		err = store.WriteFile(path, append(data, '\n'))
	}
	return project.Failed(err)
}

func (a app) playReferee(ctx context.Context, c *refereeCall) (*builtin.Transcript, error) {
	settings, err := config.Load(c.settings)
	if err != nil {
		return nil, err
	}
	t, err := project.NewTarget(settings, nil, a)
	if err != nil {
		return nil, err
	}
	var bots []tuner.Bot
	for seat, command := range c.commands {
		if seated := seat < t.Judged().Seats; seated != (command != "") {
			return nil, fmt.Errorf("-p%d: %s takes exactly %d bots, from -p1 on", seat+1, t.Game.Name, t.Judged().Seats)
		} else if seated {
			bot, err := project.Program(command, strings.TrimPrefix(command, "cmd:"), "")
			if err != nil {
				return nil, err
			}
			bots = append(bots, bot)
		}
	}
	seed := config.Seed.Of(t)
	if !t.Given(config.Seed) {
		seed = rand.Int64()
	}
	return a.record(ctx, t, seed, bots)
}
