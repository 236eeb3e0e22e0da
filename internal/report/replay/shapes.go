package replay

import (
	"math"
	"slices"

	"bottune/engine/cellularena"
)

// A shape is a polygon round the middle of a cell that is 100 wide, facing east. The page and
// the picture draw the same ones.
type shape []point

type point [2]float64

// shapes gives each type of organ a silhouette of its own, so that colour is left for the owner.
var shapes = map[string]shape{
	cellularena.Basic.String(): arc(23, 0),
	cellularena.Root.String(): {{-22, -42}, {22, -42}, {42, -22}, {42, 22}, {22, 42}, {-22, 42},
		{-42, 22}, {-42, -22}},
	cellularena.Harvester.String(): slices.Concat(arc(40, 42), shape{{6, 0}}),
	cellularena.Tentacle.String():  slices.Concat(arc(29, 60), shape{{58, 0}}),
	cellularena.Sporer.String(): slices.Concat(arc(31, 20), shape{
		{36, -11}, {36, -24}, {48, -24}, {48, 24}, {36, 24}, {36, 11},
	}),
}

// arc is a circle, less a gap of so many degrees to each side of east.
func arc(radius, gap float64) shape {
	const segments = 32
	points := make(shape, segments+1)
	for i := range points {
		sin, cos := math.Sincos(radians(gap + (360-2*gap)*float64(i)/segments))
		points[i] = point{math.Round(10*radius*cos) / 10, math.Round(10*radius*sin) / 10}
	}
	return points
}

func rectangle(left, top, right, bottom float64) shape {
	return shape{{left, top}, {right, top}, {right, bottom}, {left, bottom}}
}

func (s shape) turned(degrees int) shape {
	sin, cos := math.Sincos(radians(float64(degrees)))
	turned := make(shape, len(s))
	for i, p := range s {
		turned[i] = point{p[0]*cos - p[1]*sin, p[0]*sin + p[1]*cos}
	}
	return turned
}

func radians(degrees float64) float64 { return degrees * math.Pi / 180 }
