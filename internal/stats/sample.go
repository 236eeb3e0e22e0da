// Package stats turns game results into intervals, Elo and sequential tests.
package stats

// Sample holds the running count, mean and variance of finite values, by
// Welford's method. The zero value is empty.
type Sample struct {
	count   int
	mean    float64
	squares float64 // sum of squared deviations from the mean
	cubes   float64 // and of cubed ones
}

// Add records one value.
func (s *Sample) Add(x float64) {
	s.count++
	deviation := x - s.mean
	n := float64(s.count)
	s.mean += deviation / n
	s.cubes += deviation / n * (deviation*deviation*(n-1)*(n-2)/n - 3*s.squares)
	// The conversion forbids a fused multiply-add, so all machines agree.
	s.squares += float64(deviation * (x - s.mean))
}

// Count returns the number of values.
func (s Sample) Count() int { return s.count }

// Mean returns the mean, or 0 for an empty sample.
func (s Sample) Mean() float64 { return s.mean }

// Variance returns the unbiased variance, or 0 for fewer than two values.
func (s Sample) Variance() float64 {
	if s.count < 2 {
		return 0
	}
	return s.squares / float64(s.count-1)
}
