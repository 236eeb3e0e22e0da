package cluster

import (
	"slices"
	"testing"

	"bottune/tuner"
	"bottune/weights"
)

func TestAChunkOfTheLargestJobsFitsAMessage(t *testing.T) {
	for _, seats := range []int{1, 2, 8} {
		largest := tuner.Job{Seats: slices.Repeat([]tuner.Bot{{Weights: make([]float64, weights.Limit)}}, seats)}
		jobs := slices.Repeat([]job{pack(largest)}, min(maxChunk, jobsThatFit(largest)))
		if size := len(encode(chunk{Jobs: jobs})); len(jobs) == 0 || size > 1_000_000 {
			t.Errorf("%d jobs of %d seats take %d bytes", len(jobs), seats, size)
		}
	}
}
