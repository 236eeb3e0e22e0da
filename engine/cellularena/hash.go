package cellularena

// Hash sums up what stands on the board: the walls, the sources, and the organs
// without their ids. A search can use it to recognise a board that it has met before.
func (s *State) Hash() uint64 {
	return s.hash
}

// The hash is the exclusive or of a key for each piece, so that putting a piece and
// taking it are the same step.

func wallKey(c Cell) uint64 {
	return scatter(uint64(c) | 1<<16)
}

func sourceKey(c Cell, p Protein) uint64 {
	return scatter(uint64(c) | uint64(2+p)<<16)
}

func organKey(c Cell, o *Organ) uint64 {
	return scatter(uint64(c) | uint64(o.Type)<<24 | uint64(o.Facing)<<28 | uint64(o.Owner)<<32 | uint64(o.Parent)<<36)
}

// scatter spreads each bit of a number over all 64.
func scatter(n uint64) uint64 {
	const goldenRatio = 0x9e3779b97f4a7c15
	n *= goldenRatio
	n = (n ^ n>>32) * goldenRatio
	return n ^ n>>32
}
