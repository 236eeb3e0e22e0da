package project

import (
	"bottune/internal/referee"
	"bottune/tuner"
)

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
