package snake

import "fmt"

const (
	// MaxSide is the most rows or columns that a board may have.
	MaxSide = 1000
	// Stride is the distance between a Cell and the one below it. It is not a
	// power of two, which would put a whole column in one cache set.
	Stride = 1040
	// GridSize is the length of an array that any Cell can index, including
	// those of the border round the largest board.
	GridSize = (MaxSide + 2) * Stride
)

// Cell is a position, row*Stride + column. Rows and columns count from 1, as in
// the protocol, which leaves row 0 and column 0 for a border.
type Cell int32

// The steps from a Cell to the four that share a side with it.
const (
	Up    Cell = -Stride
	Down  Cell = Stride
	Left  Cell = -1
	Right Cell = 1
)

// At returns the cell at a row and a column, each within 0..MaxSide+1.
func At(row, col int) Cell { return Cell(row*Stride + col) }

// Row returns the cell's row. The top one is 1.
func (c Cell) Row() int { return int(uint32(c) / Stride) }

// Col returns the cell's column. The leftmost is 1.
func (c Cell) Col() int { return int(uint32(c) % Stride) }

// String returns "(row, column)".
func (c Cell) String() string { return fmt.Sprintf("(%d, %d)", c.Row(), c.Col()) }

// Board is a game's starting position. A cell may be listed as blocked twice.
type Board struct {
	Rows, Cols int
	Blocked    []Cell
}

// Contains reports whether c lies on the board.
func (b Board) Contains(c Cell) bool {
	return c.Row() >= 1 && c.Row() <= b.Rows && c.Col() >= 1 && c.Col() <= b.Cols
}

// Check returns an error if no game can be played on the board.
func (b Board) Check() error {
	if b.Rows < 1 || b.Rows > MaxSide || b.Cols < 1 || b.Cols > MaxSide {
		return fmt.Errorf("the board is %dx%d, but each side must be within 1..%d", b.Rows, b.Cols, MaxSide)
	}
	for _, c := range b.Blocked {
		if !b.Contains(c) {
			return fmt.Errorf("blocked cell %v is outside the %dx%d board", c, b.Rows, b.Cols)
		}
	}
	return nil
}
