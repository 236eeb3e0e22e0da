package importance

import (
	"cmp"
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"bottune/cmaes"
	"bottune/internal/synthetic"
	"bottune/weights"
)

var runs = flag.Int("runs", 30, "how many tuning runs each case of TestUnequal20 makes")

func unitTable(n int) weights.Table {
	table := make(weights.Table, n)
	for i := range table {
		table[i] = weights.Weight{Name: fmt.Sprint("w", i), Initial: 0.5, Max: 1}
	}
	return table
}

// tuneAndEstimate runs the default optimiser, and estimates from the games that it played.
func tuneAndEstimate(t *testing.T, p synthetic.Problem, scale Scale, duels bool, games int, seed uint64) (answer []float64, effects []Effect) {
	optimizer, err := cmaes.New(cmaes.Noisy, cmaes.Settings{Start: p.Start, Seed: seed, Duels: duels})
	if err != nil {
		t.Fatal(err)
	}
	rng := rand.New(rand.NewPCG(seed, 0))
	var groups []Group
	for played := 0; played < games; {
		trials := optimizer.Ask()
		scores := p.Scores(rng, trials)
		for i, trial := range trials {
			if i == 0 || trial.Group != trials[i-1].Group {
				groups = append(groups, Group{Duel: trial.Rival != nil})
			}
			g := &groups[len(groups)-1]
			g.Games = append(g.Games, Game{trial.Point, scores[i]})
		}
		if err := optimizer.Tell(scores); err != nil {
			t.Fatal(err)
		}
		played += len(trials)
	}
	table := unitTable(len(p.Start))
	model := New(table, optimizer.Best(), scale)
	for _, g := range groups {
		g.Games = WithoutProbes(table, g.Games)
		model.Add(g)
	}
	return optimizer.Best(), model.Effects(p.Start)
}

func lossAt(p synthetic.Problem, answer []float64, i int, value float64) float64 {
	moved := slices.Clone(answer)
	moved[i] = value
	return p.Loss(moved) - p.Loss(answer)
}

// trueCost is the Elo that a Step on the worse side really loses.
func trueCost(p synthetic.Problem, answer []float64, i int) float64 {
	cost := math.Inf(-1)
	for _, offset := range steps(unitTable(1)[0], answer[i]) {
		cost = max(cost, lossAt(p, answer, i, answer[i]+offset))
	}
	return cost
}

