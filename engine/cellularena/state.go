package cellularena

// State is a position. It holds no pointers, so assignment copies it and ==
// compares it. Arrays of two are indexed by player. The sets and Income follow
// from the pieces: read them, and change them only through methods.
type State struct {
	Width, Height int
	Turn          int // turns played so far

	Stock  [2]Stock
	Income [2]Stock // harvested sources of each protein

	Walls     Bitboard
	Free      Bitboard // on the board, and neither wall nor organ; sources are free
	Sources   Bitboard
	SourcesOf [NumProteins]Bitboard
	Owned     [2]Bitboard // the player's organs
	Roots     [2]Bitboard // the roots among them
	Sporers   [2]Bitboard // and the sporers
	Harvested [2]Bitboard // sources that the player's harvesters face
	Attacked  [2]Bitboard // cells that the player's tentacles face

	board      Bitboard
	hash       uint64
	lastID     int32
	organs     [NumCells]Organ
	proteins   [NumCells]Protein
	harvesters [2][NumCells]uint8 // how many face each cell
	tentacles  [2][NumCells]uint8
}

// Contains reports whether (x, y) is on the board.
func (s *State) Contains(x, y int) bool {
	return x >= 0 && x < s.Width && y >= 0 && y < s.Height
}

// OrganAt returns the organ in a cell. Its Type is NoOrgan if there is none.
func (s *State) OrganAt(c Cell) Organ {
	return s.organs[c]
}

// ProteinAt returns the kind of source in a cell, or NoProtein.
func (s *State) ProteinAt(c Cell) Protein {
	return s.proteins[c]
}

// Growable returns the cells where the player may put an organ: those that are
// free and that no enemy tentacle faces.
func (s *State) Growable(player int) Bitboard {
	return s.Free.Without(s.Attacked[1-player])
}

// Organisms returns the number of the player's roots, and so of its commands in a turn.
func (s *State) Organisms(player int) int {
	return s.Roots[player].Count()
}

// Harvest gives the player one turn's income.
func (s *State) Harvest(player int) {
	s.Stock[player].Gain(&s.Income[player])
}

// wipe makes s an empty board.
func (s *State) wipe(width, height int) {
	*s = State{Width: width, Height: height}
	for c := range s.proteins {
		s.proteins[c] = NoProtein
	}
	for y := 0; y < height; y++ {
		for x := 0; x < width; x++ {
			s.board.Add(CellAt(x, y))
		}
	}
	s.Free = s.board
}

func (s *State) putWall(c Cell) {
	if !s.Walls.Has(c) {
		s.hash ^= wallKey(c)
	}
	s.Walls.Add(c)
	s.Free.Remove(c)
}

func (s *State) takeWall(c Cell) {
	if s.Walls.Has(c) {
		s.hash ^= wallKey(c)
	}
	s.Walls.Remove(c)
	s.Free.Add(c)
}

func (s *State) putSource(c Cell, p Protein) {
	s.hash ^= sourceKey(c, p)
	s.proteins[c] = p
	s.Sources.Add(c)
	s.SourcesOf[p].Add(c)
	for player := range s.harvesters {
		if s.harvesters[player][c] > 0 {
			s.Harvested[player].Add(c)
			s.Income[player][p]++
		}
	}
}

// takeSource clears the cell of its source, if any, and returns the kind.
func (s *State) takeSource(c Cell) Protein {
	p := s.proteins[c]
	if p == NoProtein {
		return p
	}
	s.hash ^= sourceKey(c, p)
	s.proteins[c] = NoProtein
	s.Sources.Remove(c)
	s.SourcesOf[p].Remove(c)
	for player := range s.harvesters {
		if s.harvesters[player][c] > 0 {
			s.Harvested[player].Remove(c)
			s.Income[player][p]--
		}
	}
	return p
}

func (s *State) putOrgan(c Cell, o Organ) {
	s.hash ^= organKey(c, &o)
	s.organs[c] = o
	s.Owned[o.Owner].Add(c)
	s.Free.Remove(c)

	faced := c.Step(o.Facing)
	switch {
	case o.Type == Root:
		s.Roots[o.Owner].Add(c)
	case o.Type == Sporer:
		s.Sporers[o.Owner].Add(c)
	case o.Type == Harvester:
		s.harvesters[o.Owner][faced]++
		if p := s.proteins[faced]; p != NoProtein && s.harvesters[o.Owner][faced] == 1 {
			s.Harvested[o.Owner].Add(faced)
			s.Income[o.Owner][p]++
		}
	case o.Type == Tentacle && s.board.Has(faced):
		s.tentacles[o.Owner][faced]++
		s.Attacked[o.Owner].Add(faced)
	}
}

func (s *State) takeOrgan(c Cell) {
	o := s.organs[c]
	s.hash ^= organKey(c, &o)
	s.organs[c] = Organ{}
	s.Owned[o.Owner].Remove(c)
	s.Free.Add(c)

	faced := c.Step(o.Facing)
	switch {
	case o.Type == Root:
		s.Roots[o.Owner].Remove(c)
	case o.Type == Sporer:
		s.Sporers[o.Owner].Remove(c)
	case o.Type == Harvester:
		s.harvesters[o.Owner][faced]--
		if p := s.proteins[faced]; p != NoProtein && s.harvesters[o.Owner][faced] == 0 {
			s.Harvested[o.Owner].Remove(faced)
			s.Income[o.Owner][p]--
		}
	case o.Type == Tentacle && s.board.Has(faced):
		s.tentacles[o.Owner][faced]--
		if s.tentacles[o.Owner][faced] == 0 {
			s.Attacked[o.Owner].Remove(faced)
		}
	}
}
