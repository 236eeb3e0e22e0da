package cmaes

import (
	"cmp"
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
)

const (
	// Each two probes move the log of the size by sizeRate / √(probePrior + their count) times
	//
	//	aimedDrop × heat × (1 - crowdedCut × crowding) × √noise - drop - roughnessCost × roughness.
	aimedDrop     = 0.88
	roughnessCost = 1.2
	crowdedCut    = 0.6
	sizeRate      = 0.9
	probePrior    = 30.0
	largestGrowth = 0.4

	// Of g groups, probeRoots √g + probeShare g are probed, as what they measure changes ever more
	// slowly. Roughness is easily mistaken, so it adds probes: for every group from 1/roughProbes on.
	probeRoots      = 3.5
	probeShare      = 0.06
	roughProbes     = 3.0
	probeForgetting = 2.5

	// noiseMargin allows for the error in the probes' noise, and for scores that vary more when lower.
	noiseMargin = 2.0

	// For the learning rates roughness counts as roughBend times as much drop. The total is kept
	// between leastDrop and mostDrop, as it is only a rough estimate.
	roughBend = 1.5
	leastDrop = 0.1
	mostDrop  = 1.5
)

// sizeControl keeps the samples as wide as is safe. Wide samples show the slope best, but they
// find the optimum of a blurred score. So they may cost a set share of the noise against the
// probes, and less if their cost is uneven, as when a few fall off a cliff that the probes miss.
type sizeControl struct {
	Groups float64 `json:"groups"`
	Probed float64 `json:"probed"`
	// These are running means of the drop, and of the variances of a score that the probes' gaps
	// and the pairs' sums imply.
	Drop        float64 `json:"drop"`
	GapVariance float64 `json:"gap_variance"`
	SumVariance float64 `json:"sum_variance"`
}

// probesDue returns how many of the next groups get probes.
func (c *sizeControl) probesDue(groups int) int {
	total := c.Groups + float64(groups)
	due := max(probeRoots*math.Sqrt(total)+probeShare*total-c.Probed, math.Round(roughProbes*c.roughness()*float64(groups)))
	return int(min(due, float64(groups)))
}

// growth takes in a batch, and returns the factor by which all widths grow. Boldness scales the aim.
func (c *sizeControl) growth(r pairReading, boldness float64) float64 {
	groups, probed := float64(len(r.sums)/groupPairs), float64(len(r.drops))
	c.Groups, c.Probed = c.Groups+groups, c.Probed+probed
	c.SumVariance += share(groups, c.Groups, probeForgetting) * (floats.Dot(r.sums, r.sums)/(2*groups*(groupPairs-1)) - c.SumVariance)
	if probed == 0 {
		return 1
	}
	drop, fresh := stat.Mean(r.drops, nil), share(probed, c.Probed, probeForgetting)
	c.Drop += fresh * (drop - c.Drop)
	c.GapVariance += fresh * (floats.Dot(r.gaps, r.gaps)/(2*probed) - c.GapVariance)

	shortfall := aimedDrop*boldness*math.Sqrt(c.noise()) - drop - roughnessCost*c.roughness()
	return math.Exp(clamp(sizeRate*probed*shortfall/math.Sqrt(probePrior+c.Probed), -largestGrowth, largestGrowth))
}

// noise is the share of the scores' variance that the probes have too, and so no width removes.
func (c *sizeControl) noise() float64 {
	return min(1, noiseMargin*(c.Probed*c.GapVariance+1)/(c.Probed+1)) // before any probe, all of it
}

// roughness is the share that only the pairs' sums have.
func (c *sizeControl) roughness() float64 { return clamp(c.SumVariance, c.noise(), 1) - c.noise() }

// curvature is the mean of the axes' curvatures h, since the drop is Σ h / 2.
func (c *sizeControl) curvature(size float64) float64 {
	return 2 * clamp(c.Drop+roughBend*c.roughness(), leastDrop, mostDrop) / size
}

func (c *sizeControl) check() error {
	return cmp.Or(
		checkNumbers("the count of groups", 0, largestCount, c.Groups, c.Probed),
		checkNumbers("the probes' figures", 0, largestCount, math.Abs(c.Drop), c.GapVariance, c.SumVariance),
	)
}
