package cellularena

// Move is one new organ. With Type Root it is a spore, and From is the sporer;
// otherwise From is the parent. The zero Move waits.
type Move struct {
	From, To Cell
	Type     OrganType
	Facing   Direction
}

// Undo remembers what one Do changed. The caller owns it, so a search keeps one
// for each ply and allocates nothing.
type Undo struct {
	player int
	stock  Stock
	grown  Cell
	eaten  Protein
	deaths int
	dead   [MaxWidth * MaxHeight]casualty
}

type casualty struct {
	cell  Cell
	organ Organ
}

// Do plays a legal move for one player while the other stands still: it pays,
// grows the organ and lets a new tentacle strike. Income is left to Harvest,
// since several organisms move in one turn.
func (s *State) Do(player int, m Move, u *Undo) {
	u.player, u.stock, u.grown, u.deaths = player, s.Stock[player], NoCell, 0
	if m.Type == NoOrgan {
		return
	}
	s.Stock[player].Pay(m.Type)
	u.grown, u.eaten = m.To, s.grow(player, m)
	if faced := m.To.Step(m.Facing); m.Type == Tentacle && s.Owned[1-player].Has(faced) {
		s.kill(faced, u)
	}
}

// Undo takes back the latest Do, and any Harvest by that player since.
func (s *State) Undo(u *Undo) {
	s.Stock[u.player] = u.stock
	if u.grown == NoCell {
		return
	}
	for i := 0; i < u.deaths; i++ {
		s.putOrgan(u.dead[i].cell, u.dead[i].organ)
	}
	s.takeOrgan(u.grown)
	s.lastID--
	if u.eaten != NoProtein {
		s.putSource(u.grown, u.eaten)
	}
}

// grow places an organ that is paid for, and returns the protein that it ate.
func (s *State) grow(player int, m Move) Protein {
	eaten := s.takeSource(m.To)
	if eaten != NoProtein {
		s.Stock[player][eaten] += EatenSourceYield
	}
	s.lastID++
	o := Organ{ID: s.lastID, RootID: s.lastID, Parent: NoCell, Type: m.Type, Facing: m.Facing, Owner: uint8(player)}
	if m.Type != Root {
		o.RootID, o.Parent = s.organs[m.From].RootID, m.From
	}
	s.putOrgan(m.To, o)
	return eaten
}

// kill removes an organ and its descendants, and lists them in u.
func (s *State) kill(c Cell, u *Undo) {
	u.dead[u.deaths] = casualty{c, s.organs[c]}
	u.deaths++
	s.takeOrgan(c)
	for _, next := range c.Neighbours() {
		if child := &s.organs[next]; child.Type != NoOrgan && child.Parent == c {
			s.kill(next, u)
		}
	}
}
