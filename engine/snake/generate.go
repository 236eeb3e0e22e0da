//tune:noexport

package snake

// Size is one of the contest's two kinds of board.
type Size int

const (
	Small Size = iota // each side within 200..300
	Large             // each side within 500..600
)

const (
	shortestSmallSide = 200
	shortestLargeSide = 500
	sideChoices       = 101
	blockedOneIn      = 25
)

// String returns "small" or "large".
func (s Size) String() string {
	if s == Large {
		return "large"
	}
	return "small"
}

// RandomBoard returns a board of any dimensions, blocked as the contest's were.
func RandomBoard(seed int64, rows, cols int) Board {
	board := Board{Rows: rows, Cols: cols}
	board.scatter(newDice(seed, boardStream))
	return board
}

// generate makes b the contest board of a seed.
func (b *Board) generate(seed int64, size Size) {
	shortest := shortestSmallSide
	if size == Large {
		shortest = shortestLargeSide
	}
	d := newDice(seed, boardStream)
	b.Rows = shortest + d.below(sideChoices)
	b.Cols = shortest + d.below(sideChoices)
	b.scatter(d)
}

func (b *Board) scatter(d dice) {
	b.Blocked = b.Blocked[:0]
	for row := 1; row <= b.Rows; row++ {
		for c, last := At(row, 1), At(row, b.Cols); c <= last; c++ {
			if d.oneIn(blockedOneIn) {
				b.Blocked = append(b.Blocked, c)
			}
		}
	}
}
