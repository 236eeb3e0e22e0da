package problems

import (
	"math"
	"math/bits"
	"math/rand/v2"
	"sync"
)

const slideFeatures = 7

// A grid is a board of 2048: sixteen bits a row, and four for each tile's power of two.
type grid uint64

// A line is what is known in advance of one row.
type line struct {
	slid   uint16 // after a move to the left
	points int32
	// Empty cells, equal neighbours, the lesser of its rises and falls, its rises, the steps
	// between neighbouring tiles, and how far its ends top its middle.
	features [slideFeatures - 1]int8
}

var lines = sync.OnceValue(func() *[1 << 16]line {
	var all [1 << 16]line
	for row := range all {
		all[row] = newLine([4]int{row & 15, row >> 4 & 15, row >> 8 & 15, row >> 12})
	}
	return &all
})

func newLine(tiles [4]int) (l line) {
	var empty, equal, rises, falls, steps, placed, waiting int
	for i, tile := range tiles {
		switch {
		case tile == 0:
			empty++
		case tile == waiting && tile < 15:
			l.slid, l.points, waiting = l.slid+1<<(4*placed-4), l.points+2<<tile, 0
		default:
			l.slid, placed, waiting = l.slid|uint16(tile)<<(4*placed), placed+1, tile
		}
		if i == 0 {
			continue
		}
		step := tile - tiles[i-1]
		rises, falls = rises+max(step, 0), falls+max(-step, 0)
		if tile > 0 && tiles[i-1] > 0 {
			if steps += max(step, -step); step == 0 {
				equal++
			}
		}
	}
	for i, x := range []int{empty, equal, min(rises, falls), rises, steps, max(tiles[0], tiles[3]) - max(tiles[1], tiles[2])} {
		l.features[i] = int8(x)
	}
	return l
}

func (g grid) transposed() grid {
	g = g&0xF0F00F0FF0F00F0F | g&0x0000F0F00000F0F0<<12 | g&0x0F0F00000F0F0000>>12
	return g&0xFF00FF0000FF00FF | g&0x00FF00FF00000000>>24 | g&0x00000000FF00FF00<<24
}

func (g grid) mirrored() grid {
	g = g&0x0f0f0f0f0f0f0f0f<<4 | g>>4&0x0f0f0f0f0f0f0f0f
	return g&0x00ff00ff00ff00ff<<8 | g>>8&0x00ff00ff00ff00ff
}

// slide makes a move: 0 is left, 1 right, 2 up and 3 down.
func (g grid) slide(move int) (after grid, points int) {
	switch {
	case move >= 2:
		after, points = g.transposed().slide(move - 2)
		return after.transposed(), points
	case move == 1:
		after, points = g.mirrored().slide(0)
		return after.mirrored(), points
	}
	for all, shift := lines(), 0; shift < 64; shift += 16 {
		l := &all[uint16(g>>shift)]
		after, points = after|grid(l.slid)<<shift, points+int(l.points)
	}
	return after, points
}

// withTile adds a 2, or one time in ten a 4, to an empty cell.
func (g grid) withTile(rng *rand.Rand) grid {
	empty := ^(g | g>>1 | g>>2 | g>>3) & 0x1111111111111111
	for range rng.IntN(bits.OnesCount64(uint64(empty))) {
		empty &= empty - 1
	}
	if rng.IntN(10) == 0 {
		return g | 2*(empty&-empty)
	}
	return g | empty&-empty
}

// play2048 makes the move whose rows and columns rate highest, and returns the points.
func play2048(seed int64, w []float64) (total int) {
	rng, all := rand.New(rand.NewPCG(uint64(seed), 0)), lines()
	for now := grid(0).withTile(rng); ; {
		now = now.withTile(rng)
		next, nextPoints, highest := now, 0, math.Inf(-1)
		for move := range 4 {
			after, points := now.slide(move)
			if after == now {
				continue
			}
			value := w[slideFeatures-1] * float64(bits.Len(uint(points)))
			for columns, shift := after.transposed(), 0; shift < 64; shift += 16 {
				for i, feature := range &all[uint16(after>>shift)].features {
					value += w[i] * float64(feature+all[uint16(columns>>shift)].features[i])
				}
			}
			if value > highest {
				next, nextPoints, highest = after, points, value
			}
		}
		if next == now {
			return total
		}
		now, total = next, total+nextPoints
	}
}
