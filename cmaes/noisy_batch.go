package cmaes

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

const (
	probeCount = 2 // in a probed group: one trial at the mean and one far out

	// With duels a batch has fewer groups, and for each of them groupDuels pairs
	// that play each other.
	coordinatesPerDuelGroup = 12
	groupDuels              = 24

	// The first probedGroups groups all have probes; then their share falls as
	// the root of the count, since what they measure changes slowly.
	probedGroups = 6
	// wideReach is how many times farther than a pair the far probe lies.
	wideReach = 5

	// hotUnevenness is how far a draw's squared entries are from 1, at full heat.
	hotUnevenness = 0.5
	// hotRoom is how far a trial may reach from a mean that is near a bound.
	hotRoom = 0.1

	// Both players of a duel are off the mean, so the game stays close however
	// far out they are. Duels are thus stretched, at most longestDuelReach times,
	// towards a typical width of hotDuelWidth.
	hotDuelWidth     = 0.2
	longestDuelReach = 2.5

	// Trust is fullTrust times the far probes' deficit over the ranks' variance.
	fullTrust  = 1.7
	leastTrust = 0.1

	// duelWeight is the slope that a duel sees for its noise, against an ordinary
	// game's. It is 2 in theory, since both players are off the mean, but less
	// for wide pairs, whose results saturate.
	duelWeight = 1.7

	// calibrationMemory makes the running means remember about the last third
	// of the batches.
	calibrationMemory = 3
)

// batch is the plan of one generation. Its trials are the groups, of which the
// first ones end in probes, and then the duels.
type batch struct {
	groups, probed, duels int
	// draws holds each pair's z, one a row. An entry's square is 1 ± unevenness.
	// One length would show the slope with the least bias but nothing of an axis's
	// own curvature, so only duels, which cannot see curvature anyway, use it.
	draws      *mat.Dense
	unevenness float64

	settings Settings
	schedule schedule
}

func newBatch(rng *rand.Rand, settings Settings, shape *shape, now schedule, generation int) batch {
	n := len(settings.Start)
	b := batch{settings: settings, schedule: now, unevenness: hotUnevenness * now.narrowing()}
	b.groups = (n-1)/coordinatesPerGroup + 1
	if settings.Duels {
		b.groups = (n-1)/coordinatesPerDuelGroup + 1
		b.duels = b.groups * groupDuels
	}
	groups := float64(b.groups)
	probedShare := min(1, math.Sqrt(probedGroups/(1+groups*float64(generation))))
	b.probed = int(math.Ceil(probedShare * groups))

	long, short := math.Sqrt(1+b.unevenness), math.Sqrt(1-b.unevenness)
	draws := make([]float64, (b.pairs()+b.duels)*n)
	fillFrom(rng, draws[:b.pairs()*n], [4]float64{long, -long, short, -short})
	reach := clamp(hotDuelWidth*now.narrowing()/shape.typicalWidth(), 1, longestDuelReach)
	fillFrom(rng, draws[b.pairs()*n:], [4]float64{reach, -reach, reach, -reach})
	b.draws = mat.NewDense(b.pairs()+b.duels, n, draws)
	return b
}

func fillFrom(rng *rand.Rand, values []float64, choices [4]float64) {
	for i := range values {
		values[i] = choices[rng.IntN(len(choices))]
	}
}

// pairs counts the pairs that play ordinary games.
func (b batch) pairs() int { return b.groups * groupPairs }

func (s schedule) leastRoom() float64 { return hotRoom * math.Sqrt(s.heat) }

// narrowing falls much more slowly than the heat.
func (s schedule) narrowing() float64 { return math.Pow(s.heat, 0.3) }

func (b batch) trials(mean []float64, shape *shape) []Trial {
	offsets, floored := b.offsets(mean, shape), shape.floored(b.settings)
	trials := make([]Trial, 0, 2*(b.pairs()+b.duels)+probeCount*b.probed)
	for group := range b.groups {
		first := group * groupPairs
		for pair := first; pair < first+groupPairs; pair++ {
			trials = append(trials, mirrored(mean, offsets.RawRowView(pair), group, false)...)
		}
		if group < b.probed {
			// The centre probe varies the coordinates that MinStep holds open. The
			// others would else be narrowed for ever to make up for their cost.
			offset, held := offsets.RawRowView(first), make([]float64, len(mean))
			for _, i := range floored {
				held[i] = offset[i] * math.Copysign(1, b.draws.At(first+1, i))
			}
			trials = append(trials,
				Trial{Point: shifted(mean, 1, held), Group: group, Role: Probe},
				Trial{Point: shifted(mean, wideReach, offset), Group: group, Role: Probe})
		}
	}
	for duel := range b.duels {
		trials = append(trials, mirrored(mean, offsets.RawRowView(b.pairs()+duel), b.groups+duel, true)...)
	}
	return trials
}

