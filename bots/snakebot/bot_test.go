package snakebot

import (
	"math/rand/v2"
	"slices"
	"testing"

	"bottune/engine/snake"
)

func initial() Weights { return Schema.Bind(Schema.Table.Initial()) }

func writeup() Weights { return Schema.Bind(Schema.Table.Plain()) }

func shipped(t testing.TB) Weights {
	file, err := Schema.Table.Decode(Schema.Game, "weights.json", Shipped)
	if err != nil {
		t.Fatal(err)
	}
	return Schema.Bind(file.Vector)
}

// match is a judge and a bot, reused from game to game as a tuning worker would.
type match struct {
	game snake.Game
	bot  *Bot
}

func newMatch() *match { return &match{bot: New()} }

func (m *match) start(seed int64, size snake.Size, w Weights) {
	m.game.Reset(seed, size)
	m.bot.Reset(m.game.Board(), w)
}

func (m *match) startOn(t testing.TB, seed int64, board snake.Board, w Weights) {
	if err := m.game.ResetBoard(seed, board); err != nil {
		t.Fatal(err)
	}
	m.bot.Reset(board, w)
}

// turn plays a move of each side.
func (m *match) turn(t testing.TB) snake.Move {
	move := m.bot.Move()
	if err := m.game.Play(move); err != nil {
		t.Fatal(err)
	}
	m.bot.Observe(m.game.Reply())
	return move
}

// playFirst plays until the first snake has ended, and returns the number of turns.
func (m *match) playFirst(t testing.TB) (turns int) {
	for ; !m.game.FirstEnded(); turns++ {
		m.turn(t)
	}
	return turns
}

// record plays to the end, and returns the bot's moves.
func (m *match) record(t testing.TB) (moves []snake.Move) {
	for !m.game.Over() {
		moves = append(moves, m.turn(t))
	}
	return moves
}

// clutteredBoard returns a board with anything from none to half of its cells blocked.
func clutteredBoard(random *rand.Rand, longestSide int) snake.Board {
	board := snake.Board{Rows: 1 + random.IntN(longestSide), Cols: 1 + random.IntN(longestSide)}
	share := random.Float64() * random.Float64() * 0.7
	for range int(share * float64(board.Rows*board.Cols)) {
		board.Blocked = append(board.Blocked, snake.At(1+random.IntN(board.Rows), 1+random.IntN(board.Cols)))
	}
	return board
}

func TestOddBoards(t *testing.T) {
	allButOne := snake.Board{Rows: 5, Cols: 5}
	for i := range 25 {
		if i != 7 {
			allButOne.Blocked = append(allButOne.Blocked, snake.At(1+i/5, 1+i%5))
		}
	}
	m := newMatch()
	for _, board := range []snake.Board{
		{Rows: 1, Cols: 1}, {Rows: 1, Cols: snake.MaxSide}, {Rows: snake.MaxSide, Cols: 1}, allButOne,
		{Rows: 1, Cols: 1, Blocked: []snake.Cell{snake.At(1, 1)}},
		snake.RandomBoard(1, snake.MaxSide, snake.MaxSide),
	} {
		for _, w := range []Weights{writeup(), shipped(t)} {
			m.startOn(t, 1, board, w)
			if moves := m.record(t); slices.Contains(moves, snake.Move{Kind: snake.Exit}) {
				t.Errorf("%dx%d: the bot left with cells to spare", board.Rows, board.Cols)
			}
			if last := m.bot.Move(); last.Kind != snake.Exit {
				t.Errorf("%dx%d: %v on a full board", board.Rows, board.Cols, last)
			}
		}
	}
}

func TestEarlierGamesLeaveNoTrace(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 0))
	used := newMatch()
	for seed := range int64(40) {
		used.startOn(t, seed, clutteredBoard(random, 120), randomWeights(random))
		used.playFirst(t)
		fresh, board, w := newMatch(), clutteredBoard(random, 100), randomWeights(random)
		used.startOn(t, seed, board, w)
		fresh.startOn(t, seed, board, w)
		if !slices.Equal(used.record(t), fresh.record(t)) {
			t.Fatalf("seed %d: a used bot plays otherwise than a new one", seed)
		}
	}
}

// The floors are about three standard errors below the means in docs/measurements.md.
func TestCoverageStaysAboveItsFloor(t *testing.T) {
	const games = 60
	m := newMatch()
	for _, bot := range []struct {
		name    string
		weights Weights
		floor   float64
	}{{"writeup", writeup(), 0.25}, {"shipped", shipped(t), 0.315}} {
		sum := 0.0
		for seed := range int64(games) {
			m.start(seed, snake.Small, bot.weights)
			m.playFirst(t)
			sum += m.game.Coverage()
		}
		if mean := sum / games; mean < bot.floor {
			t.Errorf("%s covers %.4f, want at least %v", bot.name, mean, bot.floor)
		}
	}
}

func TestMovesDoNotAllocate(t *testing.T) {
	allocations := func(seed int64, size snake.Size, w Weights) float64 {
		m := newMatch()
		m.start(seed, size, w)
		turns := 1 // AllocsPerRun does not count its first call, so that one plays a single turn.
		return testing.AllocsPerRun(1, func() {
			for ; turns > 0 && !m.game.Over(); turns-- {
				m.turn(t)
			}
			turns = snake.GridSize
		})
	}
	for seed, size := range []snake.Size{snake.Small, snake.Small, snake.Large} {
		for _, w := range []Weights{writeup(), shipped(t)} {
			// The count includes the runtime's own rare allocations, but only the bot's would recur.
			count := allocations(int64(seed), size, w)
			if count != 0 {
				count = allocations(int64(seed), size, w)
			}
			if count != 0 {
				t.Errorf("%v allocations in a %v game", count, size)
			}
		}
	}
}
