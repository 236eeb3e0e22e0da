package game

import (
	"math"
	"testing"
)

func TestSeedRangesAreApartAndFit31Bits(t *testing.T) {
	seen := map[int64]bool{}
	for _, base := range []SeedRange{TuningSeeds, CheckSeeds, MatchSeeds} {
		sequence := base.From(math.MinInt64, 0)
		for i := range 10_000 {
			seed := sequence.At(i)
			if seen[seed] || SeedRange(seed-seed%rangeSize) != base || seed > math.MaxInt32 || seed%2 == sequence.At(i+1)%2 {
				t.Fatalf("seed %d of range %d is %d", i, base, seed)
			}
			seen[seed] = true
		}
	}
}
