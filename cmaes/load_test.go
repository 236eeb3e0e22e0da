package cmaes_test

import (
	"bytes"
	"regexp"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"

	"bottune/cmaes"
)

// savedStates returns a state of each method, a few batches into a run.
func savedStates(t testing.TB) [][]byte {
	var states [][]byte
	for _, method := range cmaes.Methods() {
		optimizer := create(t, method, cmaes.Settings{Start: middle(3), MinStep: []float64{0, 0, 0.3}, Choices: []int{0, 3, 0}, Duels: true})
		run(t, optimizer, 200, floats.Sum)
		states = append(states, save(t, optimizer))
	}
	return states
}

// exercise demands that a state is either refused or works.
func exercise(t *testing.T, state []byte) {
	optimizer, err := cmaes.Load(state)
	if err != nil {
		return
	}
	run(t, optimizer, 200, floats.Sum)
	for _, values := range append(optimizer.Correlation(), optimizer.Best(), optimizer.Spread()) {
		if floats.HasNaN(values) {
			t.Fatalf("NaN after loading %s", state)
		}
	}
	save(t, optimizer)
}

func FuzzLoad(f *testing.F) {
	for _, state := range savedStates(f) {
		f.Add(state)
	}
	f.Fuzz(exercise)
}

func TestLoadWithEachValueDamaged(t *testing.T) {
	values := regexp.MustCompile(`\[[^\]]*\]|-?\d[\d.e+-]*`)
	numbers := regexp.MustCompile(`-?\d[\d.e+-]*`)
	damages := []string{"0", "-1", "1", "2", "1e-320", "1e15", "1e99", "1e308", "9223372036854775807", "null", "[]", "[1]", `"x"`}
	states := savedStates(t)
	for path, stored := range storedStates(t) {
		if strings.Contains(path, "warm") {
			states = append(states, stored.Saved)
		}
	}
	for _, state := range states {
		for _, span := range append(values.FindAllIndex(state, -1), numbers.FindAllIndex(state, -1)...) {
			for _, damage := range damages {
				exercise(t, slices.Concat(state[:span[0]], []byte(damage), state[span[1]:]))
			}
		}
	}
}

func TestLoadRefuses(t *testing.T) {
	for _, state := range savedStates(t) {
		for name, damaged := range map[string][]byte{
			"nothing":           nil,
			"a cut file":        state[:len(state)/2],
			"a later format":    bytes.Replace(state, []byte(`"format":2`), []byte(`"format":3`), 1),
			"an unknown method": bytes.Replace(state, []byte(`"method":"`), []byte(`"method":"x`), 1),
			"no state":          bytes.Replace(state, []byte(`"state"`), []byte(`"other"`), 1),
			"no mean":           bytes.Replace(state, []byte(`"mean"`), []byte(`"other"`), 1),
			"too long a mean":   bytes.Replace(state, []byte(`"mean":[`), []byte(`"mean":[0,`), 1),
		} {
			if _, err := cmaes.Load(damaged); err == nil {
				t.Errorf("loaded %s: %s", name, damaged)
			}
		}
	}
}
