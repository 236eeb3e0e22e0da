// Package report makes a run's report.html: the verdict, the progress, what each weight did and
// the check's worst games. It reads the folder without a lock, so it serves a run still going,
// and it streams the logs, so a longer run takes no more memory. It names no game.
package report

import (
	_ "embed"
	"html/template"
	"strings"
	"time"

	"bottune/internal/arena"
	"bottune/internal/page"
	"bottune/internal/phrase"
	"bottune/internal/replay"
	"bottune/internal/store"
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

// A Guide knows the run's game and the command line.
type Guide interface {
	// NextSteps says what a result means for the user, and what to run now.
	NextSteps(result store.Result) (advice string, commands []string)
	// RunCommand words the command for a new run of the same game.
	RunCommand(flags ...string) string
	// ReplayCommand words the command that shows a job, or is "" if there is none.
	ReplayCommand(job arena.Job) string
	// Replay plays a job of the check again, and fails unless it ends in the same scores.
	// It returns nil for a job that would start an outside program.
	Replay(job arena.Job, scores []float64) (*replay.Replay, error)
}

// A view is all that the template shows.
type view struct {
	Plan     store.Plan
	Games    int
	Took     time.Duration
	Verdict  verdict
	Progress progress
	Weights  weightTable
	Pairs    []pair
	Advice   []step
	Losses   losses
}

// Build returns the report of the run in a folder.
func Build(dir string, settings store.Settings, guide Guide) ([]byte, error) {
	r, err := load(dir, settings)
	if err != nil {
		return nil, err
	}
	d, err := r.digest()
	if err != nil {
		return nil, err
	}
	v := view{Plan: r.Plan, Games: r.games, Took: time.Duration(r.seconds * float64(time.Second)).Round(time.Second)}
	v.Verdict, v.Progress = r.verdict(d, guide), r.progress(d)
	v.Weights, v.Pairs = r.weightTable(d), r.pairs()
	v.Advice = r.advice(v.Weights, guide)
	if v.Losses, err = r.losses(guide); err != nil {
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
