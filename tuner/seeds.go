package tuner

import "math/rand/v2"

// Games get their seeds from three ranges that do not overlap, so no check or match can meet a
// board that any tuning has seen. All are positive and fit 31 bits, as any referee can read.
const (
	tuningSeeds = 2 << 29
	checkSeeds  = 1 << 29
	matchSeeds  = 3 << 29
	rangeSize   = 1 << 29
)

// seeds is a sequence that does not repeat within its range, and alternates odd and even.
type seeds struct{ base, offset int64 }

func newSeeds(base, seed int64, variant int) seeds {
	return seeds{base, int64(rand.NewPCG(uint64(seed), uint64(base)+uint64(variant)).Uint64() % rangeSize)}
}

func (s seeds) at(i int) int64 {
	const stride = 331_804_471 // odd, and the golden section of the range
	return s.base + (s.offset+int64(i)*stride)%rangeSize
}