// In unequal20 each of the first 14 weights is 0.7 times as heavy as the one before, and the last 6 do nothing.
func TestUnequal20(t *testing.T) {
	const live, heavy = 14, 4
	problem := synthetic.Benchmark()[1]
	for _, c := range []struct {
		name    string
		scoring synthetic.Scoring
		scale   Scale
		duels   bool
		games   int
	}{
		{"duels", synthetic.WinOrLoss, Points, true, 20_000},
		{"short", synthetic.WinOrLoss, Points, true, 6000},
		{"no duels", synthetic.WinOrLoss, Points, false, 20_000},
		{"scale by seed", synthetic.BySeed, Relative, false, 6000},
	} {
		t.Run(c.name, func(t *testing.T) {
			p := problem
			p.Scoring, p.Noise = c.scoring, 0.1
			var falseClaims, heavyFirst, found, covered, gainsCovered, heavySlight, idleSlight, idleLikely int
			meanCosts, trueCosts := make([]float64, len(p.Start)), make([]float64, len(p.Start))
			for seed := range *runs {
				answer, effects := tuneAndEstimate(t, p, c.scale, c.duels, c.games, uint64(1000+seed))
				falseClaims += count(slices.ContainsFunc(effects[live:], func(e Effect) bool { return e.Finding == Matters || e.Better != 0 }))
				top := slices.MaxFunc(effects, func(a, b Effect) int { return cmp.Compare(a.Cost.Mean, b.Cost.Mean) })
				heavyFirst += count(slices.Index(effects, top) < heavy)
				found += count(effects[0].Finding == Matters)
				for i, e := range effects {
					truth := trueCost(p, answer, i)
					meanCosts[i] += e.Cost.Mean / float64(*runs)
					trueCosts[i] += truth / float64(*runs)
					covered += count(e.Cost.Low <= truth && truth <= e.Cost.High)
					gain := lossAt(p, answer, i, p.Start[i])
					gainsCovered += count(e.Gain.Low <= gain && gain <= e.Gain.High)
					heavySlight += count(i < 3 && e.Finding == Slight)
					idleLikely += count(i >= live && e.Finding == Likely)
					idleSlight += count(i >= live && e.Finding == Slight)
				}
			}
			share := func(n, each int) float64 { return float64(n) / float64(each**runs) }
			t.Logf("false claim in %.3f of runs; heaviest found in %.3f; one of the %d heaviest first in %.3f; slight: idle %.3f, heavy %.3f",
				share(falseClaims, 1), share(found, 1), heavy, share(heavyFirst, 1), share(idleSlight, 6), share(heavySlight, 3))
			t.Logf("%.3f of idle weights are likely; mean costs %.3g", share(idleLikely, 6), meanCosts)

			if allowed := ErrorRate + 2*math.Sqrt(ErrorRate*(1-ErrorRate)/float64(*runs)); share(falseClaims, 1) > allowed {
				t.Errorf("an idle weight is said to matter in %d of %d runs", falseClaims, *runs)
			}
			if share(idleLikely, 6) > 0.15 {
				t.Error("too many idle weights are called likely")
			}
			if share(heavyFirst, 1) < 0.9 || share(found, 1) < 0.75 || share(heavySlight, 3) > ErrorRate {
				t.Error("the heaviest weights are missed too often")
			}
			if !(meanCosts[0] > meanCosts[1] && meanCosts[1] > meanCosts[2] && meanCosts[2] > slices.Max(meanCosts[heavy:])) {
				t.Error("the heaviest weights are not ranked first")
			}
			if c.scale == Points {
				t.Logf("true costs %.3g; intervals hold %.3f of them, and %.3f of the gains", trueCosts, share(covered, len(p.Start)), share(gainsCovered, len(p.Start)))
				if share(min(covered, gainsCovered), len(p.Start)) < 0.92 {
					t.Error("the intervals miss the truth too often")
				}
			}
		})
	}
}

func count(happened bool) int {
	if happened {
		return 1
	}
	return 0
}

func TestKindsOfWeight(t *testing.T) {
	table := weights.Table{
		{Name: "frozen", Initial: 1, Max: 2, Frozen: true},
		{Name: "switch", Max: 1, Integer: true},
		{Name: "log", Initial: 1, Min: 0.01, Max: 100, Log: true},
		{Name: "climbing", Max: 10},
		{Name: "idle", Max: 1},
	}
	model := New(table, []float64{1, 1, 1, 5, 0.5}, Absolute)
	if model.Effects(table.Initial()) != nil {
		t.Error("no games gave an estimate")
	}
	rng := rand.New(rand.NewPCG(1, 2))
	for range 300 {
		var g Group
		luck := 100 * rng.Float64()
		for range 8 {
			v := []float64{1, float64(rng.IntN(2)), table[2].FromUnit(rng.Float64()), 10 * rng.Float64(), rng.Float64()}
			g.Games = append(g.Games, Game{v, luck + 2*v[1] - math.Pow(math.Log10(v[2]), 2) + v[3]/2 + rng.NormFloat64()/10})
		}
		model.Add(g)
	}
	want := []struct {
		cost, gain float64
		finding    Finding
		better     int
	}{{}, {2, 2, Matters, 0}, {0.64, 0, Matters, 0}, {1, 2.5, Matters, 1}, {0, 0, Slight, 0}}
	for i, e := range model.Effects(table.Initial()) {
		miss := max(math.Abs(e.Cost.Mean-want[i].cost), math.Abs(e.Gain.Mean-want[i].gain))
		if miss > 0.03 || e.Finding != want[i].finding || e.Better != want[i].better {
			t.Errorf("%s: got %+v, want %+v", table[i].Name, e, want[i])
		}
	}
}
