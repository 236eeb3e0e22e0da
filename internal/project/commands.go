package project

import (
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
	"bottune/internal/source"
	"bottune/internal/store"
	"bottune/tuner"
)

// selector returns the flags that choose the same game in another command.
func (t *Target) selector() (flags []string) {
	if !t.Game.InProcess && t.File != nil {
		flags = []string{"--config", t.File.Path}
	}
	if flags == nil || !t.InFile(config.Game) && t.Game.Name != playable.DefaultName {
		flags = append(flags, "--game", t.Game.Name)
	}
	return flags
}

// command words a tune command about the same game, ready to paste.
func (t *Target) command(verb string, args ...string) string {
	return process.Quote(slices.Concat([]string{"tune"}, strings.Fields(verb), t.selector(), args)...)
}

// RunCommand words the command for a new run of the same game, board, objective and search.
func (t *Target) RunCommand(more ...string) string {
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
func (r *Run) ResumeCommand(more ...string) string {
	return process.Quote(slices.Concat([]string{"tune", "--resume", r.Folder}, more, r.MachineFlags())...)
}

// NextSteps says what a run's result means for the user, and what to run now.
func (r *Run) NextSteps(s tuner.Summary) (advice string, commands []string) {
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
		commands = append(commands, r.command("export", "--weights", kept, "-o", "main.go"))
		if botDir := filepath.Join("bots", exporter.Recipe.Bot); store.Exists(botDir) && !behindShipped {
			commands = append(commands, r.command("export", "--weights", kept, "--into", botDir))
		}
		return advice, commands
	}
	declares := func(path string) bool {
		file, err := source.Read(path)
		return err == nil && len(file.Weights) > 0
	}
	first := slices.IndexFunc(r.Spec.Sources(), declares)
	if first < 0 {
		return fmt.Sprintf("The weights are in %s. To list them:", kept), []string{r.command("weights", kept)}
	}
	return advice, []string{r.command("export", "--weights", kept, "--into", nearby(r.Spec.Sources()[first]))}
}

// nearby shortens an absolute path that lies in the current folder.
func nearby(path string) string {
	if here, err := os.Getwd(); err == nil {
		if relative, err := filepath.Rel(here, path); err == nil && filepath.IsLocal(relative) {
			return relative
		}
	}
	return path
}
