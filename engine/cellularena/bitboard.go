package cellularena

import "math/bits"

// The largest board of the contest.
const (
	MaxWidth  = 24
	MaxHeight = 12
)

const (
	boardWords   = 5
	wordBits     = 64
	columnStride = MaxHeight + 1

	// NumCells is the length of an array indexed by Cell.
	NumCells = boardWords * wordBits
)

// Cell is a place on the board: the number of its bit in a Bitboard.
type Cell uint16

// NoCell lies beyond every edge. It is a gap bit, so no set of real cells has it.
const NoCell Cell = MaxHeight

// CellAt returns the cell in column x and row y, which must be below MaxWidth and MaxHeight.
func CellAt(x, y int) Cell {
	return Cell(x%boardWords*wordBits + x/boardWords*columnStride + y)
}

// XY returns the cell's column and row.
func (c Cell) XY() (x, y int) {
	word, bit := int(c)/wordBits, int(c)%wordBits
	return bit/columnStride*boardWords + word, bit % columnStride
}

// Step returns the neighbour in a direction, or NoCell beyond the largest board.
func (c Cell) Step(d Direction) Cell {
	return neighbourTable[c][d]
}

// Neighbours returns the four steps from the cell, indexed by Direction.
func (c Cell) Neighbours() [4]Cell {
	return neighbourTable[c]
}

var neighbourTable = makeNeighbourTable()

func makeNeighbourTable() (table [NumCells][4]Cell) {
	offsets := [4][2]int{North: {0, -1}, East: {1, 0}, South: {0, 1}, West: {-1, 0}}
	for c := range table {
		x, y := Cell(c).XY()
		for d, offset := range offsets {
			table[c][d] = NoCell
			toX, toY := x+offset[0], y+offset[1]
			if y < MaxHeight && toX >= 0 && toX < MaxWidth && toY >= 0 && toY < MaxHeight {
				table[c][d] = CellAt(toX, toY)
			}
		}
	}
	return table
}

// Bitboard is a set of cells. Columns are dealt out to five words like cards,
// twelve bits each, with a gap bit (.) between two columns:
//
//	bits     0-11    13-24    26-37    39-50    52-63
//	word 0   x=0  .  x=5   .  x=10  .  x=15  .  x=20
//	word 1   x=1  .  x=6   .  x=11  .  x=16  .  x=21
//	word 2   x=2  .  x=7   .  x=12  .  x=17  .  x=22
//	word 3   x=3  .  x=8   .  x=13  .  x=18  .  x=23
//	word 4   x=4  .  x=9   .  x=14  .  x=19
//
// A step north or south is a shift by one, and a step east or west is the same
// bit of the next word. Nothing carries from word to word, so a flood takes 12
// shifts a step where a row-by-row layout takes 36.
type Bitboard [boardWords]uint64

// Has reports whether the set holds the cell.
func (b *Bitboard) Has(c Cell) bool {
	return b[c/wordBits]&(1<<(c%wordBits)) != 0
}

// Add puts the cell into the set.
func (b *Bitboard) Add(c Cell) {
	b[c/wordBits] |= 1 << (c % wordBits)
}

// Remove takes the cell out of the set.
func (b *Bitboard) Remove(c Cell) {
	b[c/wordBits] &^= 1 << (c % wordBits)
}

// Pop removes and returns the lowest cell, or NoCell if the set is empty.
func (b *Bitboard) Pop() Cell {
	for i := range b {
		if word := b[i]; word != 0 {
			b[i] = word & (word - 1)
			return Cell(i*wordBits + bits.TrailingZeros64(word))
		}
	}
	return NoCell
}

// Empty reports whether the set has no cell.
func (b *Bitboard) Empty() bool {
	return b[0]|b[1]|b[2]|b[3]|b[4] == 0
}

// Count returns the number of cells in the set.
func (b *Bitboard) Count() int {
	return bits.OnesCount64(b[0]) + bits.OnesCount64(b[1]) + bits.OnesCount64(b[2]) +
		bits.OnesCount64(b[3]) + bits.OnesCount64(b[4])
}

// And returns the cells that are in both sets.
func (b Bitboard) And(o Bitboard) Bitboard {
	return Bitboard{b[0] & o[0], b[1] & o[1], b[2] & o[2], b[3] & o[3], b[4] & o[4]}
}

// Or returns the cells that are in either set.
func (b Bitboard) Or(o Bitboard) Bitboard {
	return Bitboard{b[0] | o[0], b[1] | o[1], b[2] | o[2], b[3] | o[3], b[4] | o[4]}
}

// Without returns the cells of b that are not in o.
func (b Bitboard) Without(o Bitboard) Bitboard {
	return Bitboard{b[0] &^ o[0], b[1] &^ o[1], b[2] &^ o[2], b[3] &^ o[3], b[4] &^ o[4]}
}

// Meets reports whether the sets have a cell in common.
func (b *Bitboard) Meets(o *Bitboard) bool {
	return b[0]&o[0]|b[1]&o[1]|b[2]&o[2]|b[3]&o[3]|b[4]&o[4] != 0
}

// CountIn returns the number of cells that the sets have in common.
func (b *Bitboard) CountIn(o *Bitboard) int {
	return bits.OnesCount64(b[0]&o[0]) + bits.OnesCount64(b[1]&o[1]) + bits.OnesCount64(b[2]&o[2]) +
		bits.OnesCount64(b[3]&o[3]) + bits.OnesCount64(b[4]&o[4])
}

// SetAnd is b = x.And(y) without the copies.
func (b *Bitboard) SetAnd(x, y *Bitboard) {
	b[0], b[1], b[2], b[3], b[4] = x[0]&y[0], x[1]&y[1], x[2]&y[2], x[3]&y[3], x[4]&y[4]
}

// SetOr is b = x.Or(y) without the copies.
func (b *Bitboard) SetOr(x, y *Bitboard) {
	b[0], b[1], b[2], b[3], b[4] = x[0]|y[0], x[1]|y[1], x[2]|y[2], x[3]|y[3], x[4]|y[4]
}

// SetWithout is b = x.Without(y) without the copies.
func (b *Bitboard) SetWithout(x, y *Bitboard) {
	b[0], b[1], b[2], b[3], b[4] = x[0]&^y[0], x[1]&^y[1], x[2]&^y[2], x[3]&^y[3], x[4]&^y[4]
}

// RemoveBoth takes the cells of x and of y out of the set, in one pass.
func (b *Bitboard) RemoveBoth(x, y *Bitboard) {
	b[0] &^= x[0] | y[0]
	b[1] &^= x[1] | y[1]
	b[2] &^= x[2] | y[2]
	b[3] &^= x[3] | y[3]
	b[4] &^= x[4] | y[4]
}
