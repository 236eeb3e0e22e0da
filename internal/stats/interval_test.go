package stats

import (
	"encoding/json"
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/stat"
)

// source draws one value of a simulated match.
type source func(*rand.Rand) float64

func normal(mean, deviation float64) source {
	return func(rng *rand.Rand) float64 { return mean + deviation*rng.NormFloat64() }
}

func game(rate, draws float64) source {
	return func(rng *rand.Rand) float64 {
		switch u := rng.Float64(); {
		case u < draws:
			return 0.5
		case u < rate+draws/2:
			return 1
		}
		return 0
	}
}

// pair plays both seats of a map that gives one of them an edge.
func pair(rate, draws, edge float64) source {
	first, second := game(rate+edge, draws), game(rate-edge, draws)
	return func(rng *rand.Rand) float64 { return (first(rng) + second(rng)) / 2 }
}

func collect(rng *rand.Rand, draw source, count int) Sample {
	var s Sample
	for range count {
		s.Add(draw(rng))
	}
	return s
}

func repeated(x float64, count int) Sample {
	return collect(nil, func(*rand.Rand) float64 { return x }, count)
}

func TestSampleMatchesGonum(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	var s Sample
	values := make([]float64, 100)
	for i := range values {
		values[i] = 1e6 + rng.NormFloat64()
		s.Add(values[i])
	}
	mean, variance := stat.MeanVariance(values, nil)
	if s.Count() != len(values) || math.Abs(s.Mean()-mean) > 1e-8 || math.Abs(s.Variance()-variance) > 1e-8 {
		t.Errorf("got %+v, want mean %v and variance %v", s, mean, variance)
	}
}

func TestIntervalsCoverTheTruth(t *testing.T) {
	const matches = 10000
	skewed := func(rng *rand.Rand) float64 { return rng.ExpFloat64() }
	cases := []struct {
		name     string
		draw     source
		count    int
		truth    float64
		interval func(Sample) Interval
	}{
		{"5 normal scores", normal(3, 2), 5, 3, Sample.Interval},
		{"200 normal scores", normal(0, 1e6), 200, 0, Sample.Interval},
		{"100 skewed scores", skewed, 100, 1, Sample.Interval},
		{"100 games at 50%", game(0.5, 0), 100, 0.5, Sample.RateInterval},
		{"200 games at 95%", game(0.95, 0), 200, 0.95, Sample.RateInterval},
		{"20 pairs at 50%", pair(0.5, 0.1, 0), 20, 0.5, Sample.RateInterval},
		{"100 pairs at 60%", pair(0.6, 0.1, 0.2), 100, 0.6, Sample.RateInterval},
		{"100 pairs at 90%", pair(0.9, 0.05, 0), 100, 0.9, Sample.RateInterval},
		{"500 pairs, mostly split", pair(0.5, 0, 0.45), 500, 0.5, Sample.RateInterval},
		{"500 pairs, mostly drawn", pair(0.5, 0.9, 0), 500, 0.5, Sample.RateInterval},
	}
	for _, c := range cases {
		rng := rand.New(rand.NewPCG(2, 2))
		var covered, falseGains float64
		for range matches {
			interval := c.interval(collect(rng, c.draw, c.count))
			if interval.Low > c.truth {
				falseGains += 1.0 / matches
			} else if interval.High >= c.truth {
				covered += 1.0 / matches
			}
		}
		t.Logf("%s: covered %.1f%%, low above the truth %.1f%%", c.name, 100*covered, 100*falseGains)
		if covered < 0.93 || covered > 0.97 || falseGains > 0.05 {
			t.Errorf("%s: want 93-97%% covered and at most 5%% false gains", c.name)
		}
	}
}

func TestIntervalOfTooFewValues(t *testing.T) {
	for count := range minEqualValues + 1 {
		interval := repeated(7, count).Interval()
		enough := count == minEqualValues
		if interval.Bounded() != enough || (interval.Low > 0) != enough {
			t.Errorf("%d equal values give %+v", count, interval)
		}
		if _, err := json.Marshal(interval); err != nil {
			t.Error(err)
		}
	}
}

func TestRateIntervalAlwaysHasWidth(t *testing.T) {
	for _, rate := range []float64{0, 0.25, 0.5, 1} {
		for _, count := range []int{0, 1, 2, 10, 10000} {
			i := repeated(rate, count).RateInterval()
			ordered := 0 <= i.Low && i.Low <= i.Mean && i.Mean <= i.High && i.High <= 1
			if !ordered || i.High-i.Low < 1/float64(count+2) {
				t.Errorf("%d times %v gives %+v", count, rate, i)
			}
		}
	}
}

func TestElo(t *testing.T) {
	for _, c := range []struct {
		rate  float64
		games int
		want  float64
	}{{0.5, 10, 0}, {0.75, 100, 190.85}, {1, 100, 921.28}, {0, 100, -921.28}, {1, 0, 0}, {Rate(-35), 100, -35}} {
		if got := Elo(c.rate, c.games); !(math.Abs(got-c.want) < 0.01) {
			t.Errorf("Elo(%v, %d) = %v, want %v", c.rate, c.games, got, c.want)
		}
	}
}
