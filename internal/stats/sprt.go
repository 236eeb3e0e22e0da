package stats

import (
	"fmt"
	"math"
)

const (
	// errorRate is both alpha and beta.
	errorRate = 0.05

	// minValues is the least count at which the sample's variance is trusted.
	minValues = 20

	// minEqualDifferences replaces minValues while all differences are equal:
	// a change that matters in one game of twenty shows by then 99% of the time.
	minEqualDifferences = 100

	// refutingErrors is the distance, in standard errors, at which a hypothesis
	// is dropped whatever the likelihood ratio. It ends a test whose mean sits
	// midway between the hypotheses, where the ratio would stay at zero.
	refutingErrors = 5
)

// Decision is where a sequential test stands.
type Decision string

// The decisions of a sequential test.
const (
	Continue Decision = "continue" // play on
	AcceptH0 Decision = "h0"       // the gain falls short of the upper hypothesis
	AcceptH1 Decision = "h1"       // the gain exceeds the lower hypothesis
)

// Status is the state of a sequential test after some values.
type Status struct {
	LLR      float64  `json:"llr"`   // log-likelihood ratio of H1 to H0
	Lower    float64  `json:"lower"` // LLR that accepts H0
	Upper    float64  `json:"upper"` // LLR that accepts H1
	Decision Decision `json:"decision"`
}

// SPRT is a sequential probability ratio test of "the gain is Elo0" (H0)
// against "the gain is Elo1" (H1), with 5% errors of each kind.
type SPRT struct{ Elo0, Elo1 float64 }

// Validate reports hypotheses that no test could tell apart.
func (t SPRT) Validate() error {
	if err := validateHypotheses(t.Elo0, t.Elo1); err != nil {
		return err
	}
	if Rate(t.Elo0) == Rate(t.Elo1) {
		return fmt.Errorf("SPRT bounds %g and %g Elo mean the same score rate", t.Elo0, t.Elo1)
	}
	return nil
}

// Test judges the mean scores of the seat-swapped pairs played so far. Call it
// as often as you like, and stop at the first decision.
func (t SPRT) Test(pairs Sample) Status {
	return sequentialTest(pairs, Rate(t.Elo0), Rate(t.Elo1), unseenSquares, minValues)
}

// MeanSPRT is [SPRT] for a mean paired difference, in the score's own units.
type MeanSPRT struct{ Mean0, Mean1 float64 }

// Validate reports hypotheses that no test could tell apart.
func (t MeanSPRT) Validate() error { return validateHypotheses(t.Mean0, t.Mean1) }

// Test judges the differences seen so far; stop at the first decision.
func (t MeanSPRT) Test(differences Sample) Status {
	needed := minValues
	if differences.squares == 0 {
		needed = minEqualDifferences
	}
	gap := t.Mean1 - t.Mean0
	return sequentialTest(differences, t.Mean0, t.Mean1, gap*gap, needed)
}

func validateHypotheses(low, high float64) error {
	gap := high - low
	if !(gap > 0) || gap*gap == 0 || math.IsInf(gap*gap, 0) {
		return fmt.Errorf("SPRT bounds %g and %g must be finite, with the first below the second", low, high)
	}
	return nil
}

// sequentialTest compares two means of a normal law, each with the variance
// that fits it best: LLR = n/2 ln((v + (m-mean0)²) / (v + (m-mean1)²)).
// extraSquares keeps v above zero, and fades as the sample grows.
func sequentialTest(s Sample, mean0, mean1, extraSquares float64, needed int) Status {
	bound := math.Log((1 - errorRate) / errorRate)
	status := Status{Lower: -bound, Upper: bound, Decision: Continue}
	if s.count == 0 {
		return status
	}
	n := float64(s.count)
	variance := (s.squares + extraSquares) / n
	above0, below1 := s.mean-mean0, mean1-s.mean
	status.LLR = n / 2 * math.Log((variance+above0*above0)/(variance+below1*below1))
	if s.count < needed {
		return status
	}

	refuted := refutingErrors * math.Sqrt(variance/n)
	switch {
	case status.LLR >= bound, above0 > max(below1, refuted):
		status.Decision = AcceptH1
	case status.LLR <= -bound, below1 > refuted:
		status.Decision = AcceptH0
	}
	return status
}
