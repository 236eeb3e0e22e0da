package stats

import (
	"math"
	"math/rand/v2"
	"testing"
)

// decide feeds a test until it decides, and returns the number of values too.
func decide(t *testing.T, rng *rand.Rand, test func(Sample) Status, draw source) (Decision, int) {
	t.Helper()
	var s Sample
	for s.Count() < 100000 {
		s.Add(draw(rng))
		if decision := test(s).Decision; decision != Continue {
			return decision, s.Count()
		}
	}
	t.Fatal("the test never ended")
	return Continue, 0
}

func TestSPRTKeepsItsErrorRates(t *testing.T) {
	const matches = 3000
	allowed := errorRate + 2*math.Sqrt(errorRate*(1-errorRate)/matches)
	cases := []struct {
		name   string
		test   func(Sample) Status
		h0, h1 source
	}{
		{"0,20 Elo", SPRT{0, 20}.Test, pair(0.5, 0.1, 0.2), pair(Rate(20), 0.1, 0.2)},
		{"0,10 Elo, mostly drawn", SPRT{0, 10}.Test, pair(0.5, 0.9, 0), pair(Rate(10), 0.9, 0)},
		{"-50,50 Elo", SPRT{-50, 50}.Test, pair(Rate(-50), 0, 0), pair(Rate(50), 0, 0)},
		{"0,1 points, deviation 8", MeanSPRT{0, 1}.Test, normal(0, 8), normal(1, 8)},
		{"0,1 points, deviation 2", MeanSPRT{0, 1}.Test, normal(0, 2), normal(1, 2)},
	}
	for _, c := range cases {
		rng := rand.New(rand.NewPCG(3, 3))
		var alpha, beta, length Sample
		for range matches {
			decision, count0 := decide(t, rng, c.test, c.h0)
			alpha.Add(indicator(decision == AcceptH1))
			decision, count1 := decide(t, rng, c.test, c.h1)
			beta.Add(indicator(decision == AcceptH0))
			length.Add(float64(count0+count1) / 2)
		}
		t.Logf("%s: alpha %.1f%%, beta %.1f%%, %.0f values", c.name, 100*alpha.Mean(), 100*beta.Mean(), length.Mean())
		if max(alpha.Mean(), beta.Mean()) > allowed {
			t.Errorf("%s: an error rate is above %.3f", c.name, allowed)
		}
	}
}

func indicator(happened bool) float64 {
	if happened {
		return 1
	}
	return 0
}

func TestSPRTOnEqualValues(t *testing.T) {
	cases := []struct {
		name  string
		test  func(Sample) Status
		value float64
		want  Decision
	}{
		{"all drawn", SPRT{0, 5}.Test, 0.5, AcceptH0},
		{"all drawn, no regression", SPRT{-5, 0}.Test, 0.5, AcceptH1},
		{"all drawn, midway", SPRT{-5, 5}.Test, 0.5, AcceptH0},
		{"all won", SPRT{0, 5}.Test, 1, AcceptH1},
		{"all lost", SPRT{0, 5}.Test, 0, AcceptH0},
		{"no difference", MeanSPRT{0, 1}.Test, 0, AcceptH0},
		{"no difference, midway", MeanSPRT{-1, 1}.Test, 0, AcceptH0},
		{"a huge gain", MeanSPRT{0, 1}.Test, 1e9, AcceptH1},
	}
	for _, c := range cases {
		got, count := decide(t, nil, c.test, func(*rand.Rand) float64 { return c.value })
		if got != c.want || count < minValues || count > 1000 {
			t.Errorf("%s: %s after %d values, want %s", c.name, got, count, c.want)
		}
	}
}

func TestSPRTValidate(t *testing.T) {
	for _, bad := range [][2]float64{{5, 0}, {1, 1}, {math.NaN(), 1}, {0, math.Inf(1)}} {
		if (SPRT{bad[0], bad[1]}).Validate() == nil || (MeanSPRT{bad[0], bad[1]}).Validate() == nil {
			t.Errorf("bounds %v were accepted", bad)
		}
	}
	if (SPRT{1e5, 2e5}).Validate() == nil {
		t.Error("two bounds that both mean a rate of 1 were accepted")
	}
	if err := (SPRT{0, 5}).Validate(); err != nil {
		t.Error(err)
	}
}
