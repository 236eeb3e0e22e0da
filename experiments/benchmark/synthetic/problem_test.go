package synthetic

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestNoPointBeatsTheOptimum(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for _, p := range slices.Concat(Benchmark(), Varied(), []Problem{Coverage()}) {
		if loss := p.Loss(p.Nearer(0).Start); loss != 0 || !(p.Loss(p.Start) > 10) {
			t.Errorf("%s loses %v at the optimum and %v at the start", p.Name, loss, p.Loss(p.Start))
		}
		for range 100 {
			point := table(len(p.Start), func(float64) float64 { return rng.Float64() })
			if loss := p.Loss(point); !(loss >= 0) {
				t.Fatalf("%s loses %v at %v", p.Name, loss, point)
			}
		}
	}
}

func TestGamesFollowTheEloDifference(t *testing.T) {
	const games, want = 20000, 0.2403 // 200 Elo behind
	rng, p := rand.New(rand.NewPCG(1, 1)), Benchmark()[0]
	var played, duelled float64
	for range games {
		played += p.Play(rng, p.Start, 0) / games
		duelled += p.Duel(rng, p.Start, p.Optimum) / games
	}
	if math.Abs(played-want) > 0.01 || math.Abs(duelled-want) > 0.01 {
		t.Errorf("won %.3f of games and %.3f of duels, want %v", played, duelled, want)
	}
}
