package cellbot

import (
	"testing"
	"time"
)

// BenchmarkGame plays whole games between two equal bots.
func BenchmarkGame(b *testing.B) {
	const maps = 100
	shipped := weightsIn(b, Shipped)
	measure := func(w Weights, search Search) func(*testing.B) {
		return func(b *testing.B) {
			table := newTable()
			table.searches = [2]Search{search, search}
			b.ReportAllocs()
			for game := int64(0); b.Loop(); game++ {
				table.play(game%maps, [2]Weights{w, w}, nil)
			}
			b.ReportMetric(float64(b.N)/b.Elapsed().Seconds(), "games/s")
		}
	}
	b.Run("writeup", measure(writeup, Fast))
	b.Run("shipped", measure(shipped, Fast))
	b.Run("contest", measure(shipped, Contest))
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
		fastTime := measure(b, func(bot *Bot) {
			bot.viewpoint++ // or the memory would answer
			board := bot.read(true)
			bot.assets(board)
			bot.risks(board)
		})
		if plainTime > 0 {
			b.ReportMetric(float64(plainTime)/float64(fastTime), "times-plain")
		}
	})
}
