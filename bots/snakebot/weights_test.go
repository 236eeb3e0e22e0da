package snakebot

import (
	"math/rand/v2"
	"slices"
	"testing"

	"bottune/engine/snake"
)

// randomWeights draws each weight from its range, one time in three from its very ends.
// One time in eight, an addition is off instead.
func randomWeights(random *rand.Rand) Weights {
	var vector []float64
	for _, weight := range Schema.Table {
		unit := min(max(random.Float64()*1.5-0.25, 0), 1)
		value := weight.FromUnit(unit)
		if weight.Off != nil && random.IntN(8) == 0 {
			value = *weight.Off
		}
		vector = append(vector, value)
	}
	return Schema.Bind(vector)
}

func TestAnyWeightsPlayLegally(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 0))
	m := newMatch()
	for seed := range int64(500) {
		if w := randomWeights(random); seed%50 == 0 {
			m.start(seed, snake.Small, w)
		} else {
			m.startOn(t, seed, clutteredBoard(random, 80), w)
		}
		if slices.Contains(m.record(t), snake.Move{Kind: snake.Exit}) {
			t.Fatalf("seed %d: the bot left with cells to spare", seed)
		}
	}
}

// TestEachWeightChangesPlay tries the write-up's weights on the write-up's bot, as a
// core leaves some of them idle.
func TestEachWeightChangesPlay(t *testing.T) {
	const side, seeds = 130, 30
	a, b := newMatch(), newMatch()
	changesPlay := func(base []float64, i int, value float64) bool {
		changed := slices.Clone(base)
		changed[i] = value
		for seed := range int64(seeds) {
			board := snake.RandomBoard(seed, side, side)
			a.startOn(t, seed, board, Schema.Bind(base))
			b.startOn(t, seed, board, Schema.Bind(changed))
			for !a.game.Over() {
				if a.turn(t) != b.turn(t) {
					return true
				}
			}
		}
		return false
	}
	for i, weight := range Schema.Table {
		base := Schema.Table.Plain()
		if weight.Off != nil {
			if base = Schema.Table.Initial(); !changesPlay(base, i, *weight.Off) {
				t.Errorf("switching %s off changes nothing", weight.Name)
			}
		}
		// A penalty that already outweighs all others changes nothing by growing.
		if !changesPlay(base, i, weight.Min) && !changesPlay(base, i, weight.Max) {
			t.Errorf("%s plays alike throughout its range", weight.Name)
		}
	}
}
