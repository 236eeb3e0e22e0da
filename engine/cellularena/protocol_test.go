package cellularena

import (
	"bytes"
	"io"
	"strings"
	"testing"
)

var goodCommands = map[string]Command{
	"WAIT":                           {},
	" \tWAIT for it\r":               {},
	"GROW 1 2 3 BASIC":               {Grow, 1, 2, 3, Basic, North},
	"GROWTH 1 -2 03 TENTACLE w hi":   {Grow, 1, -2, 3, Tentacle, West},
	"GROW 1 2 3 SPORER South":        {Grow, 1, 2, 3, Sporer, North},
	"GROW 1 2 3 HARVESTER  E":        {Grow, 1, 2, 3, Harvester, North},
	"GROW 1 2 3 ROOT S":              {Grow, 1, 2, 3, Root, South},
	"SPOR 2147483647 0 0 some words": {Verb: Spore, ID: 2147483647},
}

var badCommands = map[string]string{
	"":                     "must start with",
	"wait":                 "must start with",
	"WAITING":              "must start with",
	"GROW  1 2 3 BASIC":    "the organ id",
	"GROW 1 +2 3 BASIC":    `x is "+2"`,
	"SPORE 1 2":            `y is ""`,
	"SPORE 1 2 2147483648": "32-bit",
	"GROW 1 2 3 NONE":      `the type is "NONE"`,
	"GROW 1 2 3":           "the type",
}

func TestParseCommand(t *testing.T) {
	for line, want := range goodCommands {
		if got, err := ParseCommand(line); got != want || err != nil {
			t.Errorf("%q gives %v and error %v, want %v", line, got, err, want)
		}
	}
	for line, cause := range badCommands {
		if _, err := ParseCommand(line); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%q gives error %v, want one with %q", line, err, cause)
		}
	}
}

func FuzzParseCommand(f *testing.F) {
	for line := range goodCommands {
		f.Add(line)
	}
	for line := range badCommands {
		f.Add(line)
	}
	start := NewGame(1).State
	f.Fuzz(func(t *testing.T, line string) {
		c, err := ParseCommand(line)
		if err != nil {
			return
		}
		if again, err := ParseCommand(c.String()); again != c || err != nil {
			t.Fatalf("%q prints as %q, which reads as %v with error %v", line, c, again, err)
		}
		g := Game{State: start}
		ignored := g.Play([2]Orders{{Commands: []Command{c}}})
		grew, accepted := g.Owned != start.Owned, c.Verb != Wait && ignored[0] == 0
		if grew != accepted {
			t.Fatalf("%q: accepted is %v, but grew is %v", line, accepted, grew)
		}
	})
}

// The reader builds its sets from nothing, so this also checks the ones that
// the game has kept up move by move.
func TestReaderRebuildsTheState(t *testing.T) {
	for _, record := range recordedGames(t)[:40] {
		var pipes [2]bytes.Buffer
		readers := [2]*Reader{NewReader(&pipes[0]), NewReader(&pipes[1])}
		replay(record, func(g *Game) {
			var read [2]State
			for player, r := range readers {
				if g.Turn == 0 {
					pipes[player].Write(g.AppendHeader(nil))
				}
				pipes[player].Write(g.AppendTurn(nil, player))
				if err := r.ReadTurn(&read[player]); err != nil {
					t.Fatal(err)
				}
			}
			read[0].lastID = g.lastID // the newest organs may be dead
			if read[0] != g.State {
				t.Fatalf("player 0 reads\n%v\nwant\n%v", &read[0], g)
			}
			if !bytes.Equal(read[1].AppendTurn(nil, 1), g.AppendTurn(nil, 0)) {
				t.Fatalf("player 1 reads\n%v\nwant, with the seats swapped,\n%v", &read[1], g)
			}
		})
		if err := readers[0].ReadTurn(new(State)); err != io.EOF {
			t.Fatalf("after the last turn: error %v, want io.EOF", err)
		}
	}
}

const (
	rootLine   = "0 0 ROOT 1 1 N 0 1\n"
	stockLines = "1 2 3 4\n1 2 3 4\n"
)

var badInputs = map[string]string{
	"25 12\n":                          `line 1: the width is "25"`,
	"24 13\n":                          `the height is "13"`,
	"hello\n":                          "the width",
	"4 2 7\n0\n":                       `line 1: unexpected "7"`,
	"4 2\n":                            "line 2: unexpected EOF",
	"4 2\n9\n":                         "number of cells",
	"4 2\n1\n4 0 WALL -1 0 X 0 0\n":    `line 3: the x is "4"`,
	"4 2\n1\n0 0 WALL\n":               "the owner is missing",
	"4 2\n1\n0 0 LAVA -1 0 X 0 0\n":    `unknown type "LAVA"`,
	"4 2\n1\n0 0 ROOT 1 1 X 0 1\n":     "needs an owner",
	"4 2\n1\n0 0 ROOT 1 1 N 0 2\n":     "names 2 as its root",
	"4 2\n1\n0 0 BASIC 1 3 N 3 1\n":    "the parent of organ 3",
	"4 2\n2\n" + rootLine + rootLine:   "listed twice",
	"4 2\n0\n1 2 3 -4\n":               `the stock is "-4"`,
	"4 2\n0\n" + stockLines + "1\n":    "1 organisms are announced, but 0",
	"4 2" + strings.Repeat(" ", 20000): "too long",
}

func TestReaderNamesWhatIsWrong(t *testing.T) {
	for input, cause := range badInputs {
		err := NewReader(strings.NewReader(input)).ReadTurn(new(State))
		if err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%.60q gives error %v, want one with %q", input, err, cause)
		}
	}
}

func FuzzReader(f *testing.F) {
	for input := range badInputs {
		f.Add([]byte(input))
	}
	f.Add([]byte("4 2\r\n2\r\n" + rootLine + "1 0 TENTACLE 1 3 N 1 1\n" + stockLines + "1"))
	g := replay(recordedGames(f)[0], func(*Game) {})
	f.Add(g.AppendTurn(g.AppendHeader(nil), 0))
	f.Fuzz(func(t *testing.T, input []byte) {
		var s, again State
		if NewReader(bytes.NewReader(input)).ReadTurn(&s) != nil {
			return
		}
		printed := s.AppendTurn(s.AppendHeader(nil), 0)
		if err := NewReader(bytes.NewReader(printed)).ReadTurn(&again); err != nil || again != s {
			t.Fatalf("%q prints as %q, which reads differently (error %v)", input, printed, err)
		}
	})
}

func BenchmarkReadTurn(b *testing.B) {
	g := replay(recordedGames(b)[0], func(*Game) {})
	pipe, turn := bytes.NewBuffer(g.AppendHeader(nil)), g.AppendTurn(nil, 0)
	r := NewReader(pipe)
	b.ReportAllocs()
	for b.Loop() {
		pipe.Write(turn)
		if err := r.ReadTurn(&g.State); err != nil {
			b.Fatal(err)
		}
	}
}
