package games

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"bottune/internal/process"
	"bottune/internal/scores"
	"bottune/tuner"
)

// A refereed game is one that the user's referee command plays.
type refereed struct {
	ownBot
	launched int // how many bots the command starts; none if it is the whole game
	read     scores.Reader
}

func newRefereed(name string, spec *Spec) (Game, error) {
	referee := spec.Referee
	launched, err := countSeats(referee.Command)
	switch {
	case err != nil:
		return nil, err
	case len(referee.Command) == 0:
		return nil, errors.New("the [referee] has no command")
	case launched > 0 && spec.Bot.Command == nil:
		return nil, errors.New("the [referee] has {p1}, so the [bot] needs a command")
	}
	judged := tuner.Game{Name: name, Seats: 1, Measure: "score", Minimize: referee.Minimize, Relative: true}
	if launched > 1 {
		judged = tuner.Game{Name: name, Seats: launched, Measure: "score rate", Minimize: referee.Minimize, Share: true}
	}
	info := Info{Name: name, Describe: func(string) tuner.Game { return judged }, Seedless: !mentions(slices.Concat(referee.Command, spec.Bot.Command), "seed")}
	read, err := scores.NewReader(referee.Format, judged.Seats)
	return &refereed{newOwnBot(info, spec), launched, read}, cmp.Or(err,
		checkPlaceholders("referee", referee.Command, spec, judged.Seats == 1), checkPlaceholders("bot", spec.Bot.Command, spec, true))
}

func (g *refereed) Named(name string) (tuner.Bot, error) {
	return tuner.Bot{}, fmt.Errorf("%s is a built-in bot, which cannot play your own game; use initial, a weights file or cmd:COMMAND", name)
}

func (g *refereed) NewPlayer(timeScale float64) tuner.Player {
	r := &commandReferee{seating: g.newSeating(), launched: g.launched, read: g.read, timeScale: timeScale}
	return r.steady(r.play)
}

// A commandReferee runs the referee command for one worker.
type commandReferee struct {
	*seating
	launched  int
	launchers []process.Launcher
	read      scores.Reader
	timeScale float64
}

func (r *commandReferee) play(ctx context.Context, job tuner.Job) (tuner.Result, error) {
	command, err := r.prepare(job)
	if err != nil {
		return tuner.Result{}, err
	}
	output, err := process.Run(ctx, command, time.Duration(r.spec.Referee.Seconds*r.timeScale*float64(time.Second)))
	if err != nil {
		return tuner.Result{}, err
	}
	stderr := process.Excerpt("stderr", output.Stderr)
	if output.Problem != "" {
		return tuner.Result{Failure: "the referee " + output.Problem + stderr}, nil
	}
	result, err := r.read(output)
	switch {
	case err != nil:
		return tuner.Result{Failure: fmt.Sprint("the referee ", err, process.Excerpt("stdout", output.Stdout), stderr)}, nil
	case len(result.Faults) == len(job.Seats):
		return tuner.Result{Failure: "the referee says that every bot failed" + stderr}, nil // which is no draw
	}
	for i := range result.Faults {
		result.Faults[i].Detail = "failed, says the referee" + stderr
	}
	return result, nil
}

// prepare points each seat's launcher at its bot, and returns the referee's command.
func (r *commandReferee) prepare(job tuner.Job) (process.Command, error) {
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
	if r.launched == 0 {
		return r.ownCommand(job, 0, values)
	}
	return r.command(r.seats[""].Args(r.spec.Referee.Command), r.spec.Dir, job, weightsOf, values)
}

func (r *commandReferee) aimLauncher(job tuner.Job, seat int) error {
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
