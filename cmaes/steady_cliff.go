package cmaes

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
)

const (
	// A score has fallen if it is fallDepth times as far below its group's median as the best is above.
	fallDepth = 2.0
	// Until the probes show otherwise, falls are put down to the mean, as if by fallPrior of a fall.
	fallPrior      = 0.25
	fallForgetting = 2.5
)

// fallModel tells a cliff from a rare ruin. Both make a few scores fall far below the rest. But
// only wide samples go over a cliff, and their falls would hold the mean far back from its edge.
// A ruin strikes the probes near the mean as well, and must count in full.
type fallModel struct {
	FallGroups float64 `json:"fall_groups"`
	// Running means over the samples of a fall's depth, which is 0 for most, and of its square.
	Depth        float64 `json:"fall_depth"`
	SquaredDepth float64 `json:"squared_fall_depth"`
	// Fading totals of the near probes, and of the depths of their falls.
	NearProbes float64 `json:"near_probes"`
	NearDepth  float64 `json:"near_fall_depth"`
}

// cushion returns the scores of a batch, with each fall cut to the share that the mean would suffer too.
func (f *fallModel) cushion(b pairBatch, scores []float64) []float64 {
	scores = bounded(scores)
	depths := make([]float64, len(scores))
	at := 0
	for group := range b.groups {
		end := at + groupSamples
		sorted := slices.Sorted(slices.Values(scores[at:end]))
		median, best := sorted[groupPairs], sorted[groupSamples-1]
		next := end
		if group < b.probed {
			end, next = end+nearProbes, end+groupProbes
		}
		for i := at; i < end; i++ {
			depths[i] = max(median-fallDepth*(best-median)-scores[i], 0)
		}
		f.addGroup(depths[at:at+groupSamples], depths[at+groupSamples:end])
		at = next
	}
	spared := 1 - f.sharedByMean()
	for i, depth := range depths {
		scores[i] += spared * depth
	}
	return scores
}

func (f *fallModel) addGroup(samples, probes []float64) {
	f.FallGroups++
	fresh := share(1, f.FallGroups, fallForgetting)
	f.Depth += fresh * (floats.Sum(samples)/groupSamples - f.Depth)
	f.SquaredDepth += fresh * (floats.Dot(samples, samples)/groupSamples - f.SquaredDepth)
	f.NearProbes = (1-fresh)*f.NearProbes + float64(len(probes))
	f.NearDepth = (1-fresh)*f.NearDepth + floats.Sum(probes)
}

// sharedByMean is how far the near probes fall, against as many samples.
func (f *fallModel) sharedByMean() float64 {
	// Both totals are multiplied by Depth, as a typical fall is SquaredDepth / Depth deep.
	prior := fallPrior * f.SquaredDepth
	seen, expected := f.NearDepth*f.Depth+prior, f.NearProbes*square(f.Depth)+prior
	if seen >= expected {
		return 1
	}
	return seen / expected
}

func (f *fallModel) check() error {
	return cmp.Or(
		checkNumbers("the count of groups", 0, largestCount, f.FallGroups, f.NearProbes),
		checkNumbers("the depth of falls", 0, largestCount*largestValue, f.Depth, math.Sqrt(f.SquaredDepth), f.NearDepth),
	)
}
