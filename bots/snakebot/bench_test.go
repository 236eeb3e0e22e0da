package snakebot

import (
	"testing"
	"time"

	"bottune/engine/snake"
)

// benchSeeds is how many games a benchmark cycles through.
const benchSeeds = 64

// clock times the turns of first snakes, leaving out each game's set-up.
type clock struct {
	spent time.Duration
	turns int
}

func (c *clock) time(b *testing.B, m *match, seed int64, size snake.Size, w Weights) {
	m.start(seed%benchSeeds, size, w)
	start := time.Now()
	c.turns += m.playFirst(b)
	c.spent += time.Since(start)
}

func (c *clock) perTurn() float64 { return float64(c.spent.Nanoseconds()) / float64(c.turns) }

// BenchmarkMove plays one first snake an op, and reports the cost of a move with
// Chef's reply. The ratio alternates the sizes, so that a busy machine slows both.
func BenchmarkMove(b *testing.B) {
	b.Run("writeup", func(b *testing.B) { benchmarkMove(b, writeup()) })
	b.Run("shipped", func(b *testing.B) { benchmarkMove(b, shipped(b)) })
}

func benchmarkMove(b *testing.B, w Weights) {
	m := newMatch()
	for _, size := range []snake.Size{snake.Small, snake.Large} {
		b.Run(size.String(), func(b *testing.B) {
			b.ReportAllocs()
			var c clock
			for seed := int64(0); b.Loop(); seed++ {
				c.time(b, m, seed, size, w)
			}
			b.ReportMetric(c.perTurn(), "ns/move")
		})
	}
	b.Run("ratio", func(b *testing.B) {
		var small, large clock
		for seed := int64(0); b.Loop(); seed++ {
			small.time(b, m, seed, snake.Small, w)
			large.time(b, m, seed, snake.Large, w)
		}
		b.ReportMetric(large.perTurn()/small.perTurn(), "large/small")
	})
}

// BenchmarkGame plays what tuning does: a small board, from its set-up to the
// first snake's death.
func BenchmarkGame(b *testing.B) {
	b.Run("writeup", func(b *testing.B) { benchmarkGame(b, writeup()) })
	b.Run("shipped", func(b *testing.B) { benchmarkGame(b, shipped(b)) })
}

func benchmarkGame(b *testing.B, w Weights) {
	b.ReportAllocs()
	m := newMatch()
	for seed := int64(0); b.Loop(); seed++ {
		m.start(seed%benchSeeds, snake.Small, w)
		m.playFirst(b)
	}
	b.ReportMetric(float64(b.N)/b.Elapsed().Seconds(), "games/s")
}
