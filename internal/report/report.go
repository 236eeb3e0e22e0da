// Package report makes a run's report.html: the verdict, the progress, what each weight did and
// the check's worst games. It reads the folder without a lock, so it serves a run still going,
// and it streams the logs, so a longer run takes no more memory. It names no game.
package report

import (
	"cmp"
	"context"
	_ "embed"
	"html/template"
	"strings"
	"time"

	"bottune/internal/games"
	"bottune/internal/phrase"
	"bottune/internal/project"
	"bottune/internal/report/page"
	"bottune/internal/report/replay"
	"bottune/internal/store"
	"bottune/tuner"
)

var (
	//go:embed assets/report.html
	layout string
	//go:embed assets/report.css
	style string
	//go:embed assets/report.js
	script string

	wording = template.FuncMap{"count": phrase.Count, "games": phrase.Games, "words": words}
	body    = template.Must(template.New("report").Funcs(wording).Parse(layout))
)

// words splits a command after its spaces, so that a narrow page never breaks it within a flag.
func words(command string) []string { return strings.SplitAfter(command, " ") }

// A guide knows the run's game and the command line.
type guide interface {
	// NextSteps says what a result means for the user, and what to run now.
	NextSteps(result tuner.Summary) (advice string, commands []string)
	// RunCommand words the command for a new run of the same game.
	RunCommand(flags ...string) string
	// Replay returns the command that shows a game of the check, and its moves. Either may be missing.
	Replay(context.Context, tuner.Record) (command string, moves *games.Transcript, err error)
}

// A view is all that the template shows.
type view struct {
	Plan     tuner.Plan
	Games    int
	Took     time.Duration
	Verdict  verdict
	Progress progress
	Weights  weightTable
	Pairs    []pair
	Advice   []step
	Losses   losses
}

// Write writes a run's report to a path.
func Write(ctx context.Context, run *project.Run, path string) error {
	page, err := build(ctx, run.Folder, run)
	if err := cmp.Or(err, ctx.Err()); err != nil {
		return err
	}
	return project.Failed(store.WriteFile(path, page))
}

func build(ctx context.Context, dir string, guide guide) ([]byte, error) {
	snapshot, err := tuner.Inspect(dir)
	if err != nil {
		return nil, err
	}
	r := &run{snapshot, dir}
	d, err := r.digest()
	if err != nil {
		return nil, err
	}
	v := view{Plan: r.Plan, Games: r.Games, Took: time.Duration(r.Seconds * float64(time.Second)).Round(time.Second)}
	v.Verdict, v.Progress = r.verdict(guide), r.progress(d)
	v.Weights, v.Pairs = r.weightTable(d), pairs(r.Plan.Weights, r.Correlation())
	v.Advice = r.advice(v.Weights, guide)
	if v.Losses, err = r.losses(ctx, guide); err != nil {
		return nil, err
	}

	p := page.Page{Title: r.Plan.Game.Name + ": " + v.Verdict.Headline, Style: style, Script: script}
	if v.Losses.Played {
		p.Style, p.Script = replay.Style+p.Style, replay.Script+p.Script
	}
	if p.Body, err = page.Fill(body, v); err != nil {
		return nil, err
	}
	return p.Render()
}
