package cmaes

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
)

const groupSamples = 2 * groupPairs

// A reading is what the scores of one batch say. Each seed's own level has dropped out.
type reading struct {
	leads []float64 // each pair's first score less its second, duels last
	sums  []float64 // each ordinary pair's two scores together, less twice its group's mean
	costs []float64 // each probe's score less its group's mean
}

// parts returns the scores of each group, with its probe's last, and those of the duels.
func (b batch) parts(scores []float64) (groups [][]float64, duels []float64) {
	for group := range b.groups {
		size := groupSamples
		if group < b.probed {
			size++
		}
		groups, scores = append(groups, scores[:size]), scores[size:]
	}
	return groups, scores
}

// split reads the scores in their own units.
func (b batch) split(scores []float64) (r reading) {
	groups, duels := b.parts(scores)
	for _, group := range groups {
		level := group[0] // summing differences keeps a tie exact
		for _, score := range group[:groupSamples] {
			level += (score - group[0]) / groupSamples
		}
		for pair := range slices.Chunk(group[:groupSamples], 2) {
			r.leads, r.sums = append(r.leads, pair[0]-pair[1]), append(r.sums, pair[0]+pair[1]-2*level)
		}
		for _, probe := range group[groupSamples:] {
			r.costs = append(r.costs, probe-level)
		}
	}
	for pair := range slices.Chunk(duels, 2) {
		r.leads = append(r.leads, pair[0]-pair[1])
	}
	return r
}

// scoreScale learns how the scores on one seed differ.
type scoreScale struct {
	Deviation float64 `json:"deviation"`
	// Fading totals of how far the probes have fallen, and as many of their samples; and the deepest fall of late.
	ProbeFalls  float64 `json:"probe_falls"`
	SampleFalls float64 `json:"sample_falls"`
	DeepestFall float64 `json:"deepest_fall"`
}

// read returns a batch's scores in standard deviations, and whether any scores have differed yet.
func (s *scoreScale) read(b batch, scores []float64, gamesBefore float64) (_ reading, informative bool) {
	games := float64(len(scores))
	scores = bounded(scores)
	if s.Deviation > 0 {
		s.cushion(b, scores, gamesBefore/(gamesBefore+games))
	}
	r := b.split(scores)
	freedom := float64(len(r.leads) + len(r.sums) - b.groups)
	latest := math.Hypot(floats.Norm(r.leads, 2), floats.Norm(r.sums, 2)) / math.Sqrt(2*freedom)
	if s.Deviation == 0 {
		latest = cmp.Or(latest, floats.Norm(r.costs, 2))
		s.Deviation = latest
	}
	fresh := share(games, gamesBefore+games, deviationForgetting)
	s.Deviation = math.Hypot(math.Sqrt(1-fresh)*s.Deviation, math.Sqrt(fresh)*latest)
	for _, values := range [][]float64{r.leads, r.sums, r.costs} {
		divide(values, s.Deviation)
	}
	return r, s.Deviation > 0
}

// cushion tells a cliff from a rare ruin. Both make a few scores fall far below their group's median.
// But only the samples go over a cliff, and their falls would hold the mean far back from its edge.
// So each fall is cut to the share that the probes suffer too, which for a ruin is all of it.
func (s *scoreScale) cushion(b batch, scores []float64, fading float64) {
	s.ProbeFalls *= fading
	s.SampleFalls *= fading
	s.DeepestFall *= fading
	groups, _ := b.parts(scores)
	for _, group := range groups {
		median := slices.Sorted(slices.Values(group[:groupSamples]))[groupPairs]
		falls := make([]float64, len(group))
		for i, score := range group {
			falls[i] = max(median-fallDepth*s.Deviation-score, 0)
		}
		s.DeepestFall = max(s.DeepestFall, floats.Max(falls))
		if len(group) > groupSamples {
			s.ProbeFalls += falls[groupSamples]
			s.SampleFalls += floats.Sum(falls[:groupSamples]) / groupSamples
		}
		floats.AddScaled(group, 1-s.sharedFalls(), falls)
	}
}

func (s *scoreScale) sharedFalls() float64 {
	prior := fallPrior*s.DeepestFall + smallestStep
	return min((s.ProbeFalls+prior)/(s.SampleFalls+prior), 1)
}

func (s *scoreScale) check() error {
	return cmp.Or(
		checkNumbers("the deviation of scores", 0, 10*largestValue, s.Deviation),
		checkNumbers("the depth of falls", 0, largestCount*largestValue, s.ProbeFalls, s.SampleFalls, s.DeepestFall),
	)
}
