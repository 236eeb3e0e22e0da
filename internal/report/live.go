package report

import (
	"context"
	"time"

	"bottune/internal/config"
	"bottune/internal/measure"
	"bottune/internal/project"
	"bottune/internal/store"
	"bottune/tuner"
)

// Tune carries out a run. Meanwhile it plays the report's own games and keeps report.html up to date,
// calling announce when that first exists.
func Tune(ctx context.Context, run *project.Run, announce func(path string)) (tuner.Summary, error) {
	budget := measure.Auto
	if run.Has(config.ReportGames) {
		budget = config.ReportGames.Of(run)
	}
	path, announced := run.Path(store.ReportFile), false
	rewrite := nowAndThen(time.Now, func() {
		// An error is passed over: there may be no checkpoint yet, and the final report will tell of any other.
		if WriteLive(ctx, run, path) == nil && !announced {
			announced = true
			announce(path)
		}
	})
	return run.Tune(ctx, func(t tuner.Run) (tuner.Summary, error) {
		played := t.Hooks.Played
		t.Hooks.Played = func(strength float64) {
			if rewrite(); played != nil {
				played(strength)
			}
		}
		return measure.Tune(ctx, t, budget)
	})
}

// nowAndThen returns a function that does some work every few seconds, and never for more than 1% of the time.
func nowAndThen(now func() time.Time, work func()) func() {
	const shortestWait, waitByWork = 5 * time.Second, 100
	due := now().Add(shortestWait)
	return func() {
		if began := now(); !began.Before(due) {
			work()
			due = now().Add(max(shortestWait, waitByWork*now().Sub(began)))
		}
	}
}
