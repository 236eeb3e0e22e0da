package cmaes_test

import (
	"bytes"
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"

	"bottune/cmaes"
	"bottune/experiments/benchmark/synthetic"
)

func create(t testing.TB, method cmaes.Method, s cmaes.Settings) cmaes.Optimizer {
	t.Helper()
	optimizer, err := cmaes.New(method, s)
	if err != nil {
		t.Fatal(err)
	}
	return optimizer
}

func tell(t testing.TB, optimizer cmaes.Optimizer, scores []float64) {
	t.Helper()
	if err := optimizer.Tell(scores); err != nil {
		t.Fatal(err)
	}
}

func save(t testing.TB, optimizer cmaes.Optimizer) []byte {
	t.Helper()
	saved, err := optimizer.Save()
	if err != nil {
		t.Fatal(err)
	}
	return saved
}

func reload(t testing.TB, optimizer cmaes.Optimizer) cmaes.Optimizer {
	t.Helper()
	loaded, err := cmaes.Load(save(t, optimizer))
	if err != nil {
		t.Fatal(err)
	}
	return loaded
}

// run plays at least so many games. The higher score wins a duel.
func run(t testing.TB, optimizer cmaes.Optimizer, games int, score func([]float64) float64) {
	t.Helper()
	for games > 0 {
		trials := optimizer.Ask()
		scores := make([]float64, len(trials))
		for i, trial := range trials {
			if trial.Rival == nil {
				scores[i] = score(trial.Point)
			} else if score(trial.Point) > score(trial.Rival) {
				scores[i] = 1
			}
		}
		tell(t, optimizer, scores)
		games -= len(trials)
	}
}

func middle(n int) []float64 { return slices.Repeat([]float64{0.5}, n) }

func inBox(point []float64) bool {
	return !floats.HasNaN(point) && floats.Min(point) >= 0 && floats.Max(point) <= 1
}

// eachMethod runs a test for every method, with and without duels.
func eachMethod(t *testing.T, test func(*testing.T, cmaes.Method, cmaes.Settings)) {
	for _, method := range cmaes.Methods() {
		for _, duels := range []bool{false, true} {
			t.Run(fmt.Sprintf("%s/duels=%v", method, duels), func(t *testing.T) {
				test(t, method, cmaes.Settings{Seed: math.MaxUint64, Games: 4000, Duels: duels})
			})
		}
	}
}

func TestFindsTheOptimumFromACorner(t *testing.T) {
	eachMethod(t, func(t *testing.T, method cmaes.Method, s cmaes.Settings) {
		for _, optimum := range [][]float64{{0.7}, {1}, {0.3, 0.9}, {0.6, 0, 1}, {0.2, 0.4, 0.6, 0.8, 1, 0.5}} {
			s.Start = make([]float64, len(optimum))
			optimizer := create(t, method, s)
			run(t, optimizer, s.Games, func(x []float64) float64 { return -floats.Distance(x, optimum, 2) })
			if best := optimizer.Best(); !(floats.Distance(best, optimum, math.Inf(1)) < 0.08) {
				t.Errorf("found %.3f, want %v", best, optimum)
			}
		}
	})
}

func TestBatchesAreWellFormed(t *testing.T) {
	eachMethod(t, func(t *testing.T, method cmaes.Method, s cmaes.Settings) {
		for _, n := range []int{1, 2, 3, 17, 200} {
			s.Start = slices.Repeat([]float64{1}, n)
			optimizer := create(t, method, s)
			run(t, optimizer, 200, floats.Sum)
			trials, duels := optimizer.Ask(), 0
			if !reflect.DeepEqual(trials, optimizer.Ask()) {
				t.Fatal("asking again gave another batch")
			}
			previous := cmaes.Trial{Group: -1}
			for i, trial := range trials {
				opens := trial.Group == previous.Group+1
				if len(trial.Point) != n || !inBox(trial.Point) || !opens && trial.Group != previous.Group {
					t.Fatalf("n = %d: trial %d is %v after group %d", n, i, trial, previous.Group)
				}
				if !opens && (trial.Rival != nil || previous.Rival != nil) {
					duels++
					if !slices.Equal(trial.Point, previous.Rival) || !slices.Equal(trial.Rival, previous.Point) {
						t.Fatalf("n = %d: trial %d is not the return game of the one before", n, i)
					}
				}
				previous = trial
			}
			if (duels > 0) != (s.Duels && method != cmaes.Standard) {
				t.Errorf("n = %d: %d pairs of duels", n, duels)
			}
		}
	})
}

func TestReloadingAtEveryBatchChangesNothing(t *testing.T) {
	eachMethod(t, func(t *testing.T, method cmaes.Method, s cmaes.Settings) {
		problem := synthetic.Benchmark()[0]
		s.Start, s.MinStep = problem.Start, slices.Repeat([]float64{0, 0.3}, 5)
		unbroken, resumed := create(t, method, s), create(t, method, s)
		rng := rand.New(rand.NewPCG(1, 1))
		for batch := range 40 {
			resumed = reload(t, resumed)
			trials := unbroken.Ask()
			if !reflect.DeepEqual(trials, resumed.Ask()) {
				t.Fatalf("batch %d differs", batch)
			}
			scores := problem.Scores(rng, trials)
			tell(t, unbroken, scores)
			tell(t, resumed, scores)
		}
		if !bytes.Equal(save(t, unbroken), save(t, resumed)) || !slices.Equal(unbroken.Best(), resumed.Best()) {
			t.Error("the final states differ")
		}
	})
}

