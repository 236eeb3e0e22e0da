package cellbot

import (
	"slices"
	"strings"
	"testing"

	"bottune/engine/cellularena"
)

func TestNoCommandIsEverIgnored(t *testing.T)     { expectNoIgnoredCommand(t, 16) }
func TestLongNoCommandIsEverIgnored(t *testing.T) { expectNoIgnoredCommand(t, 160) }

func expectNoIgnoredCommand(t *testing.T, seeds int64) {
	table := newTable()
	steps := []float64{0, 0.1, 0.3, 3}
	for seed := range seeds {
		table.searches[0] = Fast
		if seed%19 == 0 {
			table.searches[0] = smallContest
		}
		w := [2]Weights{nearInitial(seed, steps[seed%4]), nearInitial(-seed, steps[seed/4%4])}
		ignored := table.play(seed, w, func(orders [2]cellularena.Orders) bool {
			for seat, o := range orders {
				if len(o.Commands) != table.game.Organisms(seat) {
					t.Fatalf("seed %d, seat %d: the commands are %v\n%v", seed, seat, o.Commands, &table.game)
				}
				if collides(o.Commands) {
					t.Fatalf("seed %d, seat %d: two of %v have one target", seed, seat, o.Commands)
				}
			}
			return true
		})
		if ignored > 0 {
			t.Fatalf("seed %d: %d commands were ignored", seed, ignored)
		}
	}
}

func collides(commands []cellularena.Command) bool {
	var targets cellularena.Bitboard
	for _, c := range commands {
		if c.Verb == cellularena.Wait {
			continue
		}
		target := cellularena.CellAt(c.X, c.Y)
		if targets.Has(target) {
			return true
		}
		targets.Add(target)
	}
	return false
}

func TestEachWeightChangesPlay(t *testing.T) {
	table, other := newTable(), New()
	for i, weight := range Schema.Table {
		vector := Schema.Table.Initial()
		vector[i] = weight.Max
		if weight.Initial == weight.Max {
			vector[i] = weight.Min
		}
		table.searches[0] = Fast
		if strings.HasPrefix(weight.About, "Contest") {
			table.searches[0] = smallContest
		}
		other.Reset(Schema.Bind(vector), table.searches[0])

		same := true
		for seed := int64(0); same && seed < 200; seed++ {
			table.play(seed, [2]Weights{initial, nearInitial(seed, 0.1)}, func(orders [2]cellularena.Orders) bool {
				same = slices.Equal(other.Play(&table.game.State, 0), orders[0].Commands)
				return same
			})
		}
		if same {
			t.Errorf("%s at %v plays as at %v", weight.Name, vector[i], weight.Initial)
		}
	}
}

func TestEarlierGamesDoNotMatter(t *testing.T) {
	used := newTable()
	for seed := range int64(12) {
		used.bots[0], used.bots[1] = used.bots[1], used.bots[0]
		// Every other game repeats the map, to tempt anything that is cached by position.
		w := tuningPair(seed)
		fresh := newTable()
		if seed < 3 {
			fresh.searches[0] = smallContest
		}
		used.searches = fresh.searches
		if got, want := used.checksum(seed/2, w), fresh.checksum(seed/2, w); got != want {
			t.Errorf("game %d: used bots play %08x, new ones %08x", seed, got, want)
		}
	}
}

func TestPlayDoesNotAllocate(t *testing.T) {
	table := newTable()
	var states []cellularena.State
	table.play(3, tuningPair(3), func([2]cellularena.Orders) bool {
		states = append(states, table.game.State)
		return true
	})
	// The count includes the runtime's own rare allocations, which a mean of several runs rounds away.
	allocations := testing.AllocsPerRun(5, func() {
		table.bots[0].Reset(initial, smallContest)
		for i := range states {
			table.bots[0].Play(&states[i], i%2)
		}
	})
	if allocations > 0 {
		t.Errorf("%v allocations in %d turns", allocations, len(states))
	}
}

func TestShippedWeightsAreComplete(t *testing.T) {
	file, err := Schema.Table.Decode(Schema.Game, "weights.json", Shipped)
	if err != nil || len(file.Notes) > 0 {
		t.Errorf("error %v, notes %v", err, file.Notes)
	}
}

const twoRoots = "0 0 ROOT 1 1 N 0 1;7 0 ROOT 0 2 N 0 2;"

func TestPlaysTheObviousMove(t *testing.T) {
	cases := map[string]struct{ input, want string }{
		"harvest":       {"8 1;3;" + twoRoots + "2 0 A -1 0 X 0 0;0 0 1 1;0 0 0 0;1", "GROW 1 1 0 HARVESTER E"},
		"kill":          {"3 1;2;0 0 ROOT 0 2 N 0 2;2 0 ROOT 1 1 N 0 1;0 1 1 0;0 0 0 0;1", "GROW 1 1 0 TENTACLE W"},
		"aim a sporer":  {"16 1;2;0 0 ROOT 1 1 N 0 1;15 0 ROOT 0 2 N 0 2;1 4 3 4;0 0 0 0;1", "GROW 1 1 0 SPORER E"},
		"have no means": {"8 1;2;" + twoRoots + "0 5 0 0;0 0 0 0;1", "WAIT"},
		"spare the only source": {
			"8 1;5;" + twoRoots + "1 0 HARVESTER 1 3 E 1 1;2 0 A -1 0 X 0 0;6 0 WALL -1 0 X 0 0;1 0 0 0;0 0 0 0;1", "WAIT",
		},
	}
	for name, c := range cases {
		b := New()
		b.Reset(writeup, Fast)
		if got := b.Play(&position(t, c.input).State, 0); got[0].String() != c.want {
			t.Errorf("%s: got %v, want %s", name, got, c.want)
		}
	}
}

func TestFillsItsSideAndEatsItsSourceLast(t *testing.T) {
	// 0R  0H> a  .  .  .  ### 1R
	//  .  .   .  .  .  .  ### .
	const input = "8 2;6;" + twoRoots + "1 0 HARVESTER 1 3 E 1 1;2 0 A -1 0 X 0 0;" +
		"6 0 WALL -1 0 X 0 0;6 1 WALL -1 0 X 0 0;1 3 3 0;1 0 0 0;1"
	const room = 1 // the rival's last cell
	for _, w := range []Weights{writeup, weightsIn(t, Shipped)} {
		g, b := position(t, input), New()
		b.Reset(w, Fast)
		for !g.Over() && g.Free.Count() > room {
			if g.Sources.Empty() && organsPaidBy(&g.Stock[0]) < g.Free.Count()-room {
				t.Fatalf("the source is gone too soon:\n%v", g)
			}
			g.Play([2]cellularena.Orders{{Commands: b.Play(&g.State, 0)}})
		}
		if g.Free.Count() != room {
			t.Errorf("cells are left free:\n%v", g)
		}
	}
}
