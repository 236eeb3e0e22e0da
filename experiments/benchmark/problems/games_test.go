package problems

import (
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/floats"
)

func plainFlips(p position, move int) (flips discs) {
	for _, step := range directions {
		var run discs
		for row, column := move/8+step[0], move%8+step[1]; onBoard(row, column); row, column = row+step[0], column+step[1] {
			square := discs(1) << (8*row + column)
			if p.ours&square != 0 {
				flips |= run
			}
			if p.theirs&square == 0 {
				break
			}
			run |= square
		}
	}
	return flips
}

// plainPairs looks at every two squares that touch, from both ends.
func plainPairs(weights []float64, p position) (value int64) {
	holds := func(square int) int { return int(p.ours>>square&1*ours + p.theirs>>square&1*theirs) }
	for square := range 64 {
		for _, l := range links[square] {
			if l.view != offBoard && l.view%3 != byColumns {
				entry := fixedPoint(weights[9*int(l.view/3)+3*holds(square)+holds(int(l.neighbour))])
				value += entry * map[uint8]int64{byRows: 2, bothWays: 1}[l.view%3]
			}
		}
	}
	return value
}

func TestOthelloAgainstAPlainVersion(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	weights := make([]float64, pairWeights)
	for i := range weights {
		weights[i] = rng.NormFloat64()
	}
	e := newPairs(weights)
	for range 100 {
		taken, side := discs(rng.Uint64()|rng.Uint64()), discs(rng.Uint64())
		p := position{taken & side, taken &^ side}
		for move := range 64 {
			square, flips := discs(1)<<move, plainFlips(p, move)
			if legal := taken&square == 0 && flips != 0; legal != (p.moves()&square != 0) || legal && flips != p.flips(move) {
				t.Fatalf("move %d in %x", move, p)
			} else if !legal {
				continue
			}
			want := plainPairs(weights, position{p.ours | flips | square, p.theirs &^ flips}) - plainPairs(weights, p)
			if got := e.rate(p, square, nil)[0]; got != want {
				t.Fatalf("move %d in %x gains %d, want %d", move, p, got, want)
			}
		}
	}
}

func TestTheStandardSquaresBeatRandomPlay(t *testing.T) {
	if strength := floats.Sum(Long()[1].Test(make([]float64, 64), 0, 2000)) / 2000; strength > 25 {
		t.Errorf("random play scores %.1f%%", strength)
	}
}

func plainFeatures(s stack) []float64 {
	filled := func(x, y int) bool { return x < 0 || x >= tetrisWidth || y < 0 || s.column(x)>>y&1 != 0 }
	var across, upward, holes, wells, buried float64
	holed := map[int]bool{}
	for x := range tetrisWidth + 1 {
		depth, overGap := 0.0, false
		for y := range tetrisHeight + 1 {
			if y < tetrisHeight && filled(x, y) != filled(x-1, y) {
				across++
			}
			if x == tetrisWidth {
				continue
			}
			if filled(x, y) != filled(x, y-1) {
				upward++
			}
			if !filled(x, y) && s.column(x)>>y != 0 {
				holes, holed[y], overGap = holes+1, true, true
			} else if filled(x, y) && overGap {
				buried++
			}
			if depth++; filled(x, y) || !filled(x-1, y) || !filled(x+1, y) {
				depth = 0
			}
			wells += depth
		}
	}
	return []float64{across, upward, holes, wells, buried, float64(len(holed))}
}

func TestTetrisAgainstAPlainVersion(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	w := []float64{1, 1e2, 1e4, 1e6, 1e9, 1e12}
	for range 1000 {
		var before, want stack
		kept := 0
		for y := range rng.IntN(tetrisHeight + 1) {
			row := []int{1<<tetrisWidth - 1, rng.IntN(1 << tetrisWidth)}[min(rng.IntN(4), 1)]
			for x := range tetrisWidth {
				before[x/5] |= uint64(row>>x&1) << (x%5*8 + y)
				if row != 1<<tetrisWidth-1 {
					want[x/5] |= uint64(row>>x&1) << (x%5*8 + kept)
				}
			}
			if row != 1<<tetrisWidth-1 {
				kept++
			}
		}
		left, right, _, _ := drop(before[0], before[1], 0, 0)
		if (stack{left, right}) != want || rateStack(left, right, w) != floats.Dot(w, plainFeatures(want)) {
			t.Fatalf("%x became %x and rates %.0f; want %x and %v", before, stack{left, right}, rateStack(left, right, w), want, plainFeatures(want))
		}
	}
}

func TestSliding(t *testing.T) {
	// By rows from the top, each from the left: 2 2 4 4, and below the last of them a 4.
	const before = grid(0x2000_2211)
	for move, want := range []grid{0x0002_0032, 0x2000_3200, 0x3211, 0x3211 << 48} {
		if got, points := before.slide(move); got != want || points != []int{12, 12, 8, 8}[move] {
			t.Errorf("move %d gives %x and %d points, want %x", move, got, points, want)
		}
	}
}

func TestAGoodStartBeatsACarelessOne(t *testing.T) {
	for _, p := range Small() {
		if err := p.Plan.Weights.Check(p.Good); err != nil {
			t.Errorf("%s: %v", p.Name, err)
		}
		good, careless := floats.Sum(p.Test(p.Good, 0, 300)), floats.Sum(p.Test(p.Plan.Weights.Initial(), 0, 300))
		if p.Plan.Game.Gain(good, careless) <= 0 || good != floats.Sum(p.Test(p.Good, 0, 300)) {
			t.Errorf("%s: the good start scores %v, and the careless one %v", p.Name, good, careless)
		}
	}
}