func TestSeedMattersAndOnlySPSAReadsTheBudget(t *testing.T) {
	eachMethod(t, func(t *testing.T, method cmaes.Method, s cmaes.Settings) {
		answer := func(seed uint64, games int) []float64 {
			s.Start, s.Seed, s.Games = middle(5), seed, games
			optimizer := create(t, method, s)
			run(t, optimizer, 300, func(x []float64) float64 { return -math.Abs(x[0] - 0.7) })
			return optimizer.Best()
		}
		if slices.Equal(answer(1, 1000), answer(2, 1000)) {
			t.Error("two seeds gave one answer")
		}
		if same := slices.Equal(answer(1, 1000), answer(1, 0)); same == (method == cmaes.SPSA) {
			t.Errorf("same answer for two budgets: %v", same)
		}
	})
}

func TestTiesLeaveTheStartAlone(t *testing.T) {
	eachMethod(t, func(t *testing.T, method cmaes.Method, s cmaes.Settings) {
		s.Start = []float64{0, 0.3, 1}
		optimizer := create(t, method, s)
		run(t, optimizer, 1000, func([]float64) float64 { return 7 })
		if best := reload(t, optimizer).Best(); !slices.Equal(best, s.Start) {
			t.Errorf("moved to %v", best)
		}
	})
}

func TestScoresOfAnySize(t *testing.T) {
	eachMethod(t, func(t *testing.T, method cmaes.Method, s cmaes.Settings) {
		for _, scale := range []float64{1e-30, 1e30, math.MaxFloat64} {
			s.Start = middle(2)
			optimizer := create(t, method, s)
			run(t, optimizer, 2000, func(x []float64) float64 { return scale * (x[0] - x[1]) })
			if best := reload(t, optimizer).Best(); !(best[0]-best[1] > 0.8) {
				t.Errorf("scores of about %g led to %.3f", scale, best)
			}
		}
	})
}

func TestMinStepKeepsACoordinateExplored(t *testing.T) {
	eachMethod(t, func(t *testing.T, method cmaes.Method, s cmaes.Settings) {
		s.Start, s.MinStep = []float64{0, 0.5}, []float64{0.5, 0}
		optimizer := create(t, method, s)
		run(t, optimizer, s.Games, func(x []float64) float64 { return -0.05*math.Round(x[0]) - math.Abs(x[1]-0.7) })
		if spread := optimizer.Spread(); spread[0] < 0.499 || spread[1] > 0.2 {
			t.Errorf("the spread is %v", spread)
		}
		if !slices.ContainsFunc(optimizer.Ask(), func(trial cmaes.Trial) bool { return trial.Point[0] >= 0.5 }) {
			t.Error("the switch is never tried on any more")
		}
		if best := optimizer.Best(); !(best[0] < 0.5 && math.Abs(best[1]-0.7) < 0.05) {
			t.Errorf("found %.3f", best)
		}
	})
}

func TestLearnsACorrelation(t *testing.T) {
	for _, method := range []cmaes.Method{cmaes.Steady, cmaes.Standard} {
		optimizer := create(t, method, cmaes.Settings{Start: middle(3)})
		run(t, optimizer, 1500, func(x []float64) float64 {
			return -100*math.Pow(x[0]+x[1]-1, 2) - math.Pow(x[0]-0.6, 2) - math.Pow(x[2]-0.4, 2)
		})
		if c := optimizer.Correlation(); !(c[0][1] < -0.8) || c[0][1] != c[1][0] || c[2][2] != 1 {
			t.Errorf("%s: the correlation is %.2f", method, c)
		}
	}
}

func TestBadSettings(t *testing.T) {
	for want, s := range map[string]cmaes.Settings{
		"no coordinates":            {},
		"start has 1.5":             {Start: []float64{1.5}},
		"start has NaN":             {Start: []float64{math.NaN()}},
		"step is -1":                {Start: middle(1), Step: -1},
		"step is NaN":               {Start: middle(1), Step: math.NaN()},
		"minimum step has 1 values": {Start: middle(2), MinStep: middle(1)},
		"minimum step has -1":       {Start: middle(1), MinStep: []float64{-1}},
		"choices has 1 values":      {Start: middle(2), Choices: []int{3}},
		"has 1 options":             {Start: middle(1), Choices: []int{1}},
		"games is -1":               {Start: middle(1), Games: -1},
	} {
		if _, err := cmaes.New("", s); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got error %v, want one with %q", err, want)
		}
	}
	if _, err := cmaes.New("adam", cmaes.Settings{Start: middle(1)}); err == nil {
		t.Error("an unknown method was accepted")
	}
}

func TestBadScoresChangeNothing(t *testing.T) {
	eachMethod(t, func(t *testing.T, method cmaes.Method, s cmaes.Settings) {
		s.Start = middle(2)
		optimizer := create(t, method, s)
		before := save(t, optimizer)
		if optimizer.Tell(nil) == nil {
			t.Error("Tell before Ask was accepted")
		}
		trials := optimizer.Ask()
		allButLast := make([]float64, len(trials)-1)
		bad := [][]float64{allButLast, append(allButLast, math.NaN()), append(allButLast, math.Inf(-1))}
		if trials[len(trials)-1].Rival != nil {
			bad = append(bad, append(allButLast, 2))
		}
		for _, scores := range bad {
			if optimizer.Tell(scores) == nil {
				t.Errorf("accepted %v", scores)
			}
		}
		if !bytes.Equal(before, save(t, optimizer)) {
			t.Error("the state changed")
		}
		tell(t, optimizer, append(allButLast, 1))
	})
}
