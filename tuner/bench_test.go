package tuner

import (
	"fmt"
	"testing"

	"bottune/weights"
)

// BenchmarkBookkeeping tunes 60 weights on games that cost nothing, which leaves the cost of
// the optimiser, the pool, the log and the checkpoints.
func BenchmarkBookkeeping(b *testing.B) {
	table := make(weights.Table, 60)
	for i := range table {
		table[i] = weights.Weight{Name: fmt.Sprint("w", i), Initial: 0.5, Max: 1}
	}
	games := 0
	for b.Loop() {
		tuning := newTuning(b, flat, 2, 20_000)
		tuning.Plan.Weights, tuning.Plan.Start = table, Bot{Weights: table.Initial()}
		games += finish(b, tuning).Games
	}
	b.ReportMetric(float64(b.Elapsed().Microseconds())/float64(games), "µs/game")
}
