package cellularena

import (
	"testing"

	"bottune/internal/recorded"
)

// replay plays a recorded game and shows visit the position before each turn.
func replay(record recorded.Game, visit func(*Game)) *Game {
	g := NewGame(record.Seed)
	for _, turn := range record.Turns {
		visit(g)
		var orders [2]Orders
		for player := range orders {
			orders[player], _ = ParseOrders(turn.Lines[player])
			if turn.Silent[player] {
				orders[player] = Orders{Disqualified: true}
			}
		}
		g.Play(orders)
	}
	return g
}

func recordedGames(t testing.TB) []recorded.Game {
	t.Helper()
	games, err := recorded.Games()
	if err != nil || len(games) != 300 {
		t.Fatalf("got %d recorded games and error %v, want 300", len(games), err)
	}
	return games
}

// The games are between random bots, with far targets, collisions, ignored and malformed commands
// and silent players. None has eight claims in one HashMap bucket, so the renumbering in that case
// is not checked against the official referee.
func TestRecordedGamesReplayExactly(t *testing.T) {
	for _, record := range recordedGames(t) {
		g := replay(record, func(g *Game) {
			if g.Over() {
				t.Fatalf("seed %d ends early:\n%v", record.Seed, g)
			}
			if recorded.Checksum(g.AppendTurn(nil, 0)) != record.Turns[g.Turn].Input {
				t.Fatalf("seed %d: the input differs from the referee's:\n%v", record.Seed, g)
			}
		})
		if g.Width != record.Width || g.Height != record.Height {
			t.Errorf("seed %d: the board is %dx%d, want %dx%d", record.Seed, g.Width, g.Height, record.Width, record.Height)
		}
		if !g.Over() || recorded.Checksum(g.AppendTurn(nil, 0)) != record.Final {
			t.Errorf("seed %d ends unlike the referee's game:\n%v", record.Seed, g)
		}
		if g.Scores() != record.Scores {
			t.Errorf("seed %d: scores %v, want %v", record.Seed, g.Scores(), record.Scores)
		}
	}
}

// duel is an open 6x2 board with root 1 at (0, 0) and root 2 at (5, 0).
func duel(stock Stock) *Game {
	g := new(Game)
	g.wipe(6, 2)
	g.grow(0, Move{To: CellAt(0, 0), Type: Root})
	g.grow(1, Move{To: CellAt(5, 0), Type: Root})
	g.Stock = [2]Stock{stock, stock}
	return g
}

func TestPlayCountsIgnoredCommands(t *testing.T) {
	legal := Command{Verb: Grow, ID: 1, X: 1, Type: Basic}
	cases := map[string]struct {
		commands []Command
		ignored  int
	}{
		"legal":          {[]Command{legal, {}}, 0},
		"second move":    {[]Command{legal, {Verb: Grow, ID: 1, Y: 1, Type: Basic}}, 1},
		"enemy organ":    {[]Command{{Verb: Grow, ID: 2, X: 4, Type: Basic}}, 1},
		"off the board":  {[]Command{{Verb: Grow, ID: 1, X: -1, Type: Basic}}, 1},
		"too dear":       {[]Command{{Verb: Grow, ID: 1, X: 1, Type: Tentacle}}, 1},
		"no sporer":      {[]Command{{Verb: Spore, ID: 1, X: 3}}, 1},
		"unknown type":   {[]Command{{Verb: Grow, ID: 1, X: 1, Type: 99}}, 1},
		"unknown facing": {[]Command{{Verb: Grow, ID: 1, X: 1, Type: Basic, Facing: 9}}, 1},
	}
	for name, c := range cases {
		if got := duel(Stock{5, 0, 5, 5}).Play([2]Orders{{Commands: c.commands}}); got != [2]int{c.ignored, 0} {
			t.Errorf("%s: ignored %v, want %d for player 0", name, got, c.ignored)
		}
	}
}

// No recorded game ends this way.
func TestBothStuckEndsOnStocks(t *testing.T) {
	g := duel(Stock{1, 2, 0, 0})
	g.Stock[1][ProteinB] = 4
	g.Play([2]Orders{
		{Commands: []Command{{Verb: Grow, ID: 1, X: 1, Type: Basic}}},
		{Commands: []Command{{Verb: Grow, ID: 2, X: 4, Type: Basic}}},
	})
	if !g.Over() || g.Scores() != [2]int{2, 4} {
		t.Errorf("over %v with scores %v, want true and [2 4]", g.Over(), g.Scores())
	}
}

func TestResetForgetsTheLastGame(t *testing.T) {
	g := replay(recordedGames(t)[0], func(*Game) {})
	g.Play([2]Orders{{Disqualified: true}})
	g.Reset(0)
	if g.State != NewGame(0).State || g.Over() {
		t.Errorf("after Reset:\n%v\nwant:\n%v", g, NewGame(0))
	}
}

func BenchmarkNewGame(b *testing.B) {
	var g Game
	for seed := int64(0); b.Loop(); seed++ {
		g.Reset(seed)
	}
}
