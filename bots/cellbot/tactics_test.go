package cellbot

import (
	"testing"

	"bottune/engine/cellularena"
)

func TestBlocksAKillThatItCannotAnswer(t *testing.T) {
	// .  .  0B 0B 0R .  1R
	// .  .  .  .  ### ### ###
	g := position(t, "7 2;7;2 0 BASIC 1 4 N 3 1;3 0 BASIC 1 3 N 1 1;4 0 ROOT 1 1 N 0 1;6 0 ROOT 0 2 N 0 2;"+
		"4 1 WALL -1 0 X 0 0;5 1 WALL -1 0 X 0 0;6 1 WALL -1 0 X 0 0;3 0 0 0;0 3 3 0;1")
	for _, search := range []Search{Fast, smallContest} {
		b := New()
		b.Reset(initial, search)
		if got, want := b.Play(&g.State, 0)[0].String(), "GROW 1 5 0 BASIC N"; got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

// term returns one term of a position under some weights.
func term(t *testing.T, w Weights, input, name string) float64 {
	t.Helper()
	b := New()
	b.Reset(w, Fast)
	for _, term := range b.Explain(&position(t, input).State, 0) {
		if term.Name == name {
			return term.Value
		}
	}
	t.Fatalf("there is no term %s", name)
	return 0
}

func TestFoundationCountsWhatTheStockCanStillHarvest(t *testing.T) {
	w := Weights{IncomeB: 16, IncomeC: 32, Prospect: 0.5, ProspectFalloff: 0.5, MissingRadius: 10}
	// 0R .  c  b  .  .  .  .  .  1R
	const board = "10 1;4;0 0 ROOT 1 1 N 0 1;9 0 ROOT 0 2 N 0 2;2 0 C -1 0 X 0 0;3 0 B -1 0 X 0 0;"
	for stock, want := range map[string]float64{
		"1 0 1 2": 16 + 4, // both, the B after a walk
		"1 0 1 1": 16,     // the D is gone after one harvester
		"3 0 0 1": 1,      // the C must be eaten first
		"0 0 0 5": 0,
	} {
		if got := term(t, w, board+stock+";0 0 0 0;1", "foundation"); got != want {
			t.Errorf("stock %s: got %v, want %v", stock, got, want)
		}
	}
}

func TestMeansDiminishAndCountAgainstTheRivals(t *testing.T) {
	w := Weights{SupplyA: 8, SupplyHalf: 1, Arms: 6, RivalMeans: 0.5, Vanguard: 2}
	const ours, theirs = 8*0.75 + 6*0.5 + 2, 8*0.5 + 2
	if got := term(t, w, "6 1;2;0 0 ROOT 1 1 N 0 1;5 0 ROOT 0 2 N 0 2;3 4 9 0;1 0 9 0;1", "means"); got != ours-0.5*theirs {
		t.Errorf("got %v, want %v", got, ours-0.5*theirs)
	}
}

func TestSporesToFillALargeSideInTime(t *testing.T) {
	g := position(t, "12 6;4;0 0 ROOT 1 1 N 0 1;11 5 ROOT 0 2 N 0 2;10 5 WALL -1 0 X 0 0;11 4 WALL -1 0 X 0 0;90 9 9 9;1 0 0 0;1")
	g.Turn = 70
	w := initial
	w.Late = 2
	b := New()
	b.Reset(w, Fast)
	for !g.Over() {
		g.Play([2]cellularena.Orders{{Commands: b.Play(&g.State, 0)}})
	}
	if !g.Free.Empty() {
		t.Errorf("cells are left free:\n%v", g)
	}
}

func TestWinsAnEvenSplitOnStock(t *testing.T) {
	// 0R .  a  .  ### .  a  .  1R
	const board = "9 1;5;0 0 ROOT 1 1 N 0 1;2 0 A -1 0 X 0 0;4 0 WALL -1 0 X 0 0;6 0 A -1 0 X 0 0;8 0 ROOT 0 2 N 0 2;"
	g := position(t, board+"5 5 5 5;9 9 9 9;1")
	ours, theirs := New(), New()
	ours.Reset(weightsIn(t, Shipped), Fast)
	theirs.Reset(writeup, Fast)
	for !g.Over() {
		g.Play([2]cellularena.Orders{{Commands: ours.Play(&g.State, 0)}, {Commands: theirs.Play(&g.State, 1)}})
	}
	if scores := g.Scores(); !g.Free.Empty() || scores[0] <= scores[1] {
		t.Errorf("the scores are %v:\n%v", scores, g)
	}
}
