package game

import "math/rand/v2"

// A SeedRange is the first of 2²⁹ seeds. The three ranges do not overlap, so no check or match can meet
// a board that any tuning has seen. All seeds are positive and fit 31 bits, as any referee can read.
type SeedRange int64

// The ranges.
const (
	CheckSeeds  SeedRange = 1 * rangeSize
	TuningSeeds SeedRange = 2 * rangeSize
	MatchSeeds  SeedRange = 3 * rangeSize
)

const rangeSize = 1 << 29

// Seeds is a sequence that does not repeat within its range, and alternates odd and even.
type Seeds struct {
	Range  SeedRange
	offset int64
}

// From returns the range's sequence for a user's seed. Each stream gives another.
func (r SeedRange) From(seed int64, stream int) Seeds {
	random := rand.NewPCG(uint64(seed), uint64(r)+uint64(stream))
	return Seeds{r, int64(random.Uint64() % rangeSize)}
}

// At returns the seed of a number, from 0.
func (s Seeds) At(i int) int64 {
	const stride = 331_804_471 // odd, and the golden section of the range
	return int64(s.Range) + (s.offset+int64(i)*stride)%rangeSize
}
