package cmaes_test

import (
	"math"
	"math/rand/v2"
	"reflect"
	"runtime"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"

	"bottune/cmaes"
)

// eachSeed gives the default method a few tries at a problem.
func eachSeed(t *testing.T, s cmaes.Settings, test func(optimizer cmaes.Optimizer, rng *rand.Rand)) {
	for s.Seed = range 5 {
		test(create(t, "", s), rand.New(rand.NewPCG(s.Seed, 1)))
	}
}

func TestClimbsToTheEdgeOfACliff(t *testing.T) {
	eachSeed(t, cmaes.Settings{Start: []float64{0.3, 0.5}}, func(optimizer cmaes.Optimizer, _ *rand.Rand) {
		run(t, optimizer, 3000, func(x []float64) float64 {
			if x[0] > 0.6 {
				return 0
			}
			return 2 + x[0]
		})
		if x := optimizer.Best()[0]; !(x > 0.5 && x < 0.6) {
			t.Errorf("stopped at %.3f, with the edge at 0.6", x)
		}
	})
}

func TestPaysForASafeguardAgainstARareRuin(t *testing.T) {
	eachSeed(t, cmaes.Settings{Start: middle(1)}, func(optimizer cmaes.Optimizer, rng *rand.Rand) {
		run(t, optimizer, 6000, func(x []float64) float64 {
			if rng.Float64() < (1-x[0])/10 {
				return 0
			}
			return 100 - 2*x[0] + rng.Float64()
		})
		if guard := optimizer.Best()[0]; guard < 0.8 {
			t.Errorf("the safeguard is at %.2f", guard)
		}
	})
}

func TestLeavesAPlateau(t *testing.T) {
	eachSeed(t, cmaes.Settings{Start: middle(1)}, func(optimizer cmaes.Optimizer, _ *rand.Rand) {
		run(t, optimizer, 1000, func(x []float64) float64 { return max(x[0], 0.72) })
		if x := optimizer.Best()[0]; x < 0.9 {
			t.Errorf("stopped at %.2f", x)
		}
	})
}

func TestFindsTheBestOfUnorderedOptions(t *testing.T) {
	worth := []float64{3, 1, 0, 1, 4, 0}
	for _, duels := range []bool{false, true} {
		s := cmaes.Settings{Start: []float64{0, 0.5, 1}, Choices: []int{len(worth), 0, 2}, Duels: duels}
		eachSeed(t, s, func(optimizer cmaes.Optimizer, rng *rand.Rand) {
			run(t, optimizer, 4000, func(x []float64) float64 {
				if option := 5 * x[0]; option != math.Round(option) {
					t.Fatalf("%v is no option", x[0])
				}
				return worth[int(5*x[0])] - 20*math.Pow(x[1]-0.3, 2) - x[2] + 2*rng.NormFloat64()
			})
			if best := reload(t, optimizer).Best(); best[0] != 0.8 || math.Abs(best[1]-0.3) > 0.07 || best[2] != 0 {
				t.Errorf("duels %v: found %.2f", duels, best)
			}
		})
	}
}

// runMargins plays games that are won by a margin above 0.
func runMargins(t *testing.T, optimizer cmaes.Optimizer, games int, tellMargins bool, margin func([]float64) float64) {
	for games > 0 {
		var scores, margins []float64
		for _, trial := range optimizer.Ask() {
			lead := margin(trial.Point)
			scores, margins = append(scores, max(0, math.Copysign(1, lead))), append(margins, lead)
		}
		if games -= len(scores); !tellMargins {
			tell(t, optimizer, scores)
		} else if err := optimizer.(cmaes.MarginOptimizer).TellMargins(scores, margins); err != nil {
			t.Fatal(err)
		}
	}
}

func TestMarginsShowTheWayPastARivalThatIsSeldomBeaten(t *testing.T) {
	optimum := slices.Repeat([]float64{0.3, 0.7}, 5)
	missed := map[bool]float64{}
	for _, tellMargins := range []bool{false, true} {
		eachSeed(t, cmaes.Settings{Start: middle(10)}, func(optimizer cmaes.Optimizer, rng *rand.Rand) {
			runMargins(t, optimizer, 3000, tellMargins, func(x []float64) float64 {
				return rng.NormFloat64() - 1 - 2*floats.Distance(x, optimum, 2)
			})
			missed[tellMargins] += floats.Distance(optimizer.Best(), optimum, 2)
			if !reflect.DeepEqual(optimizer.Ask(), reload(t, optimizer).Ask()) {
				t.Error("reloading changed the next batch")
			}
		})
	}
	if !(missed[true] < 0.7*missed[false]) {
		t.Errorf("missed by %.2f with margins and %.2f without", missed[true], missed[false])
	}
}

