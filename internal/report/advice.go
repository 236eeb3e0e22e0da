package report

import (
	"fmt"
	"strconv"
	"strings"

	"bottune/internal/phrase"
	"bottune/internal/process"
	"bottune/internal/report/importance"
	"bottune/internal/store"
)

// advice says what to try next, from what the weights did.
func (r *run) advice(t weightTable, guide guide) []step {
	var steps []step
	add := func(title string, names []string, text string, commands ...string) {
		if len(names) > 0 {
			steps = append(steps, step{title, fmt.Sprintf(text, list(names)), commands})
		}
	}
	matter := t.names(func(w weightRow) bool { return w.Finding == importance.Matters })
	add("Work on what matters", matter, "The games depend most clearly on %s. A finer term there, such as one for each phase of the game, is the likeliest gain.")
	likely := t.names(func(w weightRow) bool { return w.Finding == importance.Likely })
	add("Watch the likely ones", likely, "The games seem to depend on %s. That is a hint, not proof: among many weights, a few look like this by luck.")

	var pinned, switchedOff []string
	for _, w := range t.Rows {
		switch atMinimum := w.ToUnit(r.Tuned[w.Index]) < 0.5; {
		case w.Pinned == "":
		case atMinimum && w.Min == 0:
			switchedOff = append(switchedOff, w.Name)
		default:
			pinned = append(pinned, w.Name)
		}
	}
	add("Widen a range", pinned, "Tuning took %s to a bound, so the best value may lie beyond it. Widen the range where it is declared, and start a new run from these weights.",
		r.newRun(guide, t.Frozen, nil))
	add("Question a term", switchedOff, "Tuning took %s to zero, or nearly. Such a term may do harm, or have the wrong sign: try a range that goes below zero, or leave the term out.")

	slight := t.names(func(w weightRow) bool { return w.Finding == importance.Slight })
	add("Freeze what does little", slight, "The games hardly depend on %s. If that surprises you, look for a bug or a range that is too narrow. If not, fewer weights tune faster:",
		r.newRun(guide, t.Frozen, slight))

	if r.Summary == nil {
		return steps // more games are on their way
	}
	const growth = 3
	extend := process.Quote("tune", "--resume", r.dir, "--games", strconv.Itoa(growth*r.Games))
	moving := t.names(func(w weightRow) bool { return w.Better != 0 })
	unclear := t.names(func(w weightRow) bool { return w.Finding == importance.Unclear })
	if len(moving) > 0 {
		add("Play more games", moving, "The games point to better values of %s than tuning has reached.", extend)
	} else if len(unclear) > 0 {
		text := fmt.Sprintf("After %s, the effect of %d of the %d weights is unclear. Three times as many games narrow each interval by up to 40%%.",
			phrase.Games(r.Games), len(unclear), len(t.Rows))
		steps = append(steps, step{"Play more games", text, []string{extend}})
	}
	return steps
}

func (t weightTable) names(wanted func(weightRow) bool) []string {
	var names []string
	for _, row := range t.Rows {
		if wanted(row) {
			names = append(names, row.Name)
		}
	}
	return names
}

// newRun words a run that starts where this one ended, with the same opponents and more weights frozen.
func (r *run) newRun(guide guide, frozen []weightRow, more []string) string {
	flags := []string{"--from", r.path(store.WeightsFile)}
	for _, opponent := range r.Plan.Opponents {
		flags = append(flags, "--opponent", opponent.Name)
	}
	for _, w := range frozen {
		more = append(more, w.Name)
	}
	if len(more) > 0 {
		flags = append(flags, "--freeze", strings.Join(more, ","))
	}
	return guide.RunCommand(flags...)
}

// list words some names as "a, b and c".
func list(names []string) string {
	const most = 6
	last := len(names) - 1
	switch {
	case len(names) == 1:
		return names[0]
	case len(names) > most:
		return fmt.Sprintf("%s and %d more", strings.Join(names[:most-1], ", "), len(names)-most+1)
	}
	return strings.Join(names[:last], ", ") + " and " + names[last]
}
