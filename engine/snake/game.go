//tune:noexport

package snake

import (
	"errors"
	"fmt"
	"math"
)

// Game is the judge: it holds the board, checks the player's moves and plays
// Chef's. The zero value is ready for Reset. A Game takes a megabyte, so keep one
// and reset it:
//
//	game.Reset(seed, snake.Small)
//	for !game.Over() {
//		if err := game.Play(bot.Move()); err != nil {
//			return err
//		}
//		bot.Observe(game.Reply())
//	}
type Game struct {
	board      Board
	emptyCells int
	exited     bool // a side has sent EXIT, or the player has forfeited
	forfeited  bool

	player      body
	snakes      int   // how many the player has started
	firstLength int   // set once the first snake has a successor
	banked      int64 // the score of the snakes before the current one

	chef  chef
	empty [GridSize]bool // false on the border
}

// body is what the rules need to know of a snake. The zero value is no snake.
type body struct {
	ends   [2]Cell // head and tail
	length int
}

// endAt returns 0 if c is the head, and otherwise 1.
func (s *body) endAt(c Cell) uint8 { return bit(c != s.ends[0]) }

// adjacent reports whether two cells share a side, with no branch on which side.
func adjacent(a, b Cell) bool {
	step := max(a-b, b-a)
	return bit(step == Right)|bit(step == Down) != 0
}

// Reset starts the game of a seed, on a board of the contest.
func (g *Game) Reset(seed int64, size Size) {
	g.board.generate(seed, size)
	g.begin(seed)
}

// ResetBoard starts a game on a copy of any board. The seed decides Chef's moves.
func (g *Game) ResetBoard(seed int64, board Board) error {
	if err := board.Check(); err != nil {
		return err
	}
	g.board = Board{board.Rows, board.Cols, append(g.board.Blocked[:0], board.Blocked...)}
	g.begin(seed)
	return nil
}

func (g *Game) begin(seed int64) {
	g.exited, g.forfeited = false, false
	g.player, g.snakes, g.firstLength, g.banked = body{}, 0, 0, 0
	g.chef = newChef(seed)

	rows, cols := g.board.Rows, g.board.Cols
	line := func(row int) []bool { return g.empty[At(row, 0):][:cols+2] }
	clear(line(0))
	clear(line(rows + 1))
	first := line(1)
	for col := range first {
		first[col] = col >= 1 && col <= cols
	}
	for row := 2; row <= rows; row++ {
		copy(line(row), first)
	}
	g.emptyCells = rows * cols
	for _, c := range g.board.Blocked {
		if g.empty[c] {
			g.take(c)
		}
	}
}

func (g *Game) take(c Cell) {
	g.empty[c] = false
	g.emptyCells--
}

// Play makes the player's move. An illegal one ends the game with a score of 0,
// and the error says why it is illegal.
func (g *Game) Play(m Move) error {
	if m.Kind == Exit && !g.exited {
		g.exited = true
		return nil
	}
	if g.Over() {
		return fmt.Errorf("move %q comes after the end of the game", m)
	}
	if err := g.check(&g.player, m); err != nil {
		g.exited, g.forfeited = true, true
		return fmt.Errorf("illegal move %q: %w", m, err)
	}
	if m.Kind == Start {
		g.firstLength = g.FirstLength()
		g.banked += snakeScore(g.player.length)
		g.snakes++
	}
	g.apply(&g.player, m)
	return nil
}

// check returns the reason why the owner of s may not take a cell with m, if any.
func (g *Game) check(s *body, m Move) error {
	switch m.Kind {
	case Start:
	case Extend:
		if s.length == 0 {
			return errors.New("there is no snake to extend yet")
		}
		if m.From != s.ends[s.endAt(m.From)] {
			return fmt.Errorf("%v is not an end of the snake, whose ends are %v and %v", m.From, s.ends[0], s.ends[1])
		}
		if !adjacent(m.From, m.To) {
			return fmt.Errorf("%v does not share a side with %v", m.To, m.From)
		}
	default:
		return errors.New("the player may only send NEW, MOVE or EXIT")
	}
	if !g.board.Contains(m.To) {
		return fmt.Errorf("%v is outside the %dx%d board", m.To, g.board.Rows, g.board.Cols)
	}
	if !g.empty[m.To] {
		return fmt.Errorf("%v is not empty", m.To)
	}
	return nil
}

// apply makes a legal Start or Extend for the owner of s.
func (g *Game) apply(s *body, m Move) {
	if m.Kind == Start {
		*s = body{ends: [2]Cell{m.To, m.To}, length: 1}
	} else {
		s.ends[s.endAt(m.From)] = m.To
		s.length++
	}
	g.take(m.To)
}

// Board returns the starting position. It is valid until the next reset.
func (g *Game) Board() Board { return g.board }

// Over reports whether the board is full, or the player has exited or forfeited.
// On a full board, Play still accepts the EXIT that a polite player sends.
func (g *Game) Over() bool { return g.exited || g.emptyCells == 0 }

// FirstEnded reports whether the first snake can grow no longer: both its ends are
// shut in, the player has started another, or the game is over.
func (g *Game) FirstEnded() bool {
	if g.snakes == 1 && !g.exited {
		return g.emptySides(g.player.ends[0])|g.emptySides(g.player.ends[1]) == 0
	}
	return g.snakes > 1 || g.Over()
}

// FirstLength returns the length of the player's first snake, or 0 after a forfeit.
func (g *Game) FirstLength() int {
	switch {
	case g.forfeited:
		return 0
	case g.snakes > 1:
		return g.firstLength
	}
	return g.player.length
}

// Coverage returns FirstLength as a share of all cells, blocked ones included.
func (g *Game) Coverage() float64 {
	return float64(g.FirstLength()) / float64(g.board.Rows*g.board.Cols)
}

// Score returns the contest score of the player's snakes so far, or 0 after a forfeit.
func (g *Game) Score() int64 {
	if g.forfeited {
		return 0
	}
	return g.banked + snakeScore(g.player.length)
}

// snakeScore is (L - 1) * floor(sqrt(L)). Sqrt is exactly rounded on every machine.
func snakeScore(length int) int64 {
	return int64(length-1) * int64(math.Sqrt(float64(length)))
}
