package cmaes_test

import (
	"encoding/json"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"

	"bottune/cmaes"
)

// A storedState is a state of format 1, with the answer that the release which saved it gave.
type storedState struct {
	Best  []float64
	Saved json.RawMessage
}

func storedStates(t testing.TB) map[string]storedState {
	paths, _ := filepath.Glob("testdata/format1-*.json")
	states := map[string]storedState{}
	for _, path := range paths {
		var state storedState
		data, _ := os.ReadFile(path)
		if err := json.Unmarshal(data, &state); err != nil {
			t.Fatal(path, err)
		}
		states[path] = state
	}
	if len(states) != 6 {
		t.Fatalf("found %d samples", len(states))
	}
	return states
}

func TestAStoredStateKeepsItsAnswerAndGoesOn(t *testing.T) {
	for path, state := range storedStates(t) {
		optimizer, err := cmaes.Load(state.Saved)
		if err != nil {
			t.Fatal(path, err)
		}
		if strings.Contains(path, "noisy") { // it knew no choices, so its answer lay anywhere in an option's third
			state.Best[2] = math.Floor(3*state.Best[2]) / 2
		}
		if best := reload(t, optimizer).Best(); !floats.EqualApprox(best, state.Best, 1e-12) {
			t.Errorf("%s: the answer is %v, and was %v", path, best, state.Best)
		}
		run(t, optimizer, 4000, func(x []float64) float64 { return -math.Abs(x[0] - 0.45) })
		if x := optimizer.Best()[0]; math.Abs(x-0.45) > 0.05 {
			t.Errorf("%s: went on to %v, not 0.45", path, x)
		}
	}
}
