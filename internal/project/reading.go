package project

import (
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
