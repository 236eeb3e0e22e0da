package cellbot

import (
	"bytes"
	"errors"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"bottune/engine/cellularena"
)

// transcript plays a game in process and returns each seat's input and output as text.
func transcript(seed int64, w [2]Weights, search Search) (in, out [2][]byte) {
	table := newTable()
	table.searches = [2]Search{search, search}
	table.play(seed, w, func(orders [2]cellularena.Orders) bool {
		for seat, o := range orders {
			if table.game.Turn == 0 {
				in[seat] = table.game.AppendHeader(nil)
			}
			in[seat] = table.game.AppendTurn(in[seat], seat)
			out[seat] = appendCommands(out[seat], o.Commands)
		}
		return true
	})
	return in, out
}

func TestRunPlaysAsInProcess(t *testing.T) {
	for seed := range int64(12) {
		w, search := tuningPair(seed), Fast
		if seed < 2 {
			search = smallContest
		}
		in, want := transcript(seed, w, search)
		for seat := range in {
			var got bytes.Buffer
			if err := Run(bytes.NewReader(in[seat]), &got, w[seat], search, nil); err != nil {
				t.Fatal(err)
			}
			if !bytes.Equal(got.Bytes(), want[seat]) {
				t.Errorf("seed %d, seat %d: Run plays other moves", seed, seat)
			}
		}
	}
}

func TestRunReportsBadInput(t *testing.T) {
	err := Run(strings.NewReader("30 15\n"), io.Discard, initial, Fast, nil)
	if err == nil || !strings.Contains(err.Error(), "width") {
		t.Errorf("an oversize board gives error %v", err)
	}
	if err := Run(iotest.ErrReader(io.ErrClosedPipe), io.Discard, initial, Fast, nil); !errors.Is(err, io.ErrClosedPipe) {
		t.Errorf("a broken input gives error %v", err)
	}
}

// Whatever the reader lets through, the bot must answer with legal commands.
func FuzzPlay(f *testing.F) {
	f.Add([]byte("1 1\n0\n0 0 0 0\n0 0 0 0\n0\n"))
	f.Add([]byte("4 1\n1\n0 0 ROOT 1 1 N 0 1\n16777216 9 9 9\n0 0 0 0\n1\n"))
	f.Add([]byte("6 2\n4\n0 0 ROOT 1 1 N 0 1\n1 0 SPORER 1 3 E 1 1\n5 1 ROOT 0 2 N 0 2\n3 0 A -1 0 X 0 0\n3 3 3 3\n0 0 0 0\n1\n"))
	b := New()
	b.Reset(initial, Fast)
	f.Fuzz(func(t *testing.T, input []byte) {
		var g cellularena.Game
		if cellularena.NewReader(bytes.NewReader(input)).ReadTurn(&g.State) != nil {
			return
		}
		commands, organisms := b.Play(&g.State, 0), g.Organisms(0)
		if ignored := g.Play([2]cellularena.Orders{{Commands: commands}}); ignored[0] > 0 || len(commands) != organisms {
			t.Fatalf("%d organisms, and %d of %v ignored", organisms, ignored[0], commands)
		}
	})
}

type expiredClock struct{ starts []bool }

func (c *expiredClock) Start(firstTurn bool) { c.starts = append(c.starts, firstTurn) }
func (c *expiredClock) Expired() bool        { return true }

func TestAnExpiredClockCutsTheSearchButNotTheAnswer(t *testing.T) {
	in, full := transcript(1, [2]Weights{initial, initial}, Fast)
	var clock expiredClock
	var hurried bytes.Buffer
	if err := Run(bytes.NewReader(in[0]), &hurried, initial, Contest, &clock); err != nil {
		t.Fatal(err)
	}
	if got, want := bytes.Count(hurried.Bytes(), []byte("\n")), bytes.Count(full[0], []byte("\n")); got != want {
		t.Errorf("%d lines, want %d", got, want)
	}
	if bytes.Equal(hurried.Bytes(), full[0]) || !bytes.Contains(hurried.Bytes(), []byte("GROW")) {
		t.Errorf("the hurried bot should grow, but not as a full search does:\n%s", &hurried)
	}
	if !clock.starts[0] || slices.Contains(clock.starts[1:], true) {
		t.Errorf("the clock was told of first turns as %v", clock.starts)
	}
}
