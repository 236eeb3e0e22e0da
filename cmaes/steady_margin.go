package cmaes

import (
	"cmp"
	"math"

	"gonum.org/v1/gonum/floats"
)

// marginModel uses a game's margin as a control variate. A score is the part that its margin
// predicts, b tanh(margin / reach), plus a residual, which is mostly the luck of close games.
// The residual is kept only as far as it has a slope of its own. So where playing for the
// margin loses games, the scores take over again.
type marginModel struct {
	MarginGames float64 `json:"margin_games"`
	MeanMargin  float64 `json:"mean_margin"`
	// Running means of the products of the pairs' leads, whose ratio is b.
	ScoreByMargin  float64 `json:"score_by_margin"`
	MarginByMargin float64 `json:"margin_by_margin"`
	// Residual is a fading total of the residuals' slope, and ResidualNoise the squared length
	// that luck alone would give it.
	Residual      []float64 `json:"residual"`
	ResidualNoise float64   `json:"residual_noise"`
}

// denoise returns the scores of a batch, less the luck that the margins show in them.
func (m *marginModel) denoise(b batch, scores, margins []float64) []float64 {
	games, soft := float64(len(scores)), bounded(margins)
	m.MarginGames += games
	fresh := share(games, m.MarginGames, deviationForgetting)
	m.MeanMargin += fresh * (floats.Norm(soft, 1)/games - m.MeanMargin)
	divide(soft, marginReach*m.MeanMargin)
	for i, margin := range soft {
		soft[i] = math.Tanh(margin)
	}
	leads, softLeads := b.split(scores).leads, b.split(soft).leads
	m.ScoreByMargin += fresh * (floats.Dot(leads, softLeads)/games - m.ScoreByMargin)
	m.MarginByMargin += fresh * (floats.Dot(softLeads, softLeads)/games - m.MarginByMargin)
	// A rival that is always beaten, or never, leaves the margin as the only guide.
	const leastFactor, mostFactor, leastVariance = 0.1, 2, 1e-18
	factor := clamp(m.ScoreByMargin/max(m.MarginByMargin, leastVariance), leastFactor, mostFactor)

	kept := signalShare(m.Residual, m.ResidualNoise)
	residuals := floats.AddScaledTo(leads, leads, -factor, softLeads)
	m.addResiduals(b, residuals, 1-share(games, m.MarginGames, residualForgetting))
	for i, score := range scores {
		soft[i] = kept*score + (1-kept)*factor*soft[i]
	}
	return soft
}

func (m *marginModel) addResiduals(b batch, residuals []float64, fading float64) {
	floats.AddScaledTo(m.Residual, b.weighted(residuals), fading, m.Residual)
	m.ResidualNoise *= square(fading)
	for pair, residual := range residuals {
		z := b.draws.RawRowView(pair)
		m.ResidualNoise += square(residual) * floats.Dot(z, z)
	}
}

func (m *marginModel) check(n int) error {
	return cmp.Or(
		checkNumbers("the mean margin", 0, 10*largestValue, m.MeanMargin),
		checkNumbers("the margins' figures", 0, largestCount,
			m.MarginGames, math.Abs(m.ScoreByMargin), m.MarginByMargin, m.ResidualNoise),
		checkVector("the residual slope", m.Residual, n, -largestCount, largestCount),
	)
}
