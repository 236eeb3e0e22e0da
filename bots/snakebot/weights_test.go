package snakebot

import (
	"math/rand/v2"
	"slices"
	"testing"

	"bottune/engine/snake"
)

// randomWeights draws each weight from its range, one time in three from its very ends.
func randomWeights(random *rand.Rand) Weights {
	var vector []float64
	for _, weight := range Schema.Table {
		unit := min(max(random.Float64()*1.5-0.25, 0), 1)
		vector = append(vector, weight.FromUnit(unit))
	}
	return Schema.Bind(vector)
}

func TestAnyWeightsPlayLegally(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 0))
	m := newMatch()
	for seed := range int64(500) {
		if w := randomWeights(random); seed%25 == 0 {
			m.start(seed, snake.Small, w)
		} else {
			m.startOn(t, seed, clutteredBoard(random, 80), w)
		}
		if slices.Contains(m.record(t), snake.Move{Kind: snake.Exit}) {
			t.Fatalf("seed %d: the bot left with cells to spare", seed)
		}
	}
}

func TestEachWeightChangesPlay(t *testing.T) {
	m := newMatch()
	play := func(seed int64, vector []float64) []snake.Move {
		m.start(seed, snake.Small, Schema.Bind(vector))
		return m.record(t)
	}
	changesPlay := func(vector []float64) bool {
		for seed := range int64(20) {
			if !slices.Equal(play(seed, vector), play(seed, Schema.Table.Initial())) {
				return true
			}
		}
		return false
	}
	for i, weight := range Schema.Table {
		for _, value := range []float64{weight.Min, weight.Max} {
			vector := Schema.Table.Initial()
			if vector[i] = value; value != weight.Initial && !changesPlay(vector) {
				t.Errorf("%s = %v plays as %v does", weight.Name, value, weight.Initial)
			}
		}
	}
}

func TestShippedWeightsAreReadable(t *testing.T) {
	if _, err := Schema.Table.Decode(Schema.Game, "weights.json", Shipped); err != nil {
		t.Error(err)
	}
}
