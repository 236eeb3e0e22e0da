package cmaes

import (
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

const (
	groupSamples = 2 * groupPairs
	nearProbes   = 2
	groupProbes  = nearProbes + 1

	// A batch starts with a group for every coordinatesPerGroup coordinates, up to half of
	// mostGroups. It grows to a group for every gamesPerGroup games played, to keep workers busy.
	mostGroups    = 32
	gamesPerGroup = 1000

	// With duels one group in duelEvery remains, and duels take the games of the others. Both
	// players are off the mean, so a duel stays close however far out they are. It is thus
	// stretched, at most longestReach times, towards a typical width of duelWidth.
	duelEvery    = 5
	duelWidth    = 0.23
	longestReach = 2.0

	// unevenness is how far a draw's squared entries are from 1. One length would show the
	// slope with the least bias, but nothing of an axis's own curvature.
	unevenness = 0.5
	// A probed group ends in two probes near the mean and one far out, at these multiples of a pair's offset.
	nearReach = 0.2
	farReach  = 5.0
	// boundRoom is how far a trial may reach from a mean that is near a bound.
	boundRoom = 0.12
)

// pairBatch is the plan of one generation. Its trials are the groups of mirrored pairs, of which
// the first ones end in probes, and then the duels.
type pairBatch struct {
	groups, probed, duels int
	reach                 float64 // the length of a duel's entries of z

	draws  *mat.Dense // each pair's z, one a row, duels last
	widths []float64  // as stretched for this batch
	picks  [][2][]int // the options that each pair's two sides took
}

// pairs counts the pairs that play ordinary games.
func (b pairBatch) pairs() int { return b.groups * groupPairs }

// weighted returns Σ weight z over the pairs.
func (b pairBatch) weighted(weights []float64) []float64 {
	var sum mat.VecDense
	sum.MulVec(b.draws.T(), vector(weights))
	return sum.RawVector().Data
}

func (s *steady) plan(rng *rand.Rand) pairBatch {
	n := len(s.Mean)
	b := pairBatch{widths: s.stretchedWidths(), reach: s.reach()}
	b.groups = min(max(min((n-1)/coordinatesPerGroup+1, mostGroups/2), int(s.Games)/gamesPerGroup), mostGroups)
	if s.settings.Duels {
		b.groups = (b.groups-1)/duelEvery + 1
		b.duels = b.groups * (duelEvery - 1) * groupPairs
	}
	b.probed = s.probesDue(b.groups)

	long, short := math.Sqrt(1+unevenness), math.Sqrt(1-unevenness)
	draws := make([]float64, (b.pairs()+b.duels)*n)
	fillByBits(rng, draws[:b.pairs()*n], [4]float64{long, -long, short, -short})
	fillByBits(rng, draws[b.pairs()*n:], [4]float64{b.reach, -b.reach, b.reach, -b.reach})
	for z := range slices.Chunk(draws, n) {
		for _, c := range s.Choices {
			z[c.Coordinate] = 0
		}
		// A pair's sum can judge its options, and its lead is then free of them. A duel has no sum.
		plus := s.pick(rng)
		minus := plus
		if len(b.picks) >= b.pairs() {
			minus = s.pick(rng)
		}
		b.picks = append(b.picks, [2][]int{plus, minus})
	}
	b.draws = mat.NewDense(b.pairs()+b.duels, n, draws)
	return b
}

// reach is the factor by which most trials are wider than the widths say.
func (s *steady) reach() float64 {
	if !s.settings.Duels {
		return 1
	}
	typical := floats.Norm(s.Widths, 2) / math.Sqrt(float64(len(s.Widths)))
	return clamp(duelWidth*s.heat()/typical, 1, longestReach)
}

func fillByBits(rng *rand.Rand, values []float64, entries [4]float64) {
	for chunk := range slices.Chunk(values, 32) {
		bits := rng.Uint64()
		for i := range chunk {
			chunk[i], bits = entries[bits&3], bits>>2
		}
	}
}

func (s *steady) trials(rng *rand.Rand) []Trial {
	b, offsets := s.batch, s.offsets()
	trials := make([]Trial, 0, 2*len(b.picks)+groupProbes*b.probed)
	for pair, picks := range b.picks {
		group, duel := pair/groupPairs, pair >= b.pairs()
		if duel {
			group = b.groups + pair - b.pairs()
		}
		sides := mirrored(s.Mean, offsets.RawRowView(pair), group, duel)
		for side, trial := range sides {
			s.choices.set(trial.Point, picks[side])
			s.choices.set(trial.Rival, picks[1-side])
		}
		trials = append(trials, sides...)
		if group < b.probed && pair%groupPairs == groupPairs-1 {
			trials = append(trials, s.probes(offsets.RawRowView(pair), sides[rng.IntN(2)], picks[0])...)
		}
	}
	return trials
}

// probes returns a narrow pair and a far point. The pair copies from a sample the coordinates that
// cannot be narrowed, as the others would else be narrowed for ever to make up for their cost.
func (s *steady) probes(offset []float64, sample Trial, picks []int) []Trial {
	plus, minus := shifted(s.Mean, nearReach, offset), shifted(s.Mean, -nearReach, offset)
	for i, x := range sample.Point {
		if s.floored(i) || s.settings.options(i) > 0 {
			plus[i], minus[i] = x, x
		}
	}
	far := shifted(s.Mean, farReach, offset)
	s.choices.set(far, picks)
	probe := func(point []float64) Trial { return Trial{Point: point, Group: sample.Group, Role: Probe} }
	return []Trial{probe(plus), probe(minus), probe(far)}
}

func (s *steady) leastRoom() float64 { return boundRoom * square(s.heat()) }

// offsets returns A z for each pair. Near a bound both sides are shortened alike, because a pair
// clipped on one side is centred on the wrong point.
func (s *steady) offsets() *mat.Dense {
	rooms := make([]float64, len(s.Mean))
	leastRoom := s.leastRoom()
	for i, m := range s.Mean {
		outside := max(-m, m-1, 0)
		rooms[i] = max(min(m, 1-m), leastRoom, outside+math.Sqrt(1+unevenness)*s.settings.floor(i))
	}
	offsets := s.mixRows(s.batch.draws)
	for offset := range slices.Chunk(offsets.RawMatrix().Data, len(rooms)) {
		for i, room := range rooms {
			offset[i] = clamp(offset[i]*s.batch.widths[i], -room, room)
		}
	}
	return offsets
}
