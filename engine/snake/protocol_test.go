package snake

import (
	"bytes"
	"io"
	"slices"
	"strings"
	"testing"
)

var goodLines = map[string]Move{
	"EXIT":                     {Kind: Exit},
	"NEW 1 1000\n":             {Kind: Start, To: At(1, 1000)},
	" \tMOVE  2 03\t2 4  \r\n": {Kind: Extend, From: At(2, 3), To: At(2, 4)},
	"FREEZE 50\r":              {Kind: Freeze, Turns: 50},
}

var badLines = []string{
	"", "new 1 1", "NEW 1", "NEW 1 2 3", "NEW 0 1", "NEW -1 1", "NEW 1 1001", "NEW 1.5 2", "NEW1 2",
	"NEW 18446744073709551617 1", "MOVE 1 1 1", "FREEZE 0", "EXIT now", "\x00\xff",
}

var badHeaders = map[string]string{
	"":                          "board's size",
	"hello":                     "bad header",
	"2 2":                       "bad header",
	"2 2 5":                     "bad header",
	"0 2 0":                     "within 1..1000",
	"1001 2 0":                  "within 1..1000",
	"2 2 2\n1 1\n":              "blocked cells",
	"2 2 1\n1 x\n":              "bad blocked cell",
	"2 2 1\n3 1\n":              "outside the 2x2 board",
	strings.Repeat("1", 100000): "too long",
}

func TestParseMove(t *testing.T) {
	for line, want := range goodLines {
		if got := mustParse(t, line); got != want {
			t.Errorf("%q is %v, want %v", line, got, want)
		}
	}
	for _, line := range badLines {
		if m, err := ParseMove([]byte(line)); err == nil {
			t.Errorf("%q was taken for %v", line, m)
		}
	}
}

func TestJudgesTextIsReadBack(t *testing.T) {
	text := AppendHeader(nil, Board{3, 4, []Cell{At(1, 1), At(3, 4)}})
	move := Move{Kind: Extend, From: At(2, 4), To: At(2, 3)}
	text = AppendMove(text, move)
	if want := "3 4 2\n1 1\n3 4\nMOVE 2 4 2 3\n"; string(text) != want {
		t.Fatalf("got %q, want %q", text, want)
	}
	r := NewReader(strings.NewReader(strings.ReplaceAll(string(text), "\n", " \r\n\n")))
	board, err := r.Board()
	if err != nil || board.Rows != 3 || board.Cols != 4 || !slices.Equal(board.Blocked, []Cell{At(1, 1), At(3, 4)}) {
		t.Errorf("board %v, error %v", board, err)
	}
	if got, err := r.Move(); got != move || err != nil {
		t.Errorf("move %v, error %v", got, err)
	}
	if _, err := r.Move(); err != io.EOF {
		t.Errorf("error %v at the end", err)
	}
}

func TestBadHeaderIsNamed(t *testing.T) {
	for header, want := range badHeaders {
		if _, err := NewReader(strings.NewReader(header)).Board(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.20q: error %v, want %q", header, err, want)
		}
	}
}

// FuzzJudge feeds a player's lines to a game.
func FuzzJudge(f *testing.F) {
	f.Add([]byte("NEW 2 2\nMOVE 2 2 2 3\r\nMOVE 2 2 1 2\nNEW 9 9\nEXIT\n"))
	for _, line := range badLines {
		f.Add([]byte(line))
	}
	g := new(Game)
	f.Fuzz(func(t *testing.T, text []byte) {
		if err := g.ResetBoard(1, RandomBoard(1, 5, 6)); err != nil {
			t.Fatal(err)
		}
		for line := range bytes.Lines(text) {
			m, err := ParseMove(line)
			if err != nil {
				continue
			}
			if again := mustParse(t, m.String()); again != m {
				t.Fatalf("%q is %v, which reads back as %v", line, m, again)
			}
			if g.Play(m) != nil && !g.Over() {
				t.Fatalf("the game goes on after the illegal %v", m)
			}
			g.Reply()
		}
	})
}

// FuzzReader feeds a judge's text to the bot's side.
func FuzzReader(f *testing.F) {
	f.Add([]byte("3 4 2\n1 1\n3 4\nNEW 2 4\nFREEZE 2\nMOVE 2 4 2 3\nEXIT\n"))
	f.Add([]byte("1000 1000 1000000\n"))
	g := new(Game)
	f.Fuzz(func(t *testing.T, text []byte) {
		r := NewReader(bytes.NewReader(text))
		board, err := r.Board()
		if err != nil {
			return
		}
		if err := g.ResetBoard(1, board); err != nil {
			t.Fatalf("the reader accepted a board that the game refuses: %v", err)
		}
		for m, err := r.Move(); err == nil; m, err = r.Move() {
			if m.To < 0 || m.To >= GridSize || m.From < 0 || m.From >= GridSize {
				t.Fatalf("%v is beyond the grid", m)
			}
		}
	})
}
