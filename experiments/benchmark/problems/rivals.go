package problems

import (
	"fmt"
	"math"
	"math/bits"
	"math/rand/v2"
)

// choose returns the move of the highest value or, one time in ten, any. A move that is not legal
// has the value -Inf, and with none that is legal it returns -1.
func choose(rng *rand.Rand, moves int, value func(move int) float64) int {
	blunder := rng.IntN(10) == 0
	chosen, highest := -1, math.Inf(-1)
	for move := range moves {
		v, tieBreak := value(move), rng.Float64()
		if blunder && !math.IsInf(v, -1) {
			v = 0
		}
		if v += 1e-6 * tieBreak; v > highest {
			chosen, highest = move, v
		}
	}
	return chosen
}

// The ten kinds of square in Othello, by row and column from the nearest corner.
var (
	squareKinds = [4][4]int{{0, 1, 2, 3}, {1, 4, 5, 6}, {2, 5, 7, 8}, {3, 6, 8, 9}}
	usualKinds  = []float64{1, -.25, .1, .05, -.25, .01, .01, .05, .02, .01}
)

// Each kind has a weight for the opening, and one for the second half.
var reversi = versus("reversi", playReversi, append(usualKinds, usualKinds...), func() (knobs []knob) {
	careless := []float64{0.5, 0.2, 0.2, 0.2, 0, 0.1, 0.1, 0.1, 0.1, 0.1}
	for i := range 2 * len(usualKinds) {
		kind := i % len(usualKinds)
		knobs = append(knobs, knob{fmt.Sprint("square", i), linear, -1, 1, careless[kind], usualKinds[kind]})
	}
	return knobs
}())

type twoPhases struct{ early, late squares }

func (t *twoPhases) rate(p position, moves discs, gains []int64) []int64 {
	if (p.ours | p.theirs).count() < 36 {
		return t.early.rate(p, moves, gains)
	}
	return t.late.rate(p, moves, gains)
}

func playReversi(rng *rand.Rand, w [2][]float64) int {
	var players [2]twoPhases
	for seat := range players {
		for square := range 64 {
			row, column := square/8, square%8
			kind := squareKinds[min(row, 7-row)][min(column, 7-column)]
			players[seat].early[square] = fixedPoint(w[seat][kind])
			players[seat].late[square] = fixedPoint(w[seat][kind+len(usualKinds)])
		}
	}
	discs := playOthello(rng.Int64(), [2]evaluation{&players[0], &players[1]})
	return discs[0] - discs[1]
}

var kalah = versus("kalah", playKalah, []float64{1, 3, 0.2, 0.7, 0, 0, 0.3, 0, 0}, []knob{
	{"store", linear, 0, 3, 1, 1},
	{"again", linear, 0, 10, 1, 3},
	{"our_side", linear, -1, 2, 1, 0.25},
	{"exposed", linear, 0, 3, 0, 0.8},
	{"empty_pits", linear, -2, 2, 1, 0},
	{"last_pit", linear, -2, 2, 0, -0.2},
	{"ready_pits", linear, -2, 4, 0, 0.5},
	{"their_ready_pits", linear, -2, 4, 0, 0.5},
	unused("log_share"),
})

// A kalahBoard is seen by the player to move: six pits and a store, then the same for the other.
type kalahBoard [14]int8

const ourStore, theirStore = 6, 13

func (b *kalahBoard) sow(pit int) (again bool) {
	seeds := b[pit]
	for b[pit] = 0; seeds > 0; seeds-- {
		pit = (pit + 1) % theirStore
		b[pit]++
	}
	if opposite := 12 - pit; pit < ourStore && b[pit] == 1 && b[opposite] > 0 {
		b[ourStore] += b[opposite] + 1
		b[pit], b[opposite] = 0, 0
	}
	return pit == ourStore
}

func (b *kalahBoard) evaluate(w []float64) float64 {
	value, exposed := w[0]*float64(b[ourStore])+w[5]*float64(b[5]), int8(0)
	for pit := range 6 {
		ours, theirs := b[pit], b[7+pit]
		value += w[2]*float64(ours) + w[4]*flag(ours == 0)
		value += w[6]*flag(int(ours) == 6-pit) - w[7]*flag(int(theirs) == 6-pit)
		if end := pit + int(theirs); theirs > 0 && end < 6 && b[7+end] == 0 {
			exposed = max(exposed, b[5-end])
		}
	}
	return value - w[3]*float64(exposed)
}

func playKalah(rng *rand.Rand, w [2][]float64) int {
	var b kalahBoard
	for pit := range 6 {
		b[pit] = int8(3 + rng.IntN(3))
		b[7+pit] = b[pit]
	}
	for mover := 0; ; {
		pit := choose(rng, 6, func(pit int) float64 {
			if b[pit] == 0 {
				return math.Inf(-1)
			}
			next := b
			again := next.sow(pit)
			return w[mover][1]*flag(again) + next.evaluate(w[mover])
		})
		if pit < 0 {
			lead := 0
			for i := range 7 {
				lead += int(b[i] - b[7+i])
			}
			return lead * (1 - 2*mover)
		}
		if !b.sow(pit) {
			for i := range 7 {
				b[i], b[7+i] = b[7+i], b[i]
			}
			mover = 1 - mover
		}
	}
}

