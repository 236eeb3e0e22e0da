package cellbot

import (
	"testing"
	"time"
)

// BenchmarkGame plays whole games between candidates like those of a tuning run.
func BenchmarkGame(b *testing.B) {
	var pairs [100][2]Weights
	for seed := range pairs {
		pairs[seed] = tuningPair(int64(seed))
	}
	table := newTable()
	b.ReportAllocs()
	for game := 0; b.Loop(); game++ {
		seed := game % len(pairs)
		table.play(int64(seed), pairs[seed], nil)
	}
	b.ReportMetric(float64(b.N)/b.Elapsed().Seconds(), "games/s")
}

// BenchmarkNode applies a move, evaluates and undoes, in positions from play.
// The plain version differs in its evaluation only.
func BenchmarkNode(b *testing.B) {
	var samples []sample
	visited := 0
	visitSamples(20, func(s sample) {
		if visited++; visited%15 == 0 {
			bot := *s.bot
			samples = append(samples, sample{&bot, s.moves})
		}
	})
	measure := func(b *testing.B, evaluate func(*Bot)) time.Duration {
		b.ReportAllocs()
		next, move := 0, 0
		for b.Loop() {
			s := &samples[next]
			s.bot.do(s.moves[move], 0)
			evaluate(s.bot)
			s.bot.undo(0)
			if move++; move == len(s.moves) {
				next, move = (next+1)%len(samples), 0
			}
		}
		return b.Elapsed() / time.Duration(b.N)
	}

	var plainTime time.Duration
	b.Run("plain", func(b *testing.B) {
		var plain plainBoard
		plainTime = measure(b, func(bot *Bot) { plain.evaluate(bot, &bot.state) })
	})
	b.Run("fast", func(b *testing.B) {
		fastTime := measure(b, func(bot *Bot) { bot.evaluate() })
		if plainTime > 0 {
			b.ReportMetric(float64(plainTime)/float64(fastTime), "times-plain")
		}
	})
}
