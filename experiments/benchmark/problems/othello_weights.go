package problems

func fixedPoint(weight float64) int64 { return int64(weight * (1 << 30)) }

// squares has a weight for each square, which counts for our disc and against theirs.
type squares [64]int64

func newSquares(weights []float64) evaluation {
	var s squares
	for square, weight := range weights {
		s[square] = fixedPoint(weight)
	}
	return &s
}

func (s *squares) rate(p position, moves discs, gains []int64) []int64 {
	for ; moves != 0; moves &= moves - 1 {
		gain := s[moves.first()]
		for flips := p.flips(moves.first()); flips != 0; flips &= flips - 1 {
			gain += 2 * s[flips.first()]
		}
		gains = append(gains, gain)
	}
	return gains
}

// standardSquares returns the table that the literature on Othello uses as its yardstick.
func standardSquares() []float64 {
	quadrant := [4][4]float64{{1, -.25, .1, .05}, {-.25, -.25, .01, .01}, {.1, .01, .05, .02}, {.05, .01, .02, .01}}
	weights := make([]float64, 64)
	for square := range weights {
		row, column := square/8, square%8
		weights[square] = quadrant[min(row, 7-row)][min(column, 7-column)]
	}
	return weights
}

// What a square holds.
const (
	empty = iota
	ours
	theirs
)

// Any two squares that touch look up a table by what each holds. Pairs that a symmetry of the
// board maps onto each other share a table.
const (
	pairTables  = 32
	pairWeights = pairTables * 3 * 3
)

// A link leads from a square to a neighbour. Its view is the table's number times 3, plus how
// the pair reads it: by rows, by columns or, if the pair is its own mirror image, half of each.
// A link that leaves the board has a view of zeros.
type link struct{ neighbour, view uint8 }

const (
	byRows = iota
	byColumns
	bothWays
	offBoard = 3 * pairTables
)

var links = func() (links [64][8]link) {
	tables := map[int]int{}
	for square := range links {
		for d, step := range directions {
			links[square][d].view = offBoard
			if !onBoard(square/8+step[0], square%8+step[1]) {
				continue
			}
			neighbour := square + 8*step[0] + step[1]
			forth, back := leastImage(square, neighbour), leastImage(neighbour, square)
			if _, known := tables[min(forth, back)]; !known {
				tables[min(forth, back)] = len(tables)
			}
			way := bothWays
			if forth < back {
				way = byRows
			} else if forth > back {
				way = byColumns
			}
			links[square][d] = link{uint8(neighbour), uint8(3*tables[min(forth, back)] + way)}
		}
	}
	return links
}()

// leastImage numbers an ordered pair of squares, alike for its eight symmetric images.
func leastImage(a, b int) int {
	least := 64 * 64
	for range 2 {
		for _, mirror := range []int{0, 7, 56, 63} {
			least = min(least, 64*(a^mirror)+(b^mirror))
		}
		a, b = a%8*8+a/8, b%8*8+b/8
	}
	return least
}

// pairs holds, by view and by what the neighbour holds, the gain of making a square ours.
type pairs struct{ placing, flipping [128][4]int64 }

func newPairs(weights []float64) evaluation {
	var e pairs
	for table := range pairTables {
		at := func(row, column int) int64 { return fixedPoint(weights[9*table+3*row+column]) }
		for other := range 3 {
			for _, change := range [2]struct {
				gains *[128][4]int64
				from  int
			}{{&e.placing, empty}, {&e.flipping, theirs}} {
				rows, columns := at(ours, other)-at(change.from, other), at(other, ours)-at(other, change.from)
				views := change.gains[3*table:]
				views[byRows][other], views[byColumns][other], views[bothWays][other] = 2*rows, 2*columns, rows+columns
			}
		}
	}
	return &e
}

func (e *pairs) rate(p position, moves discs, gains []int64) []int64 {
	var before [64]uint8
	for square := range before {
		before[square] = uint8(p.ours>>square&1*ours + p.theirs>>square&1*theirs)
	}
	for ; moves != 0; moves &= moves - 1 {
		board := before
		gain := take(&board, moves.first(), &e.placing)
		for flips := p.flips(moves.first()); flips != 0; flips &= flips - 1 {
			gain += take(&board, flips.first(), &e.flipping)
		}
		gains = append(gains, gain)
	}
	return gains
}

// take makes a square ours, and returns the gain.
func take(board *[64]uint8, square int, gains *[128][4]int64) (gain int64) {
	for _, l := range &links[square] {
		gain += gains[l.view&127][board[l.neighbour&63]&3]
	}
	board[square] = ours
	return gain
}