var four = versus("four", playFour, []float64{1, 0, 2, 0, 0.5, 0, 20, 10, 0, 0, 0, 0}, []knob{
	{"centre", linear, -2, 5, 0, 1},
	{"height", linear, -3, 3, 1, 0},
	{"threats", linear, 0, 10, 5, 3},
	{"good_row_threats", linear, -5, 10, 0, 1},
	{"our_neighbours", linear, -2, 4, 2, 0.5},
	{"their_neighbours", linear, -2, 4, 0, 0.3},
	{"blocks", linear, 0, 50, 10, 30},
	{"opens_theirs", linear, 0, 50, 2, 20},
	{"spoils_ours", linear, 0, 20, 0, 3},
	{"denied_threats", linear, -5, 10, 0, 2},
	unused("log_share"),
	unused("noise"),
})

// In four in a row, bit 7*column + row stands for a cell. Row 6 stays empty, so no line wraps round.
const (
	fourFloor = 0b0000001_0000001_0000001_0000001_0000001_0000001_0000001
	fourCells = 0b111111 * fourFloor
)

// winningCells returns the cells that would complete a line of four.
func winningCells(own uint64) (cells uint64) {
	for _, step := range [4]uint{1, 6, 7, 8} {
		below, above := own<<step&(own<<(2*step)), own>>step&(own>>(2*step))
		cells |= below&(own<<(3*step)|own>>step) | above&(own>>(3*step)|own<<step)
	}
	return cells & fourCells
}

func playFour(rng *rand.Rand, weights [2][]float64) int {
	count := func(cells uint64) float64 { return float64(bits.OnesCount64(cells)) }
	var ours, theirs uint64
	for mover := 0; ours|theirs != fourCells; mover = 1 - mover {
		w, free := weights[mover], fourCells&^(ours|theirs)
		playable := ((ours | theirs) + fourFloor) & free
		wins, losses := winningCells(ours)&free, winningCells(theirs)&free
		if wins&playable != 0 {
			return 1 - 2*mover
		}
		cellOf := func(column int) uint64 { return playable & (0b111111 << (7 * column)) }
		column := choose(rng, 7, func(column int) float64 {
			cell := cellOf(column)
			if cell == 0 {
				return math.Inf(-1)
			}
			around := cell<<1 | cell>>1 | cell<<6 | cell>>6 | cell<<7 | cell>>7 | cell<<8 | cell>>8
			threats, denied := winningCells(ours|cell)&free&^cell, winningCells(theirs|cell)&free&^losses
			return -w[0]*math.Abs(float64(column-3)) + w[1]*float64(bits.TrailingZeros64(cell)%7) +
				w[2]*count(threats) + w[3]*count(threats&(0b10101*fourFloor<<mover)) +
				w[4]*count(ours&around) + w[5]*count(theirs&around) + w[6]*count(losses&cell) -
				w[7]*count(losses&(cell<<1)) - w[8]*count(wins&(cell<<1)) + w[9]*count(denied)
		})
		ours, theirs = theirs, ours|cellOf(column)
	}
	return 0
}

var auction = versus("auction", playAuction, []float64{1, 1, 0, 0, 0, 0.1}, []knob{
	{"share", linear, 0, 3, 0.6, 1.1},
	{"power", linear, 0, 3, 2, 1},
	{"their_money", linear, -1, 1, -0.3, 0.2},
	{"when_behind", linear, -1, 1, 0, 0.1},
	{"when_late", linear, -1, 1, 0.5, 0},
	{"jitter", linear, 0, 1, 0.5, 0.1},
})

// playAuction has two players bid in secret for one prize after another. The winner pays its bid.
func playAuction(rng *rand.Rand, weights [2][]float64) int {
	const rounds, meanPrize = 12, 5.5
	money, points := [2]float64{100, 100}, [2]int{}
	for round := range rounds {
		prize, left := 1+rng.IntN(10), float64(rounds-round)
		var bids [2]float64
		for seat, w := range weights {
			purse := (1-w[2])*money[seat] + w[2]*money[1-seat]
			mood := w[3]*float64(points[1-seat]-points[seat])/10 + w[4]*float64(round)/rounds + w[5]*(2*rng.Float64()-1)
			bid := w[0] * math.Pow(float64(prize)/meanPrize, w[1]) * 2 * purse / (left + 1) * (1 + mood)
			bids[seat] = min(max(bid, 0), money[seat])
		}
		winner := int(flag(bids[1] > bids[0]))
		money[winner] -= bids[winner]
		points[winner] += prize
	}
	return points[0] - points[1]
}
