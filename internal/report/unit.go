package report

import (
	"math"
	"strconv"
	"strings"

	"bottune/tuner"
)

// A unit is that of a gain.
type unit struct {
	name, suffix string
	factor       float64
}

func (r *run) unit() unit {
	switch game := r.Plan.Game; {
	case !r.solo():
		return unit{"Elo", "", 1}
	case game.Relative:
		return unit{"% of a seed's " + game.Measure, "%", 100}
	case game.Share:
		return unit{"points of " + game.Measure, "", 100}
	default:
		return unit{"units of " + game.Measure, "", 1}
	}
}

// writer returns what writes an interval's figures, with enough decimals for two digits of its
// width, or four of its mean if that takes fewer.
func (u unit) writer(f tuner.Interval) func(float64) string {
	const mostDecimals = 8
	size := u.factor * max(f.High-f.Low, math.Abs(f.Mean)/100)
	decimals := 0
	if size > 0 {
		decimals = int(min(max(1-math.Floor(math.Log10(size)), 0), mostDecimals))
	}
	return func(x float64) string {
		return strings.Replace("+"+strconv.FormatFloat(u.factor*x, 'f', decimals, 64), "+-", "-", 1) + u.suffix
	}
}
