package cmaes

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
)

const (
	// duelWorth is the slope that a duel sees for its noise, against an ordinary game's. It is 2
	// in theory, as both players are off the mean, but wide pairs' results saturate.
	duelWorth = 1.7
	// varianceForgetting makes the variances remember about the last eighth of the games: long
	// enough that a rare ruin counts in full, and short enough to follow a search that narrows.
	varianceForgetting = 8.0
)

// pairReading is what the scores of one batch say.
type pairReading struct {
	leads  []float64 // each pair's plus side less its minus side, duels last
	sums   []float64 // each ordinary pair's two sides together, less twice its group's mean
	merits []float64 // the sums, before what their options explain was taken out
	drops  []float64 // by how much each two near probes beat their group's mean
	fars   []float64 // and the far probe
	gaps   []float64 // the difference between each two near probes

	evidence float64
}

// split reads the scores, in their own units. A seed's level drops out.
func (b pairBatch) split(scores []float64) (r pairReading) {
	for group := range b.groups {
		level := scores[0] // summing differences keeps a tie exact
		for _, score := range scores[:groupSamples] {
			level += (score - scores[0]) / groupSamples
		}
		for pair := range slices.Chunk(scores[:groupSamples], 2) {
			r.leads, r.sums = append(r.leads, pair[0]-pair[1]), append(r.sums, pair[0]+pair[1]-2*level)
		}
		first := group * groupPairs
		r.merits = append(r.merits, r.sums[first:]...)
		centreByOption(r.sums[first:], b.picks[first:])
		if scores = scores[groupSamples:]; group < b.probed {
			level += (r.merits[len(r.merits)-1] - r.sums[len(r.sums)-1]) / 2 // probes have the last pair's options
			near := (scores[0] + scores[1]) / 2
			r.drops, r.fars = append(r.drops, near-level), append(r.fars, near-scores[nearProbes])
			r.gaps = append(r.gaps, scores[0]-scores[1])
			scores = scores[groupProbes:]
		}
	}
	for pair := range slices.Chunk(scores, 2) {
		r.leads = append(r.leads, pair[0]-pair[1])
	}
	return r
}

// scoreUnits learns how much scores differ on one seed.
type scoreUnits struct {
	Games          float64 `json:"games"`
	Deviation      float64 `json:"deviation"`
	DuelDeviation  float64 `json:"duel_deviation"`
	MeritDeviation float64 `json:"merit_deviation"`
}

// read returns a batch's scores in standard deviations, and whether they differ at all.
func (u *scoreUnits) read(b pairBatch, scores []float64) (r pairReading, informative bool) {
	r = b.split(scores)
	leads, duels := r.leads[:b.pairs()], r.leads[b.pairs():]
	ordinary := math.Hypot(floats.Norm(leads, 2), floats.Norm(r.sums, 2)) / math.Sqrt(float64(2*(len(leads)+len(r.sums)-b.groups)))
	duelled := floats.Norm(duels, 2) / math.Sqrt(float64(2*max(len(duels), 1)))
	merited := floats.Norm(r.merits, 2) / math.Sqrt(float64(2*len(r.merits)))
	if ordinary == 0 && duelled == 0 && merited == 0 {
		return r, false
	}
	u.Games += float64(len(scores))
	fresh := share(float64(len(scores)), u.Games, varianceForgetting)
	blend := func(old, latest float64) float64 { return math.Hypot(math.Sqrt(1-fresh)*old, math.Sqrt(fresh)*latest) }
	u.Deviation, u.DuelDeviation, u.MeritDeviation = blend(u.Deviation, ordinary), blend(u.DuelDeviation, duelled), blend(u.MeritDeviation, merited)

	for _, values := range [][]float64{leads, r.sums, r.drops, r.fars, r.gaps} {
		divide(values, u.Deviation)
	}
	divide(r.merits, max(u.MeritDeviation, u.Deviation))
	divide(duels, u.DuelDeviation/duelWorth)
	r.evidence = 2 * (float64(len(leads)) + float64(len(duels))*square(duelWorth*b.reach))
	return r, true
}

// bounded returns the scores, with any whose sums could overflow cut down.
func bounded(scores []float64) []float64 {
	cut := slices.Clone(scores)
	if largest := floats.Norm(scores, math.Inf(1)); largest > largestValue {
		floats.Scale(largestValue/largest, cut)
	}
	return cut
}

// divide puts values in a unit. A probe does not count towards its unit, so it needs a cap.
func divide(values []float64, unit float64) {
	const largest = 1000
	for i, x := range values {
		if values[i] = 0; unit > 0 {
			values[i] = clamp(x/unit, -largest, largest)
		}
	}
}

func (u *scoreUnits) check() error {
	return cmp.Or(
		checkNumbers("the count of games", 0, largestCount, u.Games),
		checkNumbers("the deviation of scores", 0, 10*largestValue, u.Deviation, u.DuelDeviation, u.MeritDeviation),
	)
}
