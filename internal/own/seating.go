package own

import (
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"

	"github.com/agnivade/levenshtein"

	"bottune/internal/arena"
	"bottune/internal/config"
	"bottune/internal/process"
	"bottune/weights"
)

const variablePrefix = "WEIGHT_"

var seatPlaceholders = []string{"p1", "p2", "p3", "p4"}

// placeholder takes in a $ before it, so that a script's ${x} is seen to be something else.
var placeholder = regexp.MustCompile(`\$?\{\w+\}`)

func placeholderName(match string) string { return strings.ToLower(match[1 : len(match)-1]) }

func mentions(args []string, name string) bool {
	return slices.ContainsFunc(placeholder.FindAllString(strings.Join(args, " "), -1),
		func(match string) bool { return placeholderName(match) == name })
}

// TakesSeed reports whether any of the commands is told the seed.
func TakesSeed(spec *config.Own) bool {
	return spec.Referee == nil || mentions(spec.Referee.Command, "seed") || mentions(spec.Bot.Command, "seed")
}

// countSeats returns how many bots a referee command launches.
func countSeats(args []string) (int, error) {
	seats := 0
	for i, name := range seatPlaceholders {
		if mentions(args, name) {
			if seats++; seats != i+1 {
				return 0, fmt.Errorf("the [referee] has {%s} but no {p%d}", name, seats)
			}
		}
	}
	return seats, nil
}

// checkPlaceholders refuses one that would reach the program as it stands. Other text in
// braces, as in a one-line script, is left alone unless it looks like a slip.
func checkPlaceholders(table string, args []string, declared weights.Table, takesWeights bool) error {
	always, ofWeights := []string{"seed"}, []string{"weights"}
	if table == "referee" {
		always = append(always, seatPlaceholders...)
	}
	for _, w := range declared {
		ofWeights = append(ofWeights, strings.ToLower(w.Name))
	}
	for _, match := range placeholder.FindAllString(strings.Join(args, " "), -1) {
		name := placeholderName(match)
		switch {
		case match[0] == '$' || slices.Contains(always, name) || takesWeights && slices.Contains(ofWeights, name):
			continue
		case slices.Contains(ofWeights, name):
			return fmt.Errorf("the [referee] has %s, but each seat has its own weights: put it in the [bot]'s command", match)
		case len(name) == 2 && name[0] == 'p' && '0' <= name[1] && name[1] <= '9':
			return fmt.Errorf("the [%s] has %s; seats are {p1} to {p4}, in the [referee]'s command", table, match)
		}
		for _, known := range append(always, ofWeights...) {
			if levenshtein.ComputeDistance(name, known) <= min(2, len(name)/4) {
				return fmt.Errorf("the [%s] has the unknown placeholder %s (did you mean {%s}?)", table, match, known)
			}
		}
	}
	return nil
}

// A seating turns a job's seats into commands, for one worker.
type seating struct {
	game   string
	spec   *config.Own
	worker int64 // keeps its scratch files apart from other workers'
}

var workers atomic.Int64

func newSeating(game string, spec *config.Own) *seating {
	return &seating{game: game, spec: spec, worker: workers.Add(1)}
}

// botCommand returns what runs in a seat: an outside program as it is, or the user's bot with its weights.
func (s *seating) botCommand(job arena.Job, seat int) (process.Command, error) {
	if bot := job.Seats[seat]; len(bot.Command) > 0 {
		return process.Command{Args: bot.Command, Dir: bot.Dir}, nil
	}
	return s.command(s.spec.Bot.Command, job, seat, map[string]string{})
}

// command fills in a command's placeholders and variables with one seat's weights, if it has
// any. Each value is put in once, within its argument, so none is ever split or read again.
func (s *seating) command(args []string, job arena.Job, seat int, values map[string]string) (process.Command, error) {
	command := process.Command{Dir: s.spec.Dir}
	values["seed"] = strconv.FormatInt(job.Seed, 10)
	if seat != noSeat {
		vector := job.Seats[seat].Weights
		if mentions(args, "weights") {
			dir, err := process.Scratch()
			if err != nil {
				return command, err
			}
			values["weights"] = filepath.Join(dir, fmt.Sprintf("weights-%d-%d.json", s.worker, seat+1))
			file := s.spec.Weights.Encode(weights.File{Game: s.game, Vector: vector})
			if err := process.WriteScratch(values["weights"], file); err != nil {
				return command, err
			}
		}
		for i, w := range s.spec.Weights {
			text := strconv.FormatFloat(vector[i], 'f', -1, 64)
			command.Env = append(command.Env, variablePrefix+w.Name+"="+text)
			if name := strings.ToLower(w.Name); values[name] == "" {
				values[name] = text
			}
		}
	}
	for _, arg := range args {
		command.Args = append(command.Args, placeholder.ReplaceAllStringFunc(arg, func(match string) string {
			if value, known := values[placeholderName(match)]; known {
				return value
			}
			return match
		}))
	}
	return command, nil
}

const noSeat = -1
