package project

import (
	"context"
	"regexp"

	"bottune/internal/phrase"
	"bottune/internal/referee"
	"bottune/internal/scores"
	"bottune/tuner"
)

// Guard returns a runner that fails the scores which testers give to a failure, if the config leaves that to us.
func (t *Target) Guard(runner tuner.Runner) tuner.Runner {
	if !t.Game.GuessInvalid {
		return runner
	}
	return &scores.Guard{Runner: runner, Note: func(message string) { t.console.Tell("note: " + message) }}
}

// A proofreader is a runner that shows how the first result was read, and each kind of doubt about any.
type proofreader struct {
	runner  tuner.Runner
	target  *Target
	shown   bool
	doubted map[string]bool
}

// maxDoubts keeps a referee whose output varies a lot from filling the screen.
const maxDoubts = 3

// particulars are what differs between two doubts of one kind.
var particulars = regexp.MustCompile(`"(?:[^"\\]|\\.)*"|[-\d.,]+`)

func (t *Target) proofread(runner tuner.Runner) tuner.Runner {
	for _, hint := range t.Game.Hints {
		t.warn(hint)
	}
	return &proofreader{runner: t.Guard(runner), target: t, doubted: map[string]bool{}}
}

func (p *proofreader) Run(ctx context.Context, jobs []tuner.Job, deliver func(int, tuner.Result) error) error {
	return p.runner.Run(ctx, jobs, func(i int, result tuner.Result) error {
		if !p.shown && result.Details.Read != "" && result.Failure == "" {
			p.shown = true
			p.target.console.Tell("On " + phrase.Where(jobs[i]) + ", read " + result.Details.Read)
		}
		if doubt := result.Details.Doubt; doubt != "" && len(p.doubted) < maxDoubts {
			if kind := particulars.ReplaceAllString(doubt, ""); !p.doubted[kind] {
				p.doubted[kind] = true
				p.target.warn(doubt)
			}
		}
		return deliver(i, result)
	})
}

// cases returns the target's input files, if it has any, and says whether they suffice for a match of so many games.
func (t *Target) cases(matchGames int) (tuner.Cases, error) {
	inputs, err := referee.InputsOf(t.Game)
	if inputs == nil {
		return tuner.Cases{}, err
	}
	if text, few := inputs.Describe(matchGames / t.Judged().Seats); few {
		t.warn("too few " + text)
	} else {
		t.console.Tell("note: " + text)
	}
	return tuner.Cases{Tuning: inputs.Tuning, Check: inputs.HeldOut}, nil
}
