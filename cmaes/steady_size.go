package cmaes

import (
	"cmp"
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
)

const (
	// Each probed group moves the log of the size by sizeRate / √(probePrior + their count) times
	//
	//	aim × heat × (1 - crowdedCut × crowding) - drop - roughnessCost × roughness.
	roughnessCost = 0.6
	crowdedCut    = 0.6
	sizeRate      = 0.9
	probePrior    = 30.0
	largestGrowth = 0.4

	// The aim is aimedDrop × √noise. Where even the far probe loses little, samples that cost so much
	// would lie on a plateau, so it is at most farShare of that loss, down to leastAim.
	aimedDrop = 1.0
	farShare  = 0.75
	leastAim  = 0.6

	// Of g groups, probeRoots √g + probeShare g are probed, as what they measure changes ever more
	// slowly. Roughness is easily mistaken, so it adds probes: for every group from 1/roughProbes on.
	probeRoots      = 3.5
	probeShare      = 0.06
	roughProbes     = 3.0
	probeForgetting = 2.5

	// noiseMargin allows for the error in the probes' noise, and for scores that vary more when lower.
	noiseMargin = 2.0

	// The learning rates take the drop to lie between these, as it is only a rough estimate.
	leastDrop = 0.1
	mostDrop  = 1.5
)

// sizeControl keeps the samples as wide as is safe. Wide samples show the slope best, but they
// find the optimum of a blurred score. So they may cost a set share of the noise against the
// near probes, and less if their cost is uneven, as when a few fall off a cliff that the probes miss.
type sizeControl struct {
	Groups float64 `json:"groups"`
	Probed float64 `json:"probed"`
	// These are running means of the samples' drop and the far probes', and of the variances of a
	// score that the probes' gaps and the pairs' sums imply.
	Drop        float64 `json:"drop"`
	FarDrop     float64 `json:"far_drop"`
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
	c.FarDrop += fresh * (stat.Mean(r.fars, nil) - c.FarDrop)
	c.GapVariance += fresh * (floats.Dot(r.gaps, r.gaps)/(2*probed) - c.GapVariance)

	aim := min(aimedDrop*math.Sqrt(c.noise()), max(farShare*c.FarDrop, leastAim))
	shortfall := aim*boldness - drop - roughnessCost*c.roughness()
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
	return 2 * clamp(c.Drop, leastDrop, mostDrop) / size
}

func (c *sizeControl) check() error {
	return cmp.Or(
		checkNumbers("the count of groups", 0, largestCount, c.Groups, c.Probed),
		checkNumbers("the probes' figures", 0, largestCount, math.Abs(c.Drop), math.Abs(c.FarDrop), c.GapVariance, c.SumVariance),
	)
}
