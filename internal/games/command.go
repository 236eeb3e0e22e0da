package games

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"bottune/internal/clock"
	"bottune/internal/process"
	"bottune/internal/scores"
	"bottune/tuner"
)

// A commandReferee runs the referee command, and any scorer, for one worker.
type commandReferee struct {
	*seating
	game      *refereed
	launchers []process.Launcher
	timeScale float64
	echo      io.Writer // may be nil
}

func (r *commandReferee) play(ctx context.Context, job tuner.Job) (tuner.Result, error) {
	if err := r.chooseFiles(job); err != nil {
		return tuner.Result{}, err
	}
	args, limit := r.spec.forJob(job, r.timeScale)
	command, who, err := r.prepare(job, args)
	if err != nil {
		return tuner.Result{}, err
	} else if r.spec.Referee.isDialogue() {
		return r.playDialogue(ctx, job, command, limit)
	}
	if r.spec.Referee.Stdin != "" {
		values := map[string]string{"seed": fmt.Sprint(job.Seed), "input": r.files["input"]}
		command.Input = Resolve(r.spec.Dir, fill([]string{r.spec.Referee.Stdin}, values)[0])
	}
	if r.spec.Referee.Stdout != "" {
		command.Output = r.files["output"]
	}
	watch := clock.Start()
	defer watch.Stop()
	output, err := r.run(ctx, command, limit)
	if err != nil {
		return tuner.Result{}, err
	} else if output.Problem != "" || r.spec.Referee.Scorer == nil {
		return r.result(job, who, output), nil
	}
	solved := watch.Elapsed()
	if command, err = r.command(r.seats[""].Args(r.spec.Referee.Scorer), r.spec.Dir, job, noSeat, map[string]string{}); err == nil {
		output, err = r.run(ctx, command, limit)
	}
	if err != nil {
		return tuner.Result{}, err
	}
	result := r.result(job, "the scorer", output)
	if len(job.Seats) == 1 {
		result.Details.SeatSeconds = []float64{solved.Seconds()}
	}
	return result, nil
}

// chooseFiles sets {input} and {output} for a game.
func (r *commandReferee) chooseFiles(job tuner.Job) error {
	if r.spec.Referee.filePlaceholders() == nil {
		return nil
	}
	dir, err := process.Scratch()
	if err != nil {
		return err
	}
	r.files = map[string]string{"output": filepath.Join(dir, fmt.Sprintf("output-%d.txt", r.worker))}
	_ = os.Remove(r.files["output"]) // so that the last game's answer is never scored
	inputs, err := InputsOf(r.game)
	if inputs != nil {
		r.files["input"], err = inputs.path(cmp.Or(job.Case, inputs.Tuning[0])) // a worker's trial game names none
	}
	return err
}

// prepare points each seat's launcher at its bot, and returns the referee's command and what to call it.
func (r *commandReferee) prepare(job tuner.Job, args []string) (command process.Command, who string, err error) {
	values := map[string]string{}
	switch {
	case r.info.BotIsReferee && r.weightsOf(job) == noSeat:
		return command, "", fmt.Errorf("%s cannot play: the [referee] has no {p1} to start it with", job.Seats[0].Name)
	case r.info.BotIsReferee:
		bot := r.seats[job.Seats[0].BuiltIn]
		if r.spec.Check.of(job).Command == nil {
			args = bot.command // a saved version has its own
		}
		command, err = r.command(bot.Args(args), bot.Dir(), job, 0, values)
		return command, "the referee", err
	case len(job.Seats) == 1 && strings.EqualFold(args[0], "{p1}"): // no launcher is needed, which saves its start
		if command, err = r.botCommand(job, 0); err == nil && len(args) > 1 {
			var more process.Command
			more, err = r.command(slices.Concat(command.Args[:1], args[1:]), command.Dir, job, r.weightsOf(job), values)
			command.Args = slices.Concat(command.Args, more.Args[min(1, len(more.Args)):])
		}
		return command, "the bot", err
	}
	for seat := range r.game.launched {
		if err := r.aimLauncher(job, seat); err != nil {
			return command, "", err
		}
		values[seatPlaceholders[seat]] = r.launchers[seat].Path
	}
	command, err = r.command(r.seats[""].Args(args), r.spec.Dir, job, r.weightsOf(job), values)
	return command, "the referee", err
}

// weightsOf returns the seat whose weights the referee gets too.
func (r *commandReferee) weightsOf(job tuner.Job) int {
	if len(job.Seats) == 1 && len(job.Seats[0].Command) == 0 {
		return 0
	}
	return noSeat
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

// run runs one of a game's programs. What it wrote to {output} is its stdout, if anybody will read that.
func (r *commandReferee) run(ctx context.Context, command process.Command, limit time.Duration) (process.Output, error) {
	output, err := process.Run(ctx, command, limit)
	if err == nil && command.Output != "" && (r.spec.Referee.Scorer == nil || r.echo != nil) {
		written, _ := os.ReadFile(command.Output) // a program that removed it has printed nothing
		output.Stdout = string(written[max(0, len(written)-process.MaxOutput):])
	}
	if r.echo != nil {
		fmt.Fprint(r.echo, output.Stdout, output.Stderr)
	}
	return output, err
}

// result reads the output of a game's last program.
func (r *commandReferee) result(job tuner.Job, who string, output process.Output) tuner.Result {
	stderr := process.Excerpt("stderr", output.Stderr) + javaAdvice(output.Stderr)
	if output.Problem != "" {
		return tuner.Result{Failure: who + " " + output.Problem + stderr}
	}
	reading, err := r.game.read(output.Stdout, output.Stderr)
	switch {
	case err != nil:
		return tuner.Result{Failure: fmt.Sprint(who, " ", err, process.Excerpt("stdout", output.Stdout), stderr)}
	case len(reading.Faults) == len(job.Seats):
		return tuner.Result{Failure: who + " says that every bot failed" + stderr} // which is no draw
	}
	for i := range reading.Faults {
		reading.Faults[i].Detail = "failed, says " + who + stderr
	}
	result := tuner.Result{Scores: reading.Scores, Faults: reading.Faults}
	result.Details.Read = scores.List(reading.Scores...) + " from " + reading.Source
	result.Details.Doubt = cmp.Or(reading.Doubt, r.game.doubtSeed(job, output.Stdout))
	return result
}
