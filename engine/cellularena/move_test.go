package cellularena

import (
	"math/rand/v2"
	"testing"
)

// randomMove returns a legal move, a kill if it can find one, or else a wait.
func randomMove(random *rand.Rand, s *State, player int) Move {
	var moves, kills []Move
	growable := s.Growable(player)
	for organs := s.Owned[player]; !organs.Empty(); {
		from := organs.Pop()
		for _, to := range from.Neighbours() {
			m := Move{From: from, To: to, Type: Basic + OrganType(random.IntN(4)), Facing: Direction(random.IntN(4))}
			if !growable.Has(to) || !s.Stock[player].Affords(m.Type) {
				continue
			}
			moves = append(moves, m)
			if m.Type == Tentacle && s.Owned[1-player].Has(to.Step(m.Facing)) {
				kills = append(kills, m)
			}
		}
		o := s.OrganAt(from)
		for to := from.Step(o.Facing); o.Type == Sporer && s.Free.Has(to); to = to.Step(o.Facing) {
			if growable.Has(to) && s.Stock[player].Affords(Root) {
				moves = append(moves, Move{From: from, To: to, Type: Root})
			}
		}
	}
	if len(kills) > 0 {
		moves = kills
	}
	if len(moves) == 0 {
		return Move{}
	}
	return moves[random.IntN(len(moves))]
}

func TestResolveAgreesWithTheReferee(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	var scratch Undo
	collisions, deaths := 0, 0
	for _, record := range recordedGames(t)[:100] {
		replay(record, func(g *Game) {
			s, refereed := g.State, &Game{State: g.State}
			var moves [2][]Move
			var orders [2]Orders
			for player := range moves {
				m := randomMove(random, &s, player)
				moves[player], orders[player].Commands = []Move{m}, []Command{s.Command(m)}
			}
			refereed.Play(orders)
			s.Resolve(&moves, &scratch)
			if s.String() != refereed.String() || s.Attacked != refereed.Attacked {
				t.Fatalf("%+v gives\n%v\nbut the referee\n%v", moves, &s, refereed)
			}
			collisions, deaths = collisions+s.Walls.Count()-g.Walls.Count(), deaths+scratch.deaths
		})
	}
	if collisions < 20 || deaths < 100 {
		t.Errorf("only %d collisions and %d deaths were compared", collisions, deaths)
	}
}

// Each Do must also agree with a whole turn in which the other player waits.
func TestUndoRestoresTheState(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	var undos [4]Undo
	var before [4]State
	deaths, spores := 0, 0
	for _, record := range recordedGames(t)[:60] {
		replay(record, func(g *Game) {
			s := g.State
			for ply := range undos {
				player := random.IntN(2)
				m := randomMove(random, &s, player)
				before[ply] = s

				var orders [2]Orders
				orders[player].Commands = []Command{s.Command(m)}
				refereed := &Game{State: s}
				refereed.Play(orders)
				refereed.Turn, refereed.Stock[1-player] = s.Turn, s.Stock[1-player]

				s.Do(player, m, &undos[ply])
				s.Harvest(player)
				if s != refereed.State {
					t.Fatalf("%+v gives\n%v\nbut the referee\n%v", m, &s, refereed)
				}
				deaths += undos[ply].deaths
				if m.Type == Root {
					spores++
				}
			}
			for ply := len(undos) - 1; ply >= 0; ply-- {
				if s.Undo(&undos[ply]); s != before[ply] {
					t.Fatalf("undo gives\n%v\nwant\n%v", &s, &before[ply])
				}
			}
		})
	}
	if deaths < 100 || spores < 100 {
		t.Errorf("only %d deaths and %d spores were undone", deaths, spores)
	}
}
