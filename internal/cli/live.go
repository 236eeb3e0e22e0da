package cli

import (
	"cmp"
	"context"
	"sync"
	"time"

	"bottune/internal/project"
	"bottune/internal/report"
	"bottune/internal/store"
	"bottune/tuner"
)

// writeReport writes a run's report. A live one reloads itself, for a run that will write it again.
func writeReport(ctx context.Context, run *project.Run, path string, live bool) error {
	page, err := report.OfRun(ctx, run.Folder, guide{run}, live)
	if err := cmp.Or(err, ctx.Err()); err != nil {
		return err
	}
	return project.Failed(store.WriteFile(path, page))
}

// keepReportLive adds to a run's hooks, so that its report stays up to date.
func (a app) keepReportLive(ctx context.Context, run *project.Run, hooks *tuner.Hooks) {
	path := run.Path(store.ReportFile)
	announce := sync.OnceFunc(func() { a.Tell("To watch the run, open " + path) })
	rewrite := nowAndThen(time.Now, func() {
		// An error is passed over: there may be no checkpoint yet, and the final report will tell of any other.
		if writeReport(ctx, run, path, true) == nil {
			announce()
		}
	})
	played := hooks.Played
	hooks.Played = func(strength float64) {
		rewrite()
		played(strength)
	}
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
