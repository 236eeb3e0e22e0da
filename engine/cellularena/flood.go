package cellularena

import "math/bits"

// The methods here work in place, through pointers. A Bitboard is too large for
// the compiler to keep in registers, and in a search's inner loop the copies that
// And, Or and Without make cost several times their arithmetic.

// beside returns the neighbours within one word, given the words that hold the
// columns to its west and east. It may set gap bits.
func beside(west, word, east uint64) uint64 {
	return west | word<<1 | word>>1 | east
}

// Beside returns the cells of within that touch a cell of b.
func (b Bitboard) Beside(within Bitboard) Bitboard {
	within.KeepBeside(&b)
	return within
}

// KeepBeside drops the cells that touch no cell of another set.
func (b *Bitboard) KeepBeside(o *Bitboard) {
	b[0] &= beside(o[4]<<columnStride, o[0], o[1])
	b[1] &= beside(o[0], o[1], o[2])
	b[2] &= beside(o[1], o[2], o[3])
	b[3] &= beside(o[2], o[3], o[4])
	b[4] &= beside(o[3], o[4], o[0]>>columnStride)
}

// Spread adds the cells of open that touch the set, and reports whether it grew.
func (b *Bitboard) Spread(open *Bitboard) bool {
	b0, b1, b2, b3, b4 := b[0], b[1], b[2], b[3], b[4]
	added := b.addWord(0, open[0]&beside(b4<<columnStride, b0, b1))
	added |= b.addWord(1, open[1]&beside(b0, b1, b2))
	added |= b.addWord(2, open[2]&beside(b1, b2, b3))
	added |= b.addWord(3, open[3]&beside(b2, b3, b4))
	added |= b.addWord(4, open[4]&beside(b3, b4, b0>>columnStride))
	return added != 0
}

// Label adds the cells of o to the set, and gives a value to those that are new.
func (b *Bitboard) Label(o *Bitboard, labels *[NumCells]uint8, value uint8) {
	for i := range b {
		for word := b.addWord(i, o[i]); word != 0; word &= word - 1 {
			labels[i*wordBits+bits.TrailingZeros64(word)] = value
		}
	}
}

// AddRays adds the cells of open that a straight line from a cell of from
// reaches without leaving open.
func (b *Bitboard) AddRays(from *Bitboard, d Direction, open *Bitboard) {
	// A horizontal line passes through each word once for each column that it holds.
	const laps = (MaxWidth + boardWords - 1) / boardWords
	var tips uint64
	switch d {
	case North:
		for i := range b {
			b[i] |= slideDown(from[i]>>1&open[i], open[i])
		}
	case South:
		// Adding a bit to a run of ones flips the run from that bit upward.
		for i := range b {
			tips = from[i] << 1 & open[i]
			b[i] |= (((open[i] + tips) ^ open[i]) | tips) & open[i]
		}
	case East:
		for lap := 0; lap < laps; lap++ {
			for i := range b {
				b[i] |= tips & open[i]
				tips = tips&open[i] | from[i]
			}
			tips <<= columnStride
		}
	case West:
		for lap := 0; lap < laps; lap++ {
			for i := boardWords - 1; i >= 0; i-- {
				b[i] |= tips & open[i]
				tips = tips&open[i] | from[i]
			}
			tips >>= columnStride
		}
	}
}

// slideDown extends bits toward bit 0 through open, doubling the stride each time.
func slideDown(word, open uint64) uint64 {
	word, open = word|word>>1&open, open&(open>>1)
	word, open = word|word>>2&open, open&(open>>2)
	word, open = word|word>>4&open, open&(open>>4)
	return word | word>>8&open
}

// addWord adds bits to one word and returns those that were not there.
func (b *Bitboard) addWord(i int, word uint64) uint64 {
	word &^= b[i]
	b[i] |= word
	return word
}
