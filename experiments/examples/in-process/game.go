package main

import (
	"math"
	"math/rand/v2"
)

// A board holds each tile's power of two, row by row, and 0 for an empty cell.
type board [16]int

// play returns how many moves a greedy bot survives.
func play(seed int64, w []float64) (moves float64) {
	rng := rand.New(rand.NewPCG(uint64(seed), 0))
	for b := (board{}).spawn(rng); ; moves++ {
		b = b.spawn(rng)
		best, bestValue := b, math.Inf(-1)
		for _, way := range [4][3]int{{0, 4, 1}, {3, 4, -1}, {0, 1, 4}, {12, 1, -4}} {
			if next := b.slide(way[0], way[1], way[2]); next != b && next.value(w) > bestValue {
				best, bestValue = next, next.value(w)
			}
		}
		if best == b {
			return moves
		}
		b = best
	}
}

func (b board) spawn(rng *rand.Rand) board {
	for {
		if cell := rng.IntN(len(b)); b[cell] == 0 {
			b[cell] = 1 + rng.IntN(10)/9
			return b
		}
	}
}

// slide moves the tiles towards the cell first. Lines are so far apart, and so are the cells along one.
func (b board) slide(first, apart, along int) (next board) {
	for line := range 4 {
		to, mergeable := first+line*apart, 0
		for i := range 4 {
			switch tile := b[first+line*apart+i*along]; tile {
			case 0:
			case mergeable:
				next[to-along], mergeable = tile+1, 0
			default:
				next[to], to, mergeable = tile, to+along, tile
			}
		}
	}
	return next
}

func (b board) value(w []float64) (value float64) {
	for cell, tile := range b {
		if tile == 0 {
			value += w[0]
		}
		for _, step := range [2]int{1, 4} {
			if other := cell + step; other < len(b) && (step == 4 || other%4 > 0) {
				rise := float64(tile - b[other])
				value += w[1]*math.Abs(rise) + w[2]*rise
			}
		}
	}
	return value
}
