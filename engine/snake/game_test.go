package snake

import (
	"slices"
	"strings"
	"testing"
)

func mustParse(t *testing.T, line string) Move {
	t.Helper()
	m, err := ParseMove([]byte(line))
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func gameOn(t *testing.T, seed int64, board Board) *Game {
	t.Helper()
	g := new(Game)
	if err := g.ResetBoard(seed, board); err != nil {
		t.Fatal(err)
	}
	return g
}

func TestStatementExamples(t *testing.T) {
	examples := []struct {
		board Board
		moves string
		score int64
		first int
	}{
		{Board{Rows: 2, Cols: 2}, "NEW 1 1; NEW 1 2; MOVE 1 1 2 1; MOVE 1 2 2 2; EXIT", 1, 2},
		{Board{Rows: 3, Cols: 3}, "NEW 2 2; FREEZE 2; MOVE 2 2 3 2; FREEZE 1; MOVE 3 2 3 3; NEW 2 3; MOVE 2 2 1 2;" +
			"FREEZE 1; MOVE 1 2 1 1; MOVE 2 3 1 3; MOVE 1 1 2 1; NEW 3 1; EXIT", 10, 6},
		{Board{3, 4, []Cell{At(1, 1), At(3, 4)}}, "NEW 1 2; NEW 2 4; MOVE 1 2 1 3; MOVE 2 4 2 3; MOVE 1 3 1 4;" +
			"MOVE 2 3 3 3; NEW 3 2; NEW 2 1; MOVE 3 2 2 2; MOVE 2 1 3 1; EXIT", 3, 3},
	}
	for _, example := range examples {
		g := gameOn(t, 0, example.board)
		for turn, line := range strings.Split(example.moves, ";") {
			var err error
			if m := mustParse(t, line); turn%2 == 0 {
				err = g.Play(m)
			} else if m.Kind != Freeze {
				err = g.check(&g.chef.body, m)
				g.apply(&g.chef.body, m)
			}
			if err != nil {
				t.Fatalf("%s: %v", example.moves, err)
			}
		}
		if g.emptyCells != 0 || !g.Over() || g.Score() != example.score || g.FirstLength() != example.first {
			t.Errorf("%s: %d cells left, score %d, first snake %d; want 0, %d, %d",
				example.moves, g.emptyCells, g.Score(), g.FirstLength(), example.score, example.first)
		}
	}
}

func TestIllegalMoveIsNamedAndScoresZero(t *testing.T) {
	const opening = "NEW 2 2; MOVE 2 2 2 3; MOVE 2 3 3 3; "
	for moves, want := range map[string]string{
		"MOVE 2 2 2 3":           "no snake",
		"NEW 1 1":                "(1, 1) is not empty",
		"NEW 4 1":                "outside the 3x3 board",
		opening + "FREEZE 3":     "may only send",
		opening + "NEW 2 3":      "(2, 3) is not empty",
		opening + "MOVE 2 3 1 3": "(2, 3) is not an end",
		opening + "MOVE 2 2 3 1": "does not share a side",
		opening + "MOVE 2 2 2 2": "does not share a side",
		opening + "MOVE 2 2 2 3": "(2, 3) is not empty",
		opening + "MOVE 3 3 3 4": "outside the 3x3 board",
	} {
		g := gameOn(t, 0, Board{3, 3, []Cell{At(1, 1)}})
		var err error
		for line := range strings.SplitSeq(moves, ";") {
			err = g.Play(mustParse(t, line))
		}
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: error %v, want %q", moves, err, want)
		}
		if !g.Over() || g.Score() != 0 || g.Coverage() != 0 {
			t.Errorf("%s: over %v, score %d, coverage %v", moves, g.Over(), g.Score(), g.Coverage())
		}
	}
}

func TestCellsBeyondTheGridAreRefused(t *testing.T) {
	for _, c := range []Cell{-1, 0, GridSize, 1<<31 - 1, -1 << 31} {
		if gameOn(t, 0, Board{Rows: 3, Cols: 3}).Play(Move{Kind: Start, To: c}) == nil {
			t.Errorf("a snake started at cell %d", int(c))
		}
		if new(Game).ResetBoard(0, Board{3, 3, []Cell{c}}) == nil {
			t.Errorf("cell %d was blocked", int(c))
		}
	}
}

func TestFirstSnakeEndsWhenTheSecondStarts(t *testing.T) {
	g := gameOn(t, 0, Board{Rows: 2, Cols: 5})
	for i, line := range []string{"NEW 1 1", "MOVE 1 1 1 2", "NEW 2 1", "MOVE 2 1 2 2", "MOVE 2 2 2 3", "NEW 1 5"} {
		if err := g.Play(mustParse(t, line)); err != nil || g.FirstEnded() != (i >= 2) {
			t.Fatalf("after %s: error %v, first ended %v", line, err, g.FirstEnded())
		}
	}
	if g.Coverage() != 0.2 || g.Score() != 3 {
		t.Errorf("coverage %v and score %d, want 0.2 and 3", g.Coverage(), g.Score())
	}
}

func TestFirstSnakeEndsWhenBothEndsAreShutIn(t *testing.T) {
	g := gameOn(t, 0, Board{1, 5, []Cell{At(1, 4)}})
	for i, line := range []string{"NEW 1 2", "MOVE 1 2 1 1", "MOVE 1 2 1 3"} {
		if err := g.Play(mustParse(t, line)); err != nil || g.FirstEnded() != (i == 2) || g.Over() {
			t.Fatalf("after %s: error %v, first ended %v, over %v", line, err, g.FirstEnded(), g.Over())
		}
	}
}

func TestChefExitsOnAFullBoardEvenWhileFrozen(t *testing.T) {
	g := gameOn(t, 0, Board{1, 2, []Cell{At(1, 2), At(1, 2)}})
	g.chef.frozen = longestFreeze
	if err := g.Play(Move{Kind: Start, To: At(1, 1)}); err != nil {
		t.Fatal(err)
	}
	if reply := g.Reply(); reply.Kind != Exit {
		t.Errorf("Chef sent %v", reply)
	}
	if g.Play(Move{Kind: Exit}) == nil || g.FirstLength() != 1 {
		t.Error("a line after EXIT must be refused, and leave the result alone")
	}
}

func TestSeedDecidesTheGameWhateverCameBefore(t *testing.T) {
	record := func(g *Game, seed int64) (moves []Move) {
		g.Reset(seed, Small)
		for !g.Over() {
			moves = append(moves, g.Reply())
		}
		return moves
	}
	used := new(Game)
	used.Reset(1, Large)
	want := record(new(Game), -7)
	if !slices.Equal(record(used, -7), want) {
		t.Error("an earlier game changed this one")
	}
	if slices.Equal(record(used, 7), want) {
		t.Error("seeds 7 and -7 give the same game")
	}
}

func TestRepliesDoNotAllocate(t *testing.T) {
	g := new(Game)
	allocations := testing.AllocsPerRun(5, func() {
		for g.Reset(1, Small); !g.Over(); {
			g.Reply()
		}
	})
	if allocations != 0 {
		t.Errorf("%v allocations a game", allocations)
	}
}
