package cmaes

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"
)

const (
	startWidth = 0.085
	// No width exceeds widest, nor farthest/√n: many weights that all move far make another bot.
	widest        = 0.24
	farthest      = 1.1
	crowdedWithin = 0.15 // of a bound
	// tiedGrowth widens a search whose scores all tie, until something differs.
	tiedGrowth = 1.2

	// A coordinate widens at travelRate where its squared speed is over travelThreshold times luck's.
	travelRate      = 0.1
	travelThreshold = 2.0
	fastestTravel   = 6.0

	// Up to youngStretch of a young search's variance follows the mean's travel; half of that
	// with stretchSize coordinates.
	youngStretch = 0.65
	stretchSize  = 120.0
)

func (s *steady) ceiling() float64 {
	return max(min(widest, farthest/math.Sqrt(s.size())), s.settings.Step) * s.heat()
}

// resize scales all widths, and holds each between its floor and the ceiling.
func (s *steady) resize(factor float64) {
	ceiling := s.ceiling()
	for i, width := range s.Widths {
		s.Widths[i] = max(min(factor*width, ceiling), s.settings.floor(i))
	}
}

// floored reports whether MinStep holds a coordinate's width up, as it does a switch's.
func (s *steady) floored(i int) bool { return s.Widths[i] < flooredWithin*s.settings.floor(i) }

// crowding rises from 0 to 1 as a coordinate nears a bound that it began far from. Where only
// ratios matter, wide samples make the mean inflate until the box bends those ratios.
func (s *steady) crowding() (crowding float64) {
	for i, m := range s.Recent {
		if math.Abs(m-s.settings.Start[i]) > 2*crowdedWithin && !s.floored(i) {
			crowding = max(crowding, 1-max(min(m, 1-m), 0)/crowdedWithin)
		}
	}
	return crowding
}

// widenTravellers is CMA-ES's rank-one update, on the diagonal. The mean's lead over its recent
// average is the evolution path, to which luck gives a variance of walk / (2 forgetting).
func (s *steady) widenTravellers(evidence float64) {
	rate, luck := travelRate*share(evidence, s.Evidence, recentForgetting), s.walk()/(2*recentForgetting)
	paths, _ := s.squaredDistances(s.Mean, s.Recent)
	for i, path := range paths {
		paths[i] = clamp(path/luck-travelThreshold, 0, fastestTravel)
	}
	level := stat.Mean(paths, nil)
	for i, path := range paths {
		s.Widths[i] *= math.Exp(rate * (path - level))
	}
}

// stretchedWidths favours the coordinates that have moved farthest. That is a guess at their
// scale, which serves where there are too many for their curvatures to be learnt soon.
func (s *steady) stretchedWidths() []float64 {
	widths, stretch := slices.Clone(s.Widths), youngStretch*s.youth()*s.size()/(s.size()+stretchSize)
	if squares, meanSquare := s.squaredDistances(s.Recent, s.settings.Start); meanSquare > 0 {
		for i, own := range squares {
			widths[i] = max(widths[i]*math.Sqrt(1-stretch+stretch*own/meanSquare), s.settings.floor(i))
		}
	}
	return widths
}
