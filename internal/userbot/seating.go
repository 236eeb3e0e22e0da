package userbot

import (
	"cmp"
	"fmt"
	"path/filepath"
	"strconv"
	"strings"
	"sync/atomic"

	"bottune/internal/game"
	"bottune/internal/placeholder"
	"bottune/internal/process"
	"bottune/weights"
)

const variablePrefix = "WEIGHT_"

// NoSeat is for a command that gets no weights.
const NoSeat = -1

// A Seating turns a job's seats into commands, for one worker.
type Seating struct {
	*Bot
	seats  map[string]seated // of the game under way; see seatsFor
	Files  map[string]string // its {input} and {output}
	Worker int64             // keeps its scratch files apart from other workers'
	found  map[program]bool  // those known to exist
}

type program struct{ dir, name string }

var workers atomic.Int64

// NewSeating returns one worker's.
func (b *Bot) NewSeating() *Seating {
	return &Seating{Bot: b, Worker: workers.Add(1), found: map[program]bool{}}
}

// BotCommand returns what runs in a seat: an outside program as it is, or the user's bot with its weights.
func (s *Seating) BotCommand(job game.Job, seat int) (process.Command, error) {
	if bot := job.Seats[seat]; len(bot.Command) > 0 {
		command := process.Command{Args: bot.Command, Env: s.spec.Check.Of(job).Env, Dir: bot.Dir}
		return command, s.expect(command)
	}
	args, dir := s.InPlace(job.Seats[seat], nil)
	return s.Command(args, dir, job, seat, map[string]string{})
}

// InPlace returns a command as a seat's copy of the bot runs it, and the folder in which it does.
// Without arguments it is that copy's own command.
func (s *Seating) InPlace(seat game.Bot, args []string) (_ []string, dir string) {
	bot := s.seats[seat.BuiltIn]
	if args == nil {
		args = bot.command
	}
	return bot.Args(args), bot.Dir()
}

// Command fills in a command's placeholders and variables, with one seat's weights if it has any.
func (s *Seating) Command(args []string, dir string, job game.Job, seat int, values map[string]string) (command process.Command, err error) {
	values["seed"] = strconv.FormatInt(job.Seed, 10)
	if seat != NoSeat {
		bot, vector := s.seats[job.Seats[seat].BuiltIn], job.Seats[seat].Weights
		if vector == nil {
			vector = bot.vector
		}
		if placeholder.Mentions(args, "weights") {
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
	for name, path := range s.Files {
		values[name] = cmp.Or(values[name], path) // a weight of that name keeps its placeholder
	}
	command.Args, command.Dir = placeholder.Fill(args, values), dir
	command.Env = append(command.Env, s.spec.Check.Of(job).Env...)
	return command, s.expect(command)
}

func (s *Seating) weightsFile(seat int, table weights.Table, vector []float64) (path string, err error) {
	dir, err := process.Scratch()
	if err != nil {
		return "", err
	}
	path = filepath.Join(dir, fmt.Sprintf("weights-%d-%d.json", s.Worker, seat+1))
	return path, process.WriteScratch(path, table.Encode(weights.File{Game: s.Game.Name, Vector: vector}))
}

// expect catches a missing program here, as a referee would only report a lost game.
func (s *Seating) expect(command process.Command) error {
	wanted := program{command.Dir, command.Args[0]}
	if s.found[wanted] {
		return nil
	}
	err := process.Findable(command)
	s.found[wanted] = err == nil
	return err
}
