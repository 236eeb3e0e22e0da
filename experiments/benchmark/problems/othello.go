package problems

import (
	"math/bits"
	"math/rand/v2"
)

// A discs is a set of Othello squares. Bit 8*row + column stands for a square.
type discs uint64

func (d discs) count() int { return bits.OnesCount64(uint64(d)) }

func (d discs) first() int { return bits.TrailingZeros64(uint64(d)) & 63 }

// A position is seen by the player to move.
type position struct{ ours, theirs discs }

var opening = position{ours: 1<<28 | 1<<35, theirs: 1<<27 | 1<<36}

// directions are steps in row and column. The first four lead to higher squares.
var directions = [8][2]int{{0, 1}, {1, -1}, {1, 0}, {1, 1}, {0, -1}, {-1, 1}, {-1, 0}, {-1, -1}}

func onBoard(row, column int) bool { return row >= 0 && row < 8 && column >= 0 && column < 8 }

// rays holds the squares that lie in each direction from each square.
var rays = func() (rays [64][8]discs) {
	for square := range rays {
		for d, step := range directions {
			for row, column := square/8+step[0], square%8+step[1]; onBoard(row, column); row, column = row+step[0], column+step[1] {
				rays[square][d] |= 1 << (8*row + column)
			}
		}
	}
	return rays
}()

func (p position) moves() discs {
	inner := p.theirs & 0x7e7e7e7e7e7e7e7e // a run through the outer columns would wrap round
	ends := runEnds(p.ours, inner, 1) | runEnds(p.ours, inner, 7) | runEnds(p.ours, p.theirs, 8) | runEnds(p.ours, inner, 9)
	return ends &^ (p.ours | p.theirs)
}

// runEnds returns the squares just past each run of discs that starts beside from, along one axis.
func runEnds(from, run discs, step uint) discs {
	step &= 63
	up, down := run&(from<<step), run&(from>>step)
	for range 5 {
		up |= run & (up << step)
		down |= run & (down >> step)
	}
	return up<<step | down>>step
}

// flips returns the discs that a move turns: along each ray, those before the first square
// that is not theirs, if that square is ours.
func (p position) flips(move int) (flips discs) {
	for d := range 4 {
		up, down := rays[move][d], rays[move][d+4]
		stops := up &^ p.theirs
		end := stops & -stops & p.ours
		flips |= up & (end - 1) & discs(int64(-end|end)>>63)
		end = discs(1<<63) >> bits.LeadingZeros64(uint64(down&^p.theirs)) & p.ours
		flips |= down & (-end << 1)
	}
	return flips
}

// An evaluation rates the legal moves of a position by how much each changes its value.
// Values are whole numbers, so that equal positions tie exactly.
type evaluation interface {
	rate(p position, moves discs, gains []int64) []int64
}

// playOthello returns each seat's discs. Seat 0 moves first.
func playOthello(seed int64, seats [2]evaluation) (scores [2]int) {
	const randomOneIn = 10
	rng := rand.New(rand.NewPCG(uint64(seed), 0))
	p, mover := opening, 0
	gains := make([]int64, 0, 32)
	for passes := 0; passes < 2; mover = 1 - mover {
		passes++
		if moves := p.moves(); moves != 0 {
			// Every turn draws alike, so that games on one seed have the same random turns.
			chance, pick := rng.IntN(randomOneIn), rng.Float64()
			if chance > 0 {
				moves = best(moves, seats[mover].rate(p, moves, gains))
			}
			for range int(pick * float64(moves.count())) {
				moves &= moves - 1
			}
			flips := p.flips(moves.first())
			p, passes = position{p.ours | flips | moves&-moves, p.theirs &^ flips}, 0
		}
		p = position{p.theirs, p.ours}
	}
	scores[mover], scores[1-mover] = p.ours.count(), p.theirs.count()
	return scores
}

// best returns the moves that share the highest gain.
func best(moves discs, gains []int64) (tied discs) {
	highest := gains[0]
	for _, gain := range gains {
		highest = max(highest, gain)
	}
	for _, gain := range gains {
		if gain == highest {
			tied |= moves & -moves
		}
		moves &= moves - 1
	}
	return tied
}
