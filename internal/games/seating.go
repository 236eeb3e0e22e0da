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
	ownBot
	seats  map[string]seated // of the game under way; see seatsFor
	files  map[string]string // its {input} and {output}
	worker int64             // keeps its scratch files apart from other workers'
	found  map[program]bool  // those known to exist
}

type program struct{ dir, name string }

var workers atomic.Int64

func (b ownBot) newSeating() *seating {
	return &seating{ownBot: b, worker: workers.Add(1), found: map[program]bool{}}
}

// botCommand returns what runs in a seat: an outside program as it is, or the user's bot with its weights.
func (s *seating) botCommand(job tuner.Job, seat int) (process.Command, error) {
	if bot := job.Seats[seat]; len(bot.Command) > 0 {
		command := process.Command{Args: bot.Command, Env: s.spec.Check.of(job).Env, Dir: bot.Dir}
		return command, s.expect(command)
	}
	return s.ownCommand(job, seat, map[string]string{})
}

// ownCommand returns the command of the user's bot in a seat, which may be a saved version.
func (s *seating) ownCommand(job tuner.Job, seat int, values map[string]string) (process.Command, error) {
	bot := s.seats[job.Seats[seat].BuiltIn]
	return s.command(bot.Args(bot.command), bot.Dir(), job, seat, values)
}

// command fills in a command's placeholders and variables, with one seat's weights if it has any.
func (s *seating) command(args []string, dir string, job tuner.Job, seat int, values map[string]string) (command process.Command, err error) {
	values["seed"] = strconv.FormatInt(job.Seed, 10)
	if seat != noSeat {
		bot, vector := s.seats[job.Seats[seat].BuiltIn], job.Seats[seat].Weights
		if vector == nil {
			vector = bot.vector
		}
		if mentions(args, "weights") {
			if values["weights"], err = s.weightsFile(seat, bot.table, vector); err != nil {
				return command, err
			}
		}
		for i, w := range bot.table {
			name, text := strings.ToLower(w.Name), strconv.FormatFloat(vector[i], 'f', -1, 64)
			command.Env = append(command.Env, variablePrefix+w.Name+"="+text)
			values[name] = cmp.Or(values[name], text) // a weight called seed does not hide {seed}
		}
	}
	for name, path := range s.files {
		values[name] = cmp.Or(values[name], path) // a weight of that name keeps its placeholder
	}
	command.Args, command.Dir = fill(args, values), dir
	command.Env = append(command.Env, s.spec.Check.of(job).Env...)
	return command, s.expect(command)
}

func (s *seating) weightsFile(seat int, table weights.Table, vector []float64) (path string, err error) {
	dir, err := process.Scratch()
	if err != nil {
		return "", err
	}
	path = filepath.Join(dir, fmt.Sprintf("weights-%d-%d.json", s.worker, seat+1))
	return path, process.WriteScratch(path, table.Encode(weights.File{Game: s.info.Name, Vector: vector}))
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
