package tuner

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"bottune/internal/stats"
)

// pairing decides whether a round's games share a seed. If the seats' results correlate by ρ, the
// mean of two on one seed has the variance σ²(1+ρ)/2, and of two on separate seeds σ²/2. So a shared seed
// pays where it cancels a seat's luck, and wastes games where the second only repeats the first.
// A round's mean is unbiased either way, so rounds of both kinds make one sample.
type pairing struct {
	bySeat   []stats.Sample
	sums     stats.Sample
	separate bool
}

// pilotRounds are played before each look at the correlation.
const pilotRounds = 12

func (p *pairing) add(values []float64) {
	if p.bySeat == nil {
		p.bySeat = make([]stats.Sample, len(values))
	}
	for seat, value := range values {
		p.bySeat[seat].Add(value)
	}
	p.sums.Add(floats.Sum(values))
}

// review parts the seats for good once their correlation is two standard errors above zero.
func (p *pairing) review() {
	const standardErrors = 2
	apart := 0.0 // the variance of a round's sum, were its games independent
	for _, seat := range p.bySeat {
		apart += seat.Variance()
	}
	if seats := float64(len(p.bySeat)); apart > 0 && !p.separate {
		correlation := (p.sums.Variance() - apart) / ((seats - 1) * apart)
		p.separate = correlation*math.Sqrt(float64(p.sums.Count())*seats*(seats-1)/2) > standardErrors
	}
}
