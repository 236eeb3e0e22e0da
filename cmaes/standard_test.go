package cmaes_test

import (
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"

	"bottune/cmaes"
)

func sphere(x []float64) float64 { return floats.Dot(x, x) }

func cigar(x []float64) float64 { return x[0]*x[0] + 1e6*sphere(x[1:]) }

func discus(x []float64) float64 { return 1e6*x[0]*x[0] + sphere(x[1:]) }

func ellipsoid(x []float64) float64 {
	total, scale, ratio := 0.0, 1.0, math.Pow(1e6, 1/float64(len(x)-1))
	for _, value := range x {
		total += scale * value * value
		scale *= ratio
	}
	return total
}

func rosenbrock(x []float64) float64 {
	total := 0.0
	for i, value := range x[:len(x)-1] {
		total += 100*math.Pow(x[i+1]-value*value, 2) + math.Pow(1-value, 2)
	}
	return total
}

// evaluationsToSolve counts the calls of f until one returns under 1e-8.
func evaluationsToSolve(t *testing.T, f func([]float64) float64, s cmaes.Settings, limit int) (int, bool) {
	t.Helper()
	optimizer, err := cmaes.NewUnbounded(s)
	if err != nil {
		t.Fatal(err)
	}
	for count := 0; count < limit; {
		var scores []float64
		for _, trial := range optimizer.Ask() {
			count++
			value := f(trial.Point)
			if value < 1e-8 {
				return count, true
			}
			scores = append(scores, -value)
		}
		tell(t, optimizer, scores)
	}
	return limit, false
}

func TestLongStandardKeepsUpWithPycma(t *testing.T) {
	const runs, allowedRatio = 15, 1.2
	cases := []struct {
		name        string
		f           func([]float64) float64
		start, step float64
		pycma       [2]int // median evaluations of pycma 4.0.0, for n = 10 and 20
	}{
		{"sphere", sphere, 3, 1, [2]int{1511, 2749}},
		{"ellipsoid", ellipsoid, 3, 1, [2]int{4040, 13139}},
		{"cigar", cigar, 3, 1, [2]int{3999, 8089}},
		{"discus", discus, 3, 1, [2]int{3070, 7616}},
		{"Rosenbrock", rosenbrock, 0, 0.5, [2]int{5021, 15895}},
	}
	for _, c := range cases {
		for size, n := range []int{10, 20} {
			var counts []int
			for seed := range uint64(runs) {
				s := cmaes.Settings{Start: slices.Repeat([]float64{c.start}, n), Step: c.step, Seed: seed}
				if count, solved := evaluationsToSolve(t, c.f, s, 2*c.pycma[size]); solved {
					counts = append(counts, count)
				}
			}
			// Rosenbrock's local optimum catches some runs of any CMA-ES.
			if len(counts) < runs && (c.name != "Rosenbrock" || len(counts) < runs*2/3) {
				t.Fatalf("%s, n = %d: only %d of %d runs solved it", c.name, n, len(counts), runs)
			}
			slices.Sort(counts)
			median := counts[len(counts)/2]
			t.Logf("%s, n = %d: %d evaluations, pycma %d", c.name, n, median, c.pycma[size])
			if float64(median) > allowedRatio*float64(c.pycma[size]) {
				t.Errorf("%s, n = %d: over %v times pycma", c.name, n, allowedRatio)
			}
		}
	}
}

func TestUnboundedSurvivesRunningOnAndOn(t *testing.T) {
	for name, score := range map[string]func([]float64) float64{
		"converged": func(x []float64) float64 { return -sphere(x) },
		"diverging": func(x []float64) float64 { return x[0] },
		"one axis":  func(x []float64) float64 { return -math.Abs(x[0] + x[1]) },
	} {
		optimizer, err := cmaes.NewUnbounded(cmaes.Settings{Start: []float64{3, -2}, Step: 1})
		if err != nil {
			t.Fatal(err)
		}
		before := score(optimizer.Best())
		run(t, optimizer, 30000, score)
		if after := score(reload(t, optimizer).Best()); !(after > before) {
			t.Errorf("%s: the score went from %v to %v", name, before, after)
		}
	}
}
