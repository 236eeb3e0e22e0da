package cli

import (
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"text/tabwriter"
	"time"

	"bottune/internal/config"
	"bottune/internal/phrase"
	"bottune/internal/project"
	"bottune/internal/store"
	"bottune/tuner"
)

func printJSON[T any](out io.Writer, value T) error {
	encoder := json.NewEncoder(out)
	encoder.SetEscapeHTML(false)
	return project.Failed(encoder.Encode(value))
}

// printOutcome writes a match's result.
func printOutcome(out io.Writer, game tuner.Game, o tuner.Outcome) {
	if o.Opponent == "" {
		fmt.Fprintf(out, "%s, over %s, with a 95%% interval\n", o.Bot, phrase.Played(o))
	} else {
		fmt.Fprintf(out, "%s against %s: %s, over %s, with 95%% intervals\n", o.Bot, o.Opponent, o.Verdict, phrase.Played(o))
	}
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	row := func(name, text string) { fmt.Fprintf(table, "  %s\t%s\n", name, text) }
	row(game.Measure, phrase.Figure(game, o.Interval))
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
	for i, seconds := range []*tuner.Seconds{o.Timing.Bot, o.Timing.Opponent, o.Timing.Game} {
		if seconds != nil {
			row([]string{"time", "time of " + o.Opponent, "time of both"}[i], phrase.Seconds(*seconds))
		}
	}
	_ = table.Flush()
	printFaults(out, o.FaultCounts)
	for _, remark := range phrase.Remarks(game, o) {
		fmt.Fprintf(out, "  %s\n", remark)
	}
}

func describeSPRT(t tuner.SPRT) string {
	decision := "no decision before the games ran out"
	switch t.Accepted {
	case "high":
		decision = fmt.Sprintf("passed: the gain is %v rather than %v", t.High, t.Low)
	case "low":
		decision = fmt.Sprintf("failed: the gain is %v rather than %v", t.Low, t.High)
	}
	return fmt.Sprintf("%s (log-likelihood ratio %.2f)", decision, t.LLR)
}

func printFaults(out io.Writer, m tuner.FaultCounts) {
	for _, f := range m.Faults {
		fmt.Fprintf(out, "  %s: %s in %s, first in seat %d on seed %d\n", f.Bot, f.Cause, phrase.Games(f.Games), f.Seat+1, f.Seed)
	}
	if m.Failures > 0 {
		fmt.Fprintf(out, "  the referee failed in %s\n", phrase.Games(m.Failures))
	}
	if m.Retried > 0 {
		fmt.Fprintf(out, "  %s failed at first, and worked on another try\n", phrase.Games(m.Retried))
	}
}

func describeFault(job tuner.Job, f tuner.Fault) string {
	return fmt.Sprintf("%s in seat %d on %s: %s: it %s", job.Seats[f.Seat].Name, f.Seat+1, phrase.Where(job), f.Cause, f.Detail)
}

// printRun writes what a finished run found.
func (a app) printRun(run *project.Run, result tuner.Summary) error {
	if config.JSON.Of(run) {
		return printJSON(a.out, struct {
			Dir string `json:"dir"`
			tuner.Summary
		}{run.Folder, result})
	}
	out, plan := a.out, run.Saved.Plan
	took := time.Duration(result.Seconds * float64(time.Second)).Round(time.Second)
	fmt.Fprintf(out, "Tuned %s from %s: %s in %v, with seed %d\n\n", phrase.Line(plan.Game.Name), plan.Start.Name, phrase.Games(result.Games), took, plan.Seed)
	printWeights(out, plan, result.Tuned)
	printTotals(out, plan, result.Totals)
	if result.Check.Games == 0 {
		fmt.Fprintln(out, "\nundecided: there was no check")
	} else {
		for _, outcome := range append([]tuner.Outcome{result.Check}, result.Others...) {
			fmt.Fprintln(out)
			printOutcome(out, plan.Game, outcome)
		}
	}
	advice, commands := guide{run}.NextSteps(result)
	if store.Exists(run.Path(store.ReportFile)) {
		fmt.Fprintf(out, "\nThe report is %s", run.Path(store.ReportFile))
	}
	fmt.Fprintf(out, "\n%s\n  %s\n", advice, strings.Join(commands, "\n  "))
	return nil
}

// printTotals writes how the candidates did against the user's opponents, and what went wrong.
func printTotals(out io.Writer, plan tuner.Plan, totals tuner.Totals) {
	if len(plan.Opponents) == 0 && len(totals.Faults) == 0 && totals.Failures == 0 {
		return
	}
	fmt.Fprintln(out, "\nWhile tuning")
	for _, o := range totals.Opponents {
		if o.Role == tuner.Start || o.Role == tuner.Opponent {
			fmt.Fprintf(out, "  candidates scored %s against %s in %s\n", phrase.Measure(plan.Game, o.Points/float64(o.Games)), o.Name, phrase.Games(o.Games))
		}
	}
	printFaults(out, totals.FaultCounts)
}
