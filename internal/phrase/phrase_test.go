package phrase

import (
	"testing"

	"bottune/tuner"
	"bottune/weights"
)

func TestNumbersHaveEnoughDigits(t *testing.T) {
	alone := tuner.Game{Seats: 1, Relative: true}
	gain := func(mean, low, high float64) string {
		return Gain(alone, tuner.Outcome{Gain: &tuner.Interval{Mean: mean, Low: low, High: high}})
	}
	for _, c := range [][2]string{
		{Value(weights.Weight{Max: 1}, 0.123456), "0.1235"},
		{Value(weights.Weight{Max: 1}, 0), "0"},
		{Value(weights.Weight{Min: 0.99999, Max: 0.999999}, 0.9999973125), "0.99999731"},
		{Value(weights.Weight{Min: -1001, Max: -1000}, -1000.256), "-1,000.26"},
		{Value(weights.Weight{Min: 1000, Max: 1001}, 1000), "1,000"},
		{Value(weights.Weight{Max: 1e6}, 123456.7), "123,457"},
		{Value(weights.Weight{Min: 0.3, Max: 0.3}, 0.3), "0.3"},
		{Figure(alone, tuner.Interval{Mean: 52.345, Low: 50.111, High: 54.579}), "52.34 (50.11 to 54.58)"},
		{Figure(alone, tuner.Interval{Mean: 1000.3, Low: 1000.2, High: 1000.4}), "1,000.3 (1,000.2 to 1,000.4)"},
		{Figure(alone, tuner.Interval{Mean: 99.99912, Low: 99.99901, High: 99.99923}), "99.99912 (99.99901 to 99.99923)"},
		{Figure(tuner.Game{Seats: 2}, tuner.Interval{Mean: 0.55, Low: 0.52, High: 0.58}), "55.0% (52.0% to 58.0%)"},
		{gain(0.05, 0.04, 0.06), "+5.00% a seed (+4.00% to +6.00%)"},
		{gain(2e-6, 1e-6, 3e-6), "+0.0002% a seed (+0.0001% to +0.0003%)"},
		{gain(2e-6, 2e-6, 2e-6), "+0.0002% a seed (+0.0002% to +0.0002%)"},
		{gain(0, 0, 0), "+0.00% a seed (+0.00% to +0.00%)"},
	} {
		if c[0] != c[1] {
			t.Errorf("got %s, want %s", c[0], c[1])
		}
	}
}