func TestAMarginThatMisleadsIsDropped(t *testing.T) {
	eachSeed(t, cmaes.Settings{Start: middle(4)}, func(optimizer cmaes.Optimizer, rng *rand.Rand) {
		// A gambler wins less often, but by far more, and loses narrowly.
		runMargins(t, optimizer, 20_000, true, func(x []float64) float64 {
			if rng.Float64() < 0.6-0.2*x[0] {
				return 1 + 9*x[0]
			}
			return 9*x[0] - 10
		})
		if gambling := optimizer.Best()[0]; gambling > 0.2 {
			t.Errorf("gambling is at %.2f", gambling)
		}
	})
}

func TestBadMarginsChangeNothing(t *testing.T) {
	optimizer := create(t, "", cmaes.Settings{Start: middle(2)}).(cmaes.MarginOptimizer)
	before, zeros := string(save(t, optimizer)), make([]float64, len(optimizer.Ask()))
	for name, c := range map[string][2][]float64{
		"too few margins":   {zeros, zeros[1:]},
		"a margin of NaN":   {zeros, slices.Concat(zeros[1:], []float64{math.NaN()})},
		"a score beyond 1":  {slices.Concat(zeros[1:], []float64{2}), zeros},
		"too few of either": {zeros[1:], zeros[1:]},
	} {
		if optimizer.TellMargins(c[0], c[1]) == nil || string(save(t, optimizer)) != before {
			t.Errorf("took in %s", name)
		}
	}
}

func TestProbesAreMarked(t *testing.T) {
	probes := 0
	for _, trial := range create(t, "", cmaes.Settings{Start: middle(9), Step: 0.1}).Ask() {
		distance := floats.Distance(trial.Point, middle(9), math.Inf(1))
		if apart := distance < 0.05 || distance > 0.3; apart != (trial.Role == cmaes.Probe) {
			t.Errorf("%.2f has the role %d", trial.Point, trial.Role)
		} else if apart {
			probes++
		}
	}
	if probes == 0 {
		t.Error("there are no probes")
	}
}

func TestThousandsOfWeightsAreTunedInLittleSpace(t *testing.T) {
	optimizer := create(t, "", cmaes.Settings{Start: middle(2000)})
	run(t, optimizer, 3000, func(x []float64) float64 { return x[7] - x[1234] })
	if best, size := optimizer.Best(), len(save(t, optimizer)); floats.MaxIdx(best) != 7 || floats.MinIdx(best) != 1234 || size > 300_000 {
		t.Errorf("the two weights that matter are at %.2f and %.2f, in a state of %d bytes", best[7], best[1234], size)
	}
}

func BenchmarkThousandsOfWeights(b *testing.B) {
	const games = 10_000
	optimizer, rng := create(b, "", cmaes.Settings{Start: middle(2000)}), rand.New(rand.NewPCG(1, 1))
	for b.Loop() {
		run(b, optimizer, games, func([]float64) float64 { return float64(rng.IntN(2)) })
	}
	var memory runtime.MemStats
	runtime.ReadMemStats(&memory)
	b.ReportMetric(float64(b.Elapsed().Microseconds())/float64(b.N*games), "µs/game")
	b.ReportMetric(float64(memory.Sys)/1e6, "MB")
}

func TestSamplesThatAllScoreNothingAreNarrowed(t *testing.T) {
	eachSeed(t, cmaes.Settings{Start: middle(6)}, func(optimizer cmaes.Optimizer, _ *rand.Rand) {
		run(t, optimizer, 2000, func(x []float64) float64 {
			if floats.Distance(x, middle(6), math.Inf(1)) > 0.08 {
				return 0
			}
			return 1 + x[0]
		})
		if best := optimizer.Best(); !(best[0] > 0.52) || floats.Distance(best, middle(6), math.Inf(1)) > 0.08 {
			t.Errorf("ended at %.3f", best)
		}
	})
}

func TestLeavesABoundOnlyWhereThatDoesNotCost(t *testing.T) {
	eachSeed(t, cmaes.Settings{Start: []float64{0, 0, 1}}, func(optimizer cmaes.Optimizer, rng *rand.Rand) {
		run(t, optimizer, 2000, func(x []float64) float64 { return x[0] - 3*x[1] - x[2] + rng.NormFloat64() })
		if best := optimizer.Best(); best[0] < 0.6 || best[1] > 0.05 || best[2] > 0.4 {
			t.Errorf("ended at %.2f", best)
		}
	})
}
