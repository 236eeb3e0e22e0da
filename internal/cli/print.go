package cli

import (
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"text/tabwriter"
	"time"

	"bottune/engine"
	"bottune/internal/arena"
	"bottune/internal/config"
	"bottune/internal/games"
	"bottune/internal/phrase"
	"bottune/internal/source"
	"bottune/internal/store"
	"bottune/internal/tuner"
)

func printJSON[T any](value T) error {
	encoder := json.NewEncoder(os.Stdout)
	encoder.SetEscapeHTML(false)
	return failed(encoder.Encode(value))
}

// printOutcome writes a match's result.
func printOutcome(out io.Writer, game engine.Game, o store.Outcome) {
	if o.Opponent == "" {
		fmt.Fprintf(out, "%s, over %s, with a 95%% interval\n", o.Bot, phrase.Games(o.Games))
	} else {
		fmt.Fprintf(out, "%s against %s: %s, over %s, with 95%% intervals\n", o.Bot, o.Opponent, o.Result, phrase.Games(o.Games))
	}
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	row := func(name, text string) { fmt.Fprintf(table, "  %s\t%s\n", name, text) }
	row(game.Measure, phrase.Figure(game, o.Figure))
	if o.Tenth != nil && game.Share {
		row("tenth percentile", phrase.Measure(game, *o.Tenth))
	}
	if o.Second != nil {
		row(game.Measure+" of "+o.Opponent, phrase.Figure(game, *o.Second))
	}
	if gain := phrase.Gain(game, o); gain != "" {
		row("gain", gain)
	}
	if t := o.Tally; t != nil {
		row("games", fmt.Sprintf("%s won, %s drawn, %s lost", phrase.Count(t.Wins), phrase.Count(t.Draws), phrase.Count(t.Losses)))
	}
	if o.SPRT != nil {
		row("SPRT", describeSPRT(*o.SPRT))
	}
	_ = table.Flush()
	printMishaps(out, o.Mishaps)
}

func describeSPRT(t store.SPRT) string {
	decision := "no decision before the games ran out"
	switch t.Accepted {
	case "high":
		decision = fmt.Sprintf("passed: the gain is %v rather than %v", t.High, t.Low)
	case "low":
		decision = fmt.Sprintf("failed: the gain is %v rather than %v", t.Low, t.High)
	}
	return fmt.Sprintf("%s (log-likelihood ratio %.2f)", decision, t.LLR)
}

func printMishaps(out io.Writer, m store.Mishaps) {
	for _, f := range m.Faults {
		fmt.Fprintf(out, "  %s: %s in %s, first in seat %d on seed %d\n", f.Bot, f.Cause, phrase.Games(f.Games), f.Seat+1, f.Seed)
	}
	if m.Failures > 0 {
		fmt.Fprintf(out, "  the referee failed in %s\n", phrase.Games(m.Failures))
	}
}

func describeFault(job arena.Job, f arena.Fault) string {
	return fmt.Sprintf("%s in seat %d on seed %d: %s: it %s", job.Seats[f.Seat].Name, f.Seat+1, job.Seed, f.Cause, f.Detail)
}

// printRun writes what a finished run found.
func (s *subject) printRun(folder *store.Folder, plan store.Plan, result store.Result) error {
	if s.JSON {
		result.Format = store.Format
		return printJSON(struct {
			Dir string `json:"dir"`
			store.Result
		}{folder.Dir, result})
	}
	tuned, err := plan.Weights.Read(plan.Game.Name, folder.Path(store.TunedFile))
	if err != nil {
		return err
	}
	out := os.Stdout
	took := time.Duration(result.Seconds * float64(time.Second)).Round(time.Second)
	fmt.Fprintf(out, "Tuned %s from %s: %s in %v, with seed %d\n\n", plan.Game.Name, plan.Start.Name, phrase.Games(result.Games), took, plan.Seed)
	printWeights(out, plan, tuned.Vector)
	printTotals(out, plan, result.Totals)
	if result.Verdict.Games == 0 {
		fmt.Fprintln(out, "\nundecided: there was no check")
	} else {
		for _, outcome := range append([]store.Outcome{result.Verdict}, result.Others...) {
			fmt.Fprintln(out)
			printOutcome(out, plan.Game, outcome)
		}
	}
	advice, commands := s.nextSteps(folder.Dir, result)
	if folder.Has(store.ReportFile) {
		fmt.Fprintf(out, "\nThe report is %s", folder.Path(store.ReportFile))
	}
	fmt.Fprintf(out, "\n%s\n  %s\n", advice, strings.Join(commands, "\n  "))
	return nil
}

