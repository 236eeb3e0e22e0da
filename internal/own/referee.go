package own

import (
	"context"
	"fmt"
	"time"

	"bottune/internal/arena"
	"bottune/internal/games"
	"bottune/internal/process"
)

// A commandReferee plays a game by running the user's referee command.
type commandReferee struct {
	*seating
	launched  int // how many bots the command starts; none if it is the whole game
	launchers []process.Launcher
	found     map[string]bool // programs that are known to exist
	read      reader
	timeScale float64
}

func (r *commandReferee) Play(ctx context.Context, job arena.Job, _ *games.Transcript) (arena.Result, error) {
	command, err := r.prepare(job)
	if err != nil {
		return arena.Result{}, err
	}
	output, err := process.Run(ctx, command, time.Duration(r.spec.Referee.Seconds*r.timeScale*float64(time.Second)))
	if err != nil {
		return arena.Result{}, err
	}
	stderr := process.Excerpt("stderr", output.Stderr)
	if output.Problem != "" {
		return arena.Result{Failure: "the referee " + output.Problem + stderr}, nil
	}
	result, err := r.read(output)
	switch {
	case err != nil:
		return arena.Result{Failure: fmt.Sprint("the referee ", err, process.Excerpt("stdout", output.Stdout), stderr)}, nil
	case len(result.Faults) == len(job.Seats):
		return arena.Result{Failure: "the referee says that every bot failed" + stderr}, nil // which is no draw
	}
	for i := range result.Faults {
		result.Faults[i].Detail = "failed, says the referee" + stderr
	}
	return result, nil
}

// prepare points each seat's launcher at its bot, and returns the referee's command.
func (r *commandReferee) prepare(job arena.Job) (process.Command, error) {
	values := map[string]string{}
	for seat := range r.launched {
		bot, err := r.botCommand(job, seat)
		if err == nil {
			err = r.expectProgram(bot)
		}
		if err == nil && seat == len(r.launchers) {
			var launcher process.Launcher
			launcher, err = process.NewLauncher()
			r.launchers = append(r.launchers, launcher)
		}
		if err == nil {
			err = r.launchers[seat].Set(bot)
		}
		if err != nil {
			return process.Command{}, err
		}
		values[seatPlaceholders[seat]] = r.launchers[seat].Path
	}
	weightsOf := noSeat
	if first := job.Seats[0]; len(job.Seats) == 1 && len(first.Command) == 0 {
		weightsOf = 0
	} else if r.launched == 0 {
		return process.Command{}, fmt.Errorf("%s cannot play: the [referee] has no {p1} to start it with", first.Name)
	}
	return r.command(r.spec.Referee.Command, job, weightsOf, values)
}

// expectProgram catches a missing bot here, as a referee would only report a lost game.
func (r *commandReferee) expectProgram(bot process.Command) error {
	key := bot.Dir + "\x00" + bot.Args[0]
	if r.found[key] {
		return nil
	}
	if r.found == nil {
		r.found = map[string]bool{}
	}
	err := process.Findable(bot)
	r.found[key] = err == nil
	return err
}