// offsets returns A z for each pair. Near a bound both sides are shortened
// alike, because a pair clipped on one side is centred on the wrong point.
func (b batch) offsets(mean []float64, shape *shape) *mat.Dense {
	rooms := make([]float64, len(mean))
	leastRoom, long := b.schedule.leastRoom(), math.Sqrt(1+b.unevenness)
	for i, m := range mean {
		outside := max(-m, m-1, 0)
		rooms[i] = max(min(m, 1-m), leastRoom, outside+long*b.settings.floor(i))
	}
	var offsets mat.Dense
	offsets.Mul(b.draws, shape.factor().T())
	for pair := range b.pairs() + b.duels {
		offset := offsets.RawRowView(pair)
		for i, room := range rooms {
			offset[i] = clamp(offset[i], -room, room)
		}
	}
	return &offsets
}

// reading is what the scores of one batch say.
type reading struct {
	leads []float64 // each pair's plus side less its minus side, duels last
	sums  []float64 // each ordinary pair's two sides together

	squares          float64 // sum of the ordinary pairs' squared ranks
	trust            float64 // the factor that turned ranks into leads and sums
	ordinaryEvidence float64
	evidence         float64 // duels included

	drop    float64 // mean rank by which the centre probes beat the pairs
	wideGap float64 // mean rank by which the pairs beat the far probes
}

// calibration learns what a rank is worth. Ranks look the same whether they
// come from strength or from luck. But the far probes are surely much weaker:
// if they hardly rank lower, the scores are mostly luck, and count for less.
type calibration struct {
	Generations  int     `json:"generations"`
	WideGap      float64 `json:"wide_gap"`
	RankVariance float64 `json:"rank_variance"`
	DuelVariance float64 `json:"duel_variance"`
}

func (c *calibration) read(b batch, scores []float64) reading {
	ordinary := len(scores) - 2*b.duels
	r := b.rank(scores[:ordinary])
	c.Generations++
	c.blend(&c.WideGap, r.wideGap)
	c.blend(&c.RankVariance, r.squares/float64(2*b.pairs()))
	r.trust = clamp(fullTrust*c.WideGap/max(c.RankVariance, leastVariance), leastTrust, 1)
	floats.Scale(r.trust, r.leads)
	floats.Scale(r.trust, r.sums)
	r.ordinaryEvidence = square(r.trust) * r.squares

	duels := c.duelLeads(scores[ordinary:])
	r.leads = append(r.leads, duels...)
	r.evidence = r.ordinaryEvidence + floats.Dot(duels, duels)
	return r
}

// rank reads the ordinary games. Ranking within groups makes each seed's own
// level and scale of scores drop out.
func (b batch) rank(scores []float64) reading {
	const paired = 2 * groupPairs
	var r reading
	for group := range b.groups {
		size := paired
		if group < b.probed {
			size += probeCount
		}
		ranks := centredRanks(scores[:size])
		scores = scores[size:]
		floats.AddConst(-floats.Sum(ranks[:paired])/paired, ranks)
		for pair := range slices.Chunk(ranks[:paired], 2) {
			r.leads = append(r.leads, pair[0]-pair[1])
			r.sums = append(r.sums, pair[0]+pair[1])
			r.squares += floats.Dot(pair, pair)
		}
		if probes := ranks[paired:]; len(probes) > 0 {
			r.drop += probes[0] / float64(b.probed)
			r.wideGap -= probes[1] / float64(b.probed)
		}
	}
	return r
}

// duelLeads scales the duels' results by their own spread, so that a game with
// many draws moves the mean as fast as one without.
func (c *calibration) duelLeads(scores []float64) []float64 {
	if len(scores) == 0 {
		return nil
	}
	var leads []float64
	for pair := range slices.Chunk(scores, 2) {
		leads = append(leads, pair[0]-pair[1])
	}
	c.blend(&c.DuelVariance, floats.Dot(leads, leads)/float64(len(scores)))
	floats.Scale(duelWeight/math.Sqrt(max(c.DuelVariance, leastVariance)), leads)
	return leads
}

func (c *calibration) blend(mean *float64, latest float64) {
	*mean += (latest - *mean) * calibrationMemory / float64(c.Generations-1+calibrationMemory)
}

func (c *calibration) check() error {
	const rankRange = 4
	return cmp.Or(
		checkNumbers("the count of generations", 0, largestCount, float64(c.Generations)),
		checkNumbers("the calibration", -rankRange, rankRange, c.WideGap, c.RankVariance, c.DuelVariance),
	)
}
