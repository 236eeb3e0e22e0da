package main

import (
	"cmp"
	"math/rand/v2"
	"runtime"
	"slices"
	"sync"

	"bottune/bots/cellbot"
	"bottune/engine/cellularena"
)

const (
	// quirk is how far a player's weights stray from the given ones, in ranges. Without it, two
	// players would mirror each other on these symmetric maps.
	quirk = 0.06

	// In some turns a player has a whim, and moves by weights that stray much further. The model must
	// see such moves, as the search will ask it about moves that the bot would not make.
	whimChance = 0.06
	whim       = 0.4
)

// A game is the positions of one game, and seat 0's points.
type game struct {
	positions []position
	result    float64
}

// A position is each player's view, and the chance of seat 0 that the model should give it.
type position struct {
	views  [2]cellbot.View
	target float64
}

// A table plays games of the bot against itself.
type table struct {
	weights []float64
	players [2]*cellbot.Bot
	whims   *cellbot.Bot
}

func newTable(weights []float64) *table {
	return &table{weights, [2]*cellbot.Bot{cellbot.New(), cellbot.New()}, cellbot.New()}
}

// play records the game of a seed. Late positions are much alike, so it keeps one in three.
func (t *table) play(seed int64) (g game) {
	const earlyTurns, lateEvery = 30, 3
	random := rand.New(rand.NewPCG(uint64(seed), 0))
	for _, player := range t.players {
		player.Reset(t.stray(quirk, random), cellbot.Fast)
	}
	t.whims.Reset(t.stray(whim, random), cellbot.Fast)

	board := cellularena.NewGame(seed)
	for !board.Over() {
		if board.Turn > 0 && (board.Turn <= earlyTurns || (int64(board.Turn)+seed)%lateEvery == 0) {
			var p position
			cellbot.Describe(&board.State, &p.views)
			g.positions = append(g.positions, p)
		}
		var orders [2]cellularena.Orders
		for seat, player := range t.players {
			if random.Float64() < whimChance {
				player = t.whims
			}
			orders[seat].Commands = slices.Clone(player.Play(&board.State, seat))
		}
		board.Play(orders)
	}
	scores := board.Scores()
	g.result = float64(1+cmp.Compare(scores[0], scores[1])) / 2
	return g
}

// record plays the seeds from 1 on, on all cores. No tuning, check or match uses such small seeds.
func record(weights []float64, count int) []game {
	games := make([]game, count)
	workers := runtime.GOMAXPROCS(0)
	var group sync.WaitGroup
	for worker := range workers {
		group.Go(func() {
			t := newTable(weights)
			for i := worker; i < count; i += workers {
				games[i] = t.play(int64(i + 1))
			}
		})
	}
	group.Wait()
	return games
}

// stray returns the weights, with noise on the real numbers that a fast search uses.
func (t *table) stray(spread float64, random *rand.Rand) cellbot.Weights {
	vector := slices.Clone(t.weights)
	for i, w := range cellbot.Schema.Table {
		if !w.Whole() && !w.Frozen {
			unit := w.ToUnit(vector[i]) + spread*random.NormFloat64()
			vector[i] = w.FromUnit(min(max(unit, 0), 1))
		}
	}
	return cellbot.Schema.Bind(vector)
}