func printWeights(out io.Writer, plan store.Plan, tuned []float64) {
	columns := [][]float64{plan.Start.Weights, tuned}
	header := "weight\tbefore\tafter\t"
	if plan.Shipped != nil {
		columns, header = append(columns, plan.Shipped), header+"shipped\t"
	}
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, header+"range")
	for i, w := range plan.Weights {
		row := w.Name + "\t"
		for _, column := range columns {
			row += phrase.Number(column[i]) + "\t"
		}
		row += phrase.Range(w)
		if pinned := phrase.Pinned(w, tuned[i]); pinned != "" {
			row += " (" + pinned + ")"
		}
		fmt.Fprintln(table, row)
	}
	_ = table.Flush()
}

// printTotals writes how the candidates did against the user's opponents, and what went wrong.
func printTotals(out io.Writer, plan store.Plan, totals store.Totals) {
	if len(plan.Opponents) == 0 && len(totals.Faults) == 0 && totals.Failures == 0 {
		return
	}
	fmt.Fprintln(out, "\nWhile tuning")
	for _, o := range totals.Opponents {
		if o.Name != tuner.MirrorName && !strings.HasPrefix(o.Name, tuner.ChampionName+" ") {
			fmt.Fprintf(out, "  candidates scored %s against %s in %s\n", phrase.Measure(plan.Game, o.Points/float64(o.Games)), o.Name, phrase.Games(o.Games))
		}
	}
	printMishaps(out, totals.Mishaps)
}

// nextSteps says what a result means for the user, and what to run now.
func (s *subject) nextSteps(dir string, result store.Result) (advice string, commands []string) {
	kept := filepath.Join(dir, store.WeightsFile)
	extend := s.resumeCommand(dir, "--games", strconv.Itoa(3*result.Games))
	behindShipped := len(result.Others) > 0 && strings.HasPrefix(result.Others[0].Opponent, tuner.ShippedName) && result.Others[0].Result == store.Worse
	switch {
	case result.Verdict.Result == store.Worse:
		return fmt.Sprintf("The answer is worse than the start, so %s holds the start. More games may do better:", kept), []string{extend}
	case result.Verdict.Result == store.Undecided:
		return fmt.Sprintf("The weights are in %s, but no gain is proven. To tune on:", kept), []string{extend}
	case behindShipped:
		advice = fmt.Sprintf("The weights in %s beat the start, but not the shipped ones. Improve on those, tune on, or export these:", kept)
		commands = []string{s.command("", append(s.venueFlags(), "--from", games.Shipped)...), extend}
	default:
		advice = fmt.Sprintf("The weights are in %s. To use them:", kept)
	}
	if s.own != nil {
		path := nearby(config.Resolve(s.own.Dir, s.own.Bot.Source))
		if file, err := source.Read(path); err != nil || len(file.Weights) == 0 {
			return fmt.Sprintf("The weights are in %s. To list them:", kept), []string{s.command("weights", kept)}
		}
		return advice, []string{s.command("export", "--weights", kept, "--into", path)}
	}
	commands = append(commands, s.command("export", "--weights", kept, "-o", "main.go"))
	if botDir := filepath.Join("bots", s.game.Export.Bot); exists(botDir) && !behindShipped {
		commands = append(commands, s.command("export", "--weights", kept, "--into", botDir))
	}
	return advice, commands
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
