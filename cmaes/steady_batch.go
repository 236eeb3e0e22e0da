package cmaes

import (
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/mat"
)

// A batch is the plan of one generation. Its trials are groups of mirrored pairs (Brockhoff and others, 2010),
// of which the first ones end in a probe near the mean, and then the duels.
type batch struct {
	groups, probed int
	draws          *mat.Dense // each pair's z, one a row, duels last
	options        [][2][]int // that the two sides of each pair take, one for each choice
}

// ordinary counts the pairs that are not duels.
func (b batch) ordinary() int { return b.groups * groupPairs }

// weighted returns Σ weight z over the pairs.
func (b batch) weighted(weights []float64) []float64 {
	var sum mat.VecDense
	sum.MulVec(b.draws.T(), vector(weights))
	return sum.RawVector().Data
}

// draw is (38), with entries of four values in place of normal ones, which now and then reach too far.
func (s *steady) draw(rng *rand.Rand) batch {
	n, rates := len(s.Mean), s.rates()
	b := batch{groups: rates.groups}
	pairs := b.ordinary()
	if s.settings.Duels {
		b.groups = (b.groups-1)/duelEvery + 1
		pairs = duelEvery * b.ordinary()
	}
	// The less the mean seems to share the samples' falls, the more closely it is watched.
	probes := max(rates.probeShare, 1-s.sharedFalls()) * float64(b.groups)
	b.probed = min(int(probes+rng.Float64()), b.groups)

	long, short := math.Sqrt(1+unevenness), math.Sqrt(1-unevenness)
	entries := [4]float64{long, -long, short, -short}
	b.draws, b.options = mat.NewDense(pairs, n, nil), make([][2][]int, pairs)
	for pair := range pairs {
		z, reach := b.draws.RawRowView(pair), 1.0
		if pair >= b.ordinary() {
			reach = duelReach
		}
		for i := range z {
			z[i] = reach * entries[rng.IntN(len(entries))]
		}
		for _, c := range s.Choices {
			z[c.Coordinate] = 0
		}
		b.options[pair] = [2][]int{pick(rng, s.Choices), pick(rng, s.Choices)}
	}
	return b
}

// trials is (39) and (40).
func (s *steady) trials() (trials []Trial) {
	b, rates := s.batch, s.rates()
	for pair, options := range b.options {
		group, duel := pair/groupPairs, pair >= b.ordinary()
		if duel {
			group = b.groups + pair - b.ordinary()
		}
		offset := s.offset(b.draws.RawRowView(pair), rates)
		sides := mirrored(s.Mean, offset, group, duel)
		for side, trial := range sides {
			setOptions(trial.Point, s.Choices, options[side])
			setOptions(trial.Rival, s.Choices, options[1-side])
		}
		trials = append(trials, sides...)
		if group < b.probed && pair%groupPairs == groupPairs-1 {
			trials = append(trials, s.probe(offset, sides[0]))
		}
	}
	return trials
}

// offset returns D R z. Near a bound both sides are shortened alike, because a pair that is clipped
// on one side is centred on the wrong point.
func (s *steady) offset(z []float64, rates steadyRates) []float64 {
	offset := s.mix(z)
	for i, m := range s.Mean {
		room := max(min(m, 1-m), rates.leastRoom, math.Sqrt(1+unevenness)*s.settings.floor(i))
		offset[i] = clamp(s.Widths[i]*offset[i], -room, room)
	}
	return offset
}

// probe returns a point near the mean. It copies from a sample the coordinates that cannot be
// narrowed, as the others would else be narrowed for ever to make up for their cost.
func (s *steady) probe(offset []float64, sample Trial) Trial {
	point := slices.Clone(sample.Point)
	for i, x := range shifted(s.Mean, probeReach, offset) {
		if s.Widths[i] > nearFloor*s.settings.floor(i) && s.settings.options(i) == 0 {
			point[i] = x
		}
	}
	return Trial{Point: point, Group: sample.Group, Role: Probe}
}
