package cmaes

import "math"

// The constants of [steady]. Widths are shares of a coordinate's range, scores are in standard deviations
// on one seed, and n is the number of coordinates. A total with some "forgetting" remembers about the last
// 1/forgetting of the games.

// The mean.
const (
	// Its learning rate is meanGain/√prior × (1 + games/prior)^-meanDecay, and grows by haste for each unit
	// of drift beyond luck's. The prior is the number of games that the start is worth: priorGames × n.
	meanGain       = 0.9
	meanDecay      = 0.62
	priorGames     = 80
	haste          = 0.35
	pathForgetting = 1.3
	longestMove    = 1.5 // widths, in one batch

	// The pull to the start is coldPull/(prior + games) a game, and lets go as 1/(1 + release × travel).
	coldPull   = 0.55
	warmPull   = 9.0
	release    = 2.5
	boundPull  = 0.4  // to the middle, of a coordinate that starts on a bound; it never lets go
	boundReach = 0.05 // beyond which even an end value is a guess like any other

	// The answer's forgetting is averageForgetting × drift, or at least leastForgetting.
	averageForgetting = 6
	leastForgetting   = 1.5
)

// The size.
const (
	// These hold for up to wideSize coordinates. With more, they and the prior fall as n^-narrowing,
	// because many weights that all move far make another bot.
	firstWidth = 0.15
	widest     = 0.22
	wideSize   = 24
	narrowing  = 0.3
	leastRoom  = 0.2 // that a sample may reach from a mean near a bound
	nearFloor  = 1.1 // times a coordinate's floor, which counts as on it
	// In a long run those limits cool, as (1 + games/(coolingGames × n))^-cooling.
	coolingGames = 200
	cooling      = 0.12

	// The samples may cost costByCoordinate × n × (1 + boldness × travel), up to mostCost.
	// So they stay close to a start that is hard to beat.
	costByCoordinate = 0.03
	boldness         = 0.8
	farthestTravel   = 3 // that counts
	mostCost         = 0.9

	// The share of groups with a probe is probeGain/√games + probeShare. Each moves the size at sizeRate/games^¼.
	probeGain  = 4.2
	probeShare = 0.1
	probeReach = 0.1 // of a sample's offset
	sizeRate   = 0.14
)

// The shape. Its learning rates are these over √(shapePrior + games), and over n for the correlations.
const (
	widthRate       = 1.1
	rankOneRate     = 0.007
	correlationRate = 0.8
	shapePrior      = 6000
	longestPath     = 10  // that counts, squared
	largestChange   = 0.4 // of the log of a width, in one batch
	smallestSize    = 4   // whose rates a smaller n borrows
	mostCorrelated  = 100 // coordinates, as learning that takes some 10 n² games
)

// The batch.
const (
	groupPairs = 4 // that share a seed
	// It has a group for every coordinatesByGroup coordinates or gamesByGroup games, to keep workers busy.
	coordinatesByGroup = 8
	gamesByGroup       = 500
	fewestGroups       = 2
	mostGroups         = 64
	// unevenness is how far a draw's squared entries are from 1. Plain signs would show the slope
	// with the least blur, but nothing of how one axis bends.
	unevenness = 0.4
	// Duels take the games of all but one group in duelEvery. They reach farther, because both players
	// are off the mean, and so the game stays close.
	duelEvery = 4
	duelReach = 1.5
)

// The scores.
const (
	deviationForgetting = 15
	fallDepth           = 1.5 // below the median, from which a fall is measured
	// Until the probes show otherwise they fall as the samples do, as if by fallPrior of the deepest fall.
	fallPrior = 0.15

	marginReach        = 1.1 // the margin that counts as most of a win, in mean absolute margins
	residualForgetting = 3
)

// The choices.
const (
	// The start's option begins with this much more than an even share of the rest.
	coldStartChance = 0.2
	warmStartChance = 0.6
	// Chances move at choiceRate/√(choicePrior + games), and exploration/(choicePrior + games) stays spread evenly.
	choiceRate  = 0.2
	choicePrior = 100
	exploration = 20
)

// steadyRates are what the constants come to for a search's size and age.
type steadyRates struct {
	mean, pull, boundPull, size, widths, rankOne, correlations float64 // learning rates
	widest, leastRoom, aimedCost                               float64
	groups                                                     int
	probeShare                                                 float64
}

func narrowness(n int) float64 { return math.Pow(max(float64(n)/wideSize, 1), -narrowing) }

func (s *steady) rates() steadyRates {
	n := float64(max(len(s.Mean), smallestSize))
	narrow := narrowness(len(s.Mean))
	prior, pull := priorGames*n*narrow, coldPull
	if s.settings.Warm {
		pull = warmPull
	}
	ordinary := s.Games // duels cannot see the size or the shape
	if s.settings.Duels {
		ordinary /= duelEvery
	}
	travel := s.travel()
	heat := math.Pow(1+s.Games/(coolingGames*n), -cooling)
	shape := 1 / math.Sqrt(shapePrior+ordinary)
	return steadyRates{
		mean:         meanGain / math.Sqrt(prior) * math.Pow(1+s.Games/prior, -meanDecay),
		pull:         pull / (prior + s.Games) / (1 + release*travel),
		boundPull:    boundPull / (prior + s.Games),
		size:         sizeRate * math.Pow(1+ordinary, -0.25),
		widths:       widthRate * shape,
		rankOne:      rankOneRate * shape,
		correlations: correlationRate * shape / n,
		widest:       max(widest*narrow, s.settings.Step) * heat,
		leastRoom:    leastRoom * heat * heat * heat,
		aimedCost:    min(costByCoordinate*n*(1+boldness*min(travel, farthestTravel)), mostCost),
		groups:       min(max(int(n)/coordinatesByGroup, int(s.Games)/gamesByGroup, fewestGroups), mostGroups),
		probeShare:   probeGain/math.Sqrt(1+ordinary) + probeShare,
	}
}
