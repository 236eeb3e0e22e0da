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
		if err := r.aimLauncher(job, seat); err != nil {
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

func (r *commandReferee) aimLauncher(job arena.Job, seat int) error {
	bot, err := r.botCommand(job, seat)
	if err != nil {
		return err
	}
	if seat == len(r.launchers) {
		launcher, err := process.NewLauncher()
		if err != nil {
			return err
		}
		r.launchers = append(r.launchers, launcher)
	}
	return r.launchers[seat].Set(bot)
}
