package builtin

import (
	"slices"
	"testing"

	"bottune/tuner"
)

// snakeScore plays the snake's initial weights, with some changed.
func snakeScore(t *testing.T, stage tuner.Stage, changes map[string]float64) float64 {
	table := snakeGame.Game.Weights
	vector := table.Initial()
	for i, w := range table {
		if value, changed := changes[w.Name]; changed {
			vector[i] = value
		}
	}
	job := tuner.Job{Seed: 1, Variant: snakeGame.Game.Variant, Stage: stage, Seats: []tuner.Bot{{Weights: vector}}}
	result, err := snakeGame.NewPlayer(1)(t.Context(), job)
	if err != nil {
		t.Fatal(err)
	}
	return result.Scores[0]
}

func TestOnlyTuningChargesForWork(t *testing.T) {
	if tuning, match := snakeScore(t, tuner.Tuning, nil), snakeScore(t, tuner.Matching, nil); tuning != match {
		t.Errorf("within the budget, tuning scores %v and a match %v", tuning, match)
	}
	lavish := map[string]float64{"escape_radius": 60, "escape_cells": 4000, "escape_calm": 0}
	tuning, check, match := snakeScore(t, tuner.Tuning, lavish), snakeScore(t, tuner.Checking, lavish), snakeScore(t, tuner.Matching, lavish)
	if tuning >= match || check != match {
		t.Errorf("over the budget, tuning scores %v, a check %v and a match %v", tuning, check, match)
	}
}

func TestInertWeightsChangeNothing(t *testing.T) {
	table := snakeGame.Game.Weights
	inert, changes := snakeInert(tuner.Bot{Weights: table.Initial()}, nil), map[string]float64{}
	for _, w := range table {
		if slices.Contains(inert, w.Name) {
			changes[w.Name] = w.Min
		}
	}
	if len(changes) != len(inert) || snakeScore(t, tuner.Matching, changes) != snakeScore(t, tuner.Matching, nil) {
		t.Errorf("%v are not all inert weights", inert)
	}
}

func TestTheWriteupsWeightsAreInertOnlyIfTheCoreComesOn(t *testing.T) {
	writeup := tuner.Bot{Weights: snakeGame.Game.Weights.Plain()}
	if snakeInert(writeup, []string{"down"}) != nil || snakeInert(writeup, []string{"down", "outward"}) == nil {
		t.Error("outward does not decide it")
	}
}
