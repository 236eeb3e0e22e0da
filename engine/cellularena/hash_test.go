package cellularena

import "testing"

func plainHash(s *State) (hash uint64) {
	for c := range Cell(NumCells) {
		switch {
		case s.Walls.Has(c):
			hash ^= wallKey(c)
		case s.Sources.Has(c):
			hash ^= sourceKey(c, s.proteins[c])
		case s.organs[c].Type != NoOrgan:
			hash ^= organKey(c, &s.organs[c])
		}
	}
	return hash
}

func TestHashFollowsTheBoard(t *testing.T) {
	boards := map[uint64]Bitboard{}
	for _, record := range recordedGames(t)[:50] {
		replay(record, func(g *Game) {
			if g.Hash() != plainHash(&g.State) {
				t.Fatalf("the hash is %x, want %x\n%v", g.Hash(), plainHash(&g.State), g)
			}
			if free, met := boards[g.Hash()]; met && free != g.Free {
				t.Fatalf("another board has the hash of\n%v", g)
			}
			boards[g.Hash()] = g.Free
		})
	}
}
