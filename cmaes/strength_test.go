package cmaes_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"bottune/cmaes"
	"bottune/experiments/benchmark/synthetic"
)

// eloLost returns the geometric mean, over the problems, of the runs' mean loss.
func eloLost(t *testing.T, problems []synthetic.Problem, method cmaes.Method, s cmaes.Settings, runs int) float64 {
	t.Helper()
	logs := 0.0
	for _, problem := range problems {
		total := 0.0
		for run := range runs {
			s.Seed = uint64(run)
			optimizer, err := problem.Tune(method, s)
			if err != nil {
				t.Fatal(err)
			}
			total += problem.Loss(optimizer.Best())
		}
		logs += math.Log(total / float64(runs))
	}
	return math.Exp(logs / float64(len(problems)))
}

// The limits are about three standard errors above the figures in the docs.
func TestLongStrengthOnTheBenchmark(t *testing.T) {
	benchmark, coverage := synthetic.Benchmark(), []synthetic.Problem{synthetic.Coverage()}
	var atOptimum []synthetic.Problem
	for _, problem := range benchmark {
		atOptimum = append(atOptimum, problem.Nearer(0))
	}
	for _, c := range []struct {
		name     string
		problems []synthetic.Problem
		method   cmaes.Method
		settings cmaes.Settings
		runs     int
		limit    float64
	}{
		{"short runs", benchmark, cmaes.Steady, cmaes.Settings{Games: 2000}, 20, 53},
		{"long runs", benchmark, cmaes.Steady, cmaes.Settings{Games: 20000}, 5, 15.5},
		{"measured scores", coverage, cmaes.Steady, cmaes.Settings{Games: 20000}, 5, 22},
		{"duels", benchmark, cmaes.Steady, cmaes.Settings{Games: 2000, Duels: true}, 10, 24},
		{"warm start", atOptimum, cmaes.Steady, cmaes.Settings{Games: 2000, Warm: true}, 10, 2.5},
		{"short runs", benchmark, cmaes.Standard, cmaes.Settings{Games: 2000}, 10, 78},
		{"short runs", benchmark, cmaes.SPSA, cmaes.Settings{Games: 2000}, 10, 58},
	} {
		lost := eloLost(t, c.problems, c.method, c.settings, c.runs)
		t.Logf("%s, %s: %.1f Elo lost", c.method, c.name, lost)
		if !(lost < c.limit) {
			t.Errorf("%s, %s: want under %v", c.method, c.name, c.limit)
		}
	}
}

func TestLongTheDefaultGainsOnEveryVariedProblem(t *testing.T) {
	for _, problem := range synthetic.Varied() {
		lost := eloLost(t, []synthetic.Problem{problem}, cmaes.Steady, cmaes.Settings{Games: 20000}, 4)
		if atStart := problem.Loss(problem.Start); !(lost < atStart/2) {
			t.Errorf("%s: from %.0f Elo lost to %.0f", problem.Name, atStart, lost)
		}
	}
}

// A switch that must be tried both ways costs strength for ever.
func TestACostlySwitchDoesNotFreezeTheOthers(t *testing.T) {
	problem := synthetic.Benchmark()[0]
	smoothLoss, n := problem.Loss, len(problem.Start)
	problem.Start, problem.MinStep = middle(n+1), append(make([]float64, n), 0.5)
	problem.Loss = func(point []float64) float64 { return smoothLoss(point[:n]) + 400*math.Round(point[n]) }
	lost := eloLost(t, []synthetic.Problem{problem}, cmaes.Steady, cmaes.Settings{Games: 50000}, 3)
	if !(lost < 5) { // of 200 at the start
		t.Errorf("lost %.1f Elo", lost)
	}
}

func BenchmarkAskTell(b *testing.B) {
	for _, method := range cmaes.Methods() {
		for _, n := range []int{8, 40, 100} { // 100 is the largest size whose correlations are learnt
			b.Run(fmt.Sprint(method, "/", n), func(b *testing.B) {
				optimizer := create(b, method, cmaes.Settings{Start: middle(n)})
				rng := rand.New(rand.NewPCG(1, 1))
				const games = 10000
				for b.Loop() {
					run(b, optimizer, games, func([]float64) float64 { return float64(rng.IntN(2)) })
				}
				b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*games), "ns/game")
			})
		}
	}
}
