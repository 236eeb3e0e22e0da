package games

import (
	"cmp"
	"fmt"
	"path/filepath"
	"strconv"
	"strings"
	"sync/atomic"

	"bottune/internal/process"
	"bottune/tuner"
	"bottune/weights"
)

const variablePrefix = "WEIGHT_"

// noSeat is for a command that gets no weights.
const noSeat = -1

// A seating turns a job's seats into commands, for one worker.
type seating struct {
	game   string
	spec   *Spec
	worker int64            // keeps its scratch files apart from other workers'
	found  map[program]bool // those known to exist
}

type program struct{ dir, name string }

var workers atomic.Int64

func newSeating(game string, spec *Spec) *seating {
	return &seating{game: game, spec: spec, worker: workers.Add(1), found: map[program]bool{}}
}

// botCommand returns what runs in a seat: an outside program as it is, or the user's bot with its weights.
func (s *seating) botCommand(job tuner.Job, seat int) (process.Command, error) {
	if bot := job.Seats[seat]; len(bot.Command) > 0 {
		command := process.Command{Args: bot.Command, Dir: bot.Dir}
		return command, s.expect(command)
	}
	return s.command(s.spec.Bot.Command, job, seat, map[string]string{})
}

// command fills in a command's placeholders and variables, with one seat's weights if it has any.
func (s *seating) command(args []string, job tuner.Job, seat int, values map[string]string) (command process.Command, err error) {
	values["seed"] = strconv.FormatInt(job.Seed, 10)
	if seat != noSeat {
		vector := job.Seats[seat].Weights
		if mentions(args, "weights") {
			if values["weights"], err = s.weightsFile(seat, vector); err != nil {
				return command, err
			}
		}
		for i, w := range s.spec.Weights {
			name, text := strings.ToLower(w.Name), strconv.FormatFloat(vector[i], 'f', -1, 64)
			command.Env = append(command.Env, variablePrefix+w.Name+"="+text)
			values[name] = cmp.Or(values[name], text) // a weight called seed does not hide {seed}
		}
	}
	command.Args, command.Dir = fill(args, values), s.spec.Dir
	return command, s.expect(command)
}

func (s *seating) weightsFile(seat int, vector []float64) (path string, err error) {
	dir, err := process.Scratch()
	if err != nil {
		return "", err
	}
	path = filepath.Join(dir, fmt.Sprintf("weights-%d-%d.json", s.worker, seat+1))
	return path, process.WriteScratch(path, s.spec.Weights.Encode(weights.File{Game: s.game, Vector: vector}))
}

// expect catches a missing program here, as a referee would only report a lost game.
func (s *seating) expect(command process.Command) error {
	wanted := program{command.Dir, command.Args[0]}
	if s.found[wanted] {
		return nil
	}
	err := process.Findable(command)
	s.found[wanted] = err == nil
	return err
}
