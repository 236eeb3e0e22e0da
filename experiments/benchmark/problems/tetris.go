package problems

import (
	"math"
	"math/bits"
	"math/rand/v2"
	"strings"
)

const (
	tetrisWidth    = 10
	tetrisHeight   = 7
	tetrisFeatures = 8
)

// A stack is the filled cells. Each half has five columns, a byte for each, whose lowest bit
// is on the floor. A byte's top bit stays clear.
type stack [2]uint64

const (
	floor    = 0x0101010101 // times a column, it repeats that column over a half
	wall     = 1<<tetrisHeight - 1
	allCells = wall * floor
)

func (s stack) column(x int) uint8 { return uint8(s[x/5] >> (x % 5 * 8)) }

// A placing is a rotation of a piece, over some columns.
type placing struct {
	cells   stack // at floor level
	x       int
	bottoms []int // the lowest cell in each column from x on
	height  int
}

// pieces holds each piece's placings. Its rotations are drawn by rows, from the floor up.
var pieces = func() (pieces [][]placing) {
	for _, drawings := range []string{
		"#### #/#/#/#", "##/##", "##./.## .#/##/#.", ".##/##. #./##/.#", "###/.#. .#./### #./##/#. .#/##/.#",
		"###/#.. ..#/### ##/.#/.# #./#./##", "###/..# #../### ##/#./#. .#/.#/##",
	} {
		var placings []placing
		for drawing := range strings.FieldsSeq(drawings) {
			rows := strings.Split(drawing, "/")
			for x := range tetrisWidth - len(rows[0]) + 1 {
				placings = append(placings, newPlacing(rows, x))
			}
		}
		pieces = append(pieces, placings)
	}
	return pieces
}()

func newPlacing(rows []string, x int) placing {
	p := placing{x: x, height: len(rows)}
	for i := range rows[0] {
		for y, row := range rows {
			if row[i] == '#' {
				p.cells[(x+i)/5] |= 1 << ((x+i)%5*8 + y)
			}
		}
		p.bottoms = append(p.bottoms, bits.TrailingZeros8(p.cells.column(x+i)))
	}
	return p
}

// playTetris returns the lines cleared until a piece fits nowhere.
func playTetris(seed int64, w []float64) (lines int) {
	rng := rand.New(rand.NewPCG(uint64(seed), 0))
	for now := (stack{}); ; {
		var heights [tetrisWidth]int
		for x := range heights {
			heights[x] = bits.Len8(now.column(x))
		}
		next, nextLines, highest := now, 0, math.Inf(-1)
		placings := pieces[rng.IntN(len(pieces))]
		for i := range placings {
			p, y := &placings[i], 0
			for k, bottom := range p.bottoms {
				y = max(y, heights[p.x+k]-bottom)
			}
			if y+p.height > tetrisHeight {
				continue
			}
			left, right, cleared, eroded := drop(now[0], now[1], p.cells[0]<<(y&7), p.cells[1]<<(y&7))
			value := w[0]*(float64(y)+float64(p.height-1)/2) + w[1]*float64(eroded) + rateStack(left, right, w[2:])
			if value > highest {
				next, nextLines, highest = stack{left, right}, cleared, value
			}
		}
		if math.IsInf(highest, -1) {
			return lines
		}
		now, lines = next, lines+nextLines
	}
}

func count(left, right uint64) int { return bits.OnesCount64(left) + bits.OnesCount64(right) }

// drop adds a piece to the halves of a stack and clears the full rows. It also returns their
// number, and that times the piece's cells in them.
func drop(left, right, pieceLeft, pieceRight uint64) (_, _ uint64, lines, eroded int) {
	left, right = left|pieceLeft, right|pieceRight
	full := left & right
	full &= full >> 8 & (full >> 16) & (full >> 24) & (full >> 32)
	if full == 0 {
		return left, right, 0, 0
	}
	lines = bits.OnesCount64(full)
	eroded = lines * count(pieceLeft&(full*floor), pieceRight&(full*floor))
	for ; full != 0; full = full & (full - 1) >> 1 {
		below := (full&-full - 1) * floor
		left, right = left&below|left>>1&allCells&^below, right&below|right>>1&allCells&^below
	}
	return left, right, lines, eroded
}

// rateStack weighs the row transitions, column transitions, holes, well depths, filled cells
// above holes, and rows with holes. The walls and the floor count as filled, and the sky as empty.
func rateStack(left, right uint64, w []float64) float64 {
	westLeft, westRight := left<<8&allCells|wall, right<<8&allCells|left>>32
	eastLeft, eastRight := left>>8|right&wall<<32, right>>8|wall<<32
	across := count(left^westLeft, right^westRight) + bits.OnesCount64(right>>32^wall)
	upward := count(left^(left<<1|floor), right^(right<<1|floor))

	wells := 0
	for l, r := westLeft&eastLeft&^left, westRight&eastRight&^right; l|r != 0; l, r = l&(l>>1), r&(r>>1) {
		wells += count(l, r)
	}
	// Adding 1 to a column changes its cells up to the lowest empty one, so the rest are over a hole.
	buried := count(left&(left+floor), right&(right+floor))
	holesLeft, holesRight := holes(left), holes(right)
	rows := holesLeft | holesRight
	rows |= rows >> 32
	rows |= rows >> 16
	rows |= rows >> 8
	return w[0]*float64(across) + w[1]*float64(upward) + w[2]*float64(count(holesLeft, holesRight)) +
		w[3]*float64(wells) + w[4]*float64(buried) + w[5]*float64(bits.OnesCount8(uint8(rows)))
}

// holes returns the empty cells of a half that have a filled cell somewhere above.
func holes(half uint64) uint64 {
	under := half | half>>1&(0x7f*floor)
	under |= under >> 2 & (0x3f * floor)
	under |= under >> 4 & (0x0f * floor)
	return under &^ half
}
