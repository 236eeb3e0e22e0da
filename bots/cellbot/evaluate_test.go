package cellbot

import (
	"math"
	"slices"
	"testing"

	"bottune/engine/cellularena"
)

// sample is a position from play, with the moves that a search tries first there.
type sample struct {
	bot   *Bot
	moves []cellularena.Move
}

func visitSamples(games int64, visit func(sample)) {
	t, probe := newTable(), New()
	for seed := range games {
		w := tuningPair(seed)
		t.play(seed, w, func([2]cellularena.Orders) bool {
			seat := t.game.Turn % 2
			probe.Reset(w[seat], Fast)
			visit(sampleOf(probe, &t.game.State, seat))
			return true
		})
	}
}

func sampleOf(b *Bot, s *cellularena.State, seat int) sample {
	b.beginTurn(s, seat)
	b.measureSources()
	b.enterArena(&b.organisms[0])
	at := situation{organism: b.organisms[0], pliesLeft: writeupSize.depth}
	b.survey(&at, 0)
	b.listActions(&at)
	found := sample{bot: b}
	for _, a := range b.actions {
		found.moves = append(found.moves, a.move)
	}
	return found
}

func TestEvaluationAgreesWithThePlainVersion(t *testing.T) {
	var plain plainBoard
	nodes := 0
	visitSamples(20, func(s sample) {
		b := s.bot
		for _, m := range s.moves {
			b.do(m, 0)
			want, wantRace := plain.evaluate(b, &b.state)
			var got raceResult
			if b.race(&got); got.ours != wantRace.ours || got.theirs != wantRace.theirs {
				t.Fatalf("seat %d: the flood gives %+v, the queue %+v\n%v", b.us, got, wantRace, &b.state)
			}
			if board := b.read(true); b.risks(board) < 0 || b.threat(board, b.rival) < 0 || b.airborne(board) < 0 {
				t.Fatalf("seat %d: the risks are %d and %d\n%v", b.us, b.threat(board, b.rival), b.airborne(board), &b.state)
			}
			if got := b.evaluate(); got != want {
				t.Fatalf("seat %d: evaluation %d, want %d\n%v", b.us, got, want, &b.state)
			}
			b.undo(0)
			nodes++
		}
	})
	if nodes < 10000 {
		t.Errorf("only %d positions were compared", nodes)
	}
}

func TestExplainGivesEachTerm(t *testing.T) {
	//  b 0H< 0R  0T> .  .  1R
	//  .  .  .   .   c  .  .
	g := position(t, "7 2;6;0 0 B -1 0 X 0 0;1 0 HARVESTER 1 3 W 1 1;2 0 ROOT 1 1 N 0 1;3 0 TENTACLE 1 4 E 1 1;"+
		"6 0 ROOT 0 2 N 0 2;4 1 C -1 0 X 0 0;1 2 0 4;9 9 9 9;1")
	b := New()
	b.Reset(Weights{
		Organ: 1, Voronoi: 0.5, RivalVoronoi: 0.25, ProteinA: 1, ProteinB: 2, ProteinD: 0.5,
		HarvesterB: 12, Nearness: 3, NearnessRadius: 5, AttackNear: 9, AttackFar: 7,
		Starvation: 20, Stranded: 10, Missing: 3, MissingRadius: 10, StockDecay: 0.5,
	}, Fast)
	want := []Term{
		{"organs", 3 - 1},
		{"territory", 0.5*7 - 0.25*3},
		{"stock", 1 + 2*2 + 0.5*4},
		{"harvesters", 12 / (1 + 0.5*2)},
		{"nearness", 3},
		{"attack", 7},
		{"starvation", -20 - 10},
		{"missing", -3*10/(1+0.5*1) - 3*2 - 3*10/(1+0.5*4)},
		{"threats", 0}, {"land", 0}, {"airborne", 0}, {"foundation", 0}, {"means", 0}, {"unfilled", 0}, {"tiebreak", 0},
	}
	got := b.Explain(&g.State, 0)
	if !slices.Equal(got, want) {
		t.Errorf("got  %v\nwant %v", got, want)
	}
}

func TestExplainAddsUpToTheEvaluation(t *testing.T) {
	table, b := newTable(), New()
	used := map[string]bool{}
	for seed := range int64(10) {
		w := tuningPair(seed)
		b.Reset(w[0], Fast)
		table.play(seed, w, func([2]cellularena.Orders) bool {
			sum := 0.0
			for _, term := range b.Explain(&table.game.State, 0) {
				sum += term.Value
				used[term.Name] = used[term.Name] || term.Value != 0
			}
			if toPoints(sum) != b.evaluate() {
				t.Fatalf("the terms add up to %d, but the evaluation is %d", toPoints(sum), b.evaluate())
			}
			return true
		})
	}
	for name, ever := range used {
		if !ever && name != "tiebreak" { // rare, so it has a test of its own
			t.Errorf("%s is always 0", name)
		}
	}
}

func TestLogStepsAddUpToLogarithms(t *testing.T) {
	sum := 0.0
	for n := 1; n <= maxIncome; n++ {
		if want := math.Log(float64(n)); math.Abs(sum-want) > 1e-8 {
			t.Fatalf("ln %d is %v, want %v", n, sum, want)
		}
		sum += logStep(n)
	}
}
