package cli

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"bottune/internal/builtin"
	"bottune/internal/config"
	"bottune/internal/playable"
	"bottune/internal/process"
	"bottune/internal/project"
	"bottune/internal/source"
	"bottune/internal/store"
	"bottune/tuner"
)

// An advisor words the commands that a user may want next for a game, ready to paste.
type advisor struct{ *project.Target }

// A guide does so for a run. It is the report's guide too.
type guide struct{ *project.Run }

func (r guide) advisor() advisor { return advisor{r.Target} }

// RunCommand words the command for a new run of the same game.
func (r guide) RunCommand(more ...string) string { return r.advisor().RunCommand(more...) }

// Replay returns the command that shows a game of the run's check, and its moves. Either may be missing.
func (r guide) Replay(ctx context.Context, record tuner.Record) (string, *builtin.Transcript, error) {
	job, err := r.CheckJob(record)
	if err != nil {
		return "", nil, err
	}
	moves, err := r.Moves(ctx, job, record.Scores)
	return r.advisor().ReplayCommand(job, r.Path(store.TunedFile), r.Saved.Plan.Start.Name), moves, err
}

// selector returns the flags that choose the same game in another command.
func (t advisor) selector() (flags []string) {
	if !t.Game.InProcess && t.File != nil {
		flags = []string{"--config", t.File.Path}
	}
	if flags == nil || !t.InFile(config.Game) && t.Game.Name != playable.DefaultName {
		flags = append(flags, "--game", t.Game.Name)
	}
	return flags
}

func (t advisor) command(verb string, args ...string) string {
	return process.Quote(slices.Concat([]string{"tune"}, strings.Fields(verb), t.selector(), args)...)
}

// RunCommand words the command for a new run of the same game, board, objective and search.
func (t advisor) RunCommand(more ...string) string {
	var flags []string
	usual := t.Game.With(tuner.Variant{})
	if t.Game.Board != usual.Board {
		flags = append(flags, "--board", t.Game.Board)
	}
	if t.Game.Objective != usual.Objective {
		flags = append(flags, "--objective", t.Game.Objective)
	}
	if config.Search.Of(t) == playable.Contest {
		more = append(more, "--search", playable.Contest)
	}
	return t.command("", append(flags, more...)...)
}

// ResumeCommand words the command that goes on with the run, on the same machines.
func (r guide) ResumeCommand(more ...string) string {
	return process.Quote(slices.Concat([]string{"tune", "--resume", r.Folder}, more, r.MachineFlags())...)
}

// NextSteps says what a run's result means for the user, and what to run now.
func (r guide) NextSteps(s tuner.Summary) (advice string, commands []string) {
	kept := r.Path(store.WeightsFile)
	extend := r.ResumeCommand("--games", strconv.Itoa(3*s.Games))
	behindShipped := slices.ContainsFunc(s.Others, func(o tuner.Outcome) bool { return o.OpponentRole == tuner.Shipped && o.Verdict == tuner.Worse })
	switch {
	case s.Kept == tuner.Champion:
		advice, commands = fmt.Sprintf("%s keeps the weights that an earlier check proved, as the latest are not shown to match them. Tune on, or use those:", kept), []string{extend}
	case s.Kept == tuner.Start && s.Check.Verdict == tuner.Worse:
		return fmt.Sprintf("The tuned weights are worse than the start, so %s holds the start. More games may do better:", kept), []string{extend}
	case s.Kept == tuner.Start:
		return fmt.Sprintf("The tuned weights measured below the start, so %s holds the start. More games may do better:", kept), []string{extend}
	case s.Check.Verdict == tuner.Undecided && s.Check.ToSettle > 0 && s.Check.Cases == 0:
		return fmt.Sprintf("The weights are in %s, but this check proves no gain. To tune on, or to settle it:", kept),
			[]string{extend, r.ResumeCommand("--check-games", strconv.Itoa(min(s.Check.ToSettle, config.MaxGames)))}
	case s.Check.Verdict == tuner.Undecided:
		return fmt.Sprintf("The weights are in %s, but no gain is proven. To tune on:", kept), []string{extend}
	case behindShipped:
		advice = fmt.Sprintf("The weights in %s beat the start, but not the shipped ones. Improve on those, tune on, or export these:", kept)
		commands = []string{r.RunCommand("--from", playable.Shipped), extend}
	default:
		advice = fmt.Sprintf("The weights are in %s. To use them:", kept)
	}
	if exporter, ok := r.Game.Host.(*builtin.Host); ok {
		commands = append(commands, r.advisor().command("export", "--weights", kept, "-o", "main.go"))
		if botDir := filepath.Join("bots", exporter.Recipe.Bot); store.Exists(botDir) && !behindShipped {
			commands = append(commands, r.advisor().command("export", "--weights", kept, "--into", botDir))
		}
		return advice, commands
	}
	declares := func(path string) bool {
		file, err := source.Read(path)
		return err == nil && len(file.Weights) > 0
	}
	first := slices.IndexFunc(r.Spec.Sources(), declares)
	if first < 0 {
		return fmt.Sprintf("The weights are in %s. To list them:", kept), []string{r.advisor().command("weights", kept)}
	}
	return advice, []string{r.advisor().command("export", "--weights", kept, "--into", project.Nearby(r.Spec.Sources()[first]))}
}

// ReplayCommand returns the command that plays a job again, or "" if there is none, as when a
// seat holds a candidate of a built-in bot. The hints are further BOTs that may hold a seat's weights.
func (t advisor) ReplayCommand(job tuner.Job, hints ...string) string {
	args := []string{"--seed", strconv.FormatInt(job.Seed, 10)}
	if job.Case != "" {
		args = append(args, "--input", job.Case)
	}
	if job.Stage == tuner.Checking && t.HasCheck() {
		args = append(args, "--check")
	}
	if job.Board != cmp.Or(t.Game.Boards...) {
		args = append(args, "--board", job.Board)
	}
	if scale := config.TimeScale.Of(t); scale != 1 {
		args = append(args, "--time-scale", strconv.FormatFloat(scale, 'f', -1, 64))
	}
	for _, bot := range job.Seats {
		spec := t.SpecOf(bot, hints...)
		if spec == "" {
			return ""
		}
		args = append(args, spec)
	}
	return t.command("replay", args...)
}

// invitation words the command for workers. This is the only place that ever shows a token.
func (t advisor) invitation(crew *project.Crew) string {
	words := []string{"tune", "worker", "--nats", crew.URL}
	if crew.CAFile != "" {
		words = append(words, "--tls-ca", crew.CAFile)
	}
	if !t.Game.InProcess {
		words = append(words, t.selector()...)
	}
	command, secret := process.Quote(words...), ""
	switch given := os.Getenv(project.TokenVariable) != ""; {
	case crew.NewToken != "":
		command, secret = project.TokenVariable+"="+crew.NewToken+" "+command, " (the token is shown only this once)"
	case crew.OwnServer && given:
		secret = ", with the same " + project.TokenVariable
	case crew.OwnServer:
		secret = ", with the " + project.TokenVariable + " that was shown when the run began"
	case given:
		secret = ", with the workers' " + project.TokenVariable
	}
	return fmt.Sprintf("To add a worker%s:\n  %s", secret, command)
}
