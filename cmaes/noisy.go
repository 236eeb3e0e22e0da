package cmaes

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

const (
	// coolingEvidence, times n², is the evidence by which the heat has fallen
	// to 0.7. Wide samples show the slope best, but blur a lopsided optimum.
	coolingEvidence = 70

	// hotCurvature is the curvature, summed over all axes, that the covariance
	// aims for at full heat. Wider trials would lose too often to say much.
	hotCurvature = 2.6

	// The mean's gain is noisyMeanGain (prior + evidence/n²)^-gainDecay / n² Newton
	// steps. It decays more slowly than the ideal 1/evidence, so that axes which
	// are flatter than aimed for converge too; averaging removes the extra noise.
	noisyMeanGain = 2
	gainDecay     = 0.8

	// The prior is what the start is worth: noisyColdPrior/n, plus noisyWarmPrior if it is
	// tuned. With more coordinates each width is less, so the optimum lies more
	// widths away.
	noisyColdPrior = 16
	noisyWarmPrior = 7

	// noisyLongestMove caps one move of the mean, as a share of a typical draw.
	noisyLongestMove = 0.5
	// noisyOverhang lets the mean stray this share of its room outside the box. Else
	// noise would keep pushing it off an optimum that lies on a bound.
	noisyOverhang = 0.7
)

// noisy is covariance matrix adaptation for scores that are mostly noise.
//
// Like CMA-ES it samples mean + A z and learns the mean and C = A A' from
// ranks. But one batch says very little here, so every update is a small step
// of stochastic approximation, whose size falls as evidence adds up:
//
//   - noisy_batch.go draws mirrored pairs, and reads their scores;
//   - this file moves the mean, by the differences within pairs;
//   - noisy_shape.go adapts A, by the sums of pairs;
//   - noisy_answer.go averages the mean's path into an answer.
//
// Slopes and curvatures are with respect to z. For won or lost games they are in
// units of half the log-odds of winning, and evidence, the inverse variance of
// a slope, grows by about 1 a game.
type noisy struct {
	Mean     []float64 `json:"mean"`
	Evidence float64   `json:"evidence"`
	calibration
	shape
	answer

	settings Settings
	batch    batch
}

// schedule is what the evidence so far implies for the next batch.
type schedule struct {
	size      float64 // n, for learning rates
	heat      float64 // falls from 1 towards 0
	curvature float64 // aimed for along each axis
}

func newNoisy(settings Settings) *noisy {
	return &noisy{
		Mean:     slices.Clone(settings.Start),
		shape:    newShape(settings),
		answer:   newAnswer(settings.Start),
		settings: settings,
	}
}

func (s *noisy) schedule() schedule {
	size := float64(max(len(s.Mean), smallestSize))
	heat := 1 / math.Sqrt(1+s.Evidence/(coolingEvidence*size*size))
	return schedule{size: size, heat: heat, curvature: hotCurvature * heat / size}
}

func (s *noisy) sample(rng *rand.Rand) []Trial {
	s.batch = newBatch(rng, s.settings, &s.shape, s.schedule(), s.Generations)
	return s.batch.trials(s.Mean, &s.shape)
}

func (s *noisy) update(scores []float64) error {
	now := s.schedule()
	r := s.calibration.read(s.batch, scores)
	if r.evidence == 0 {
		return nil // all tied: there is nothing to learn
	}
	s.Evidence += r.evidence
	gain := s.gain(now)
	s.moveMean(r, gain, now)
	s.answer.follow(s.Mean, r.evidence, s.Evidence, gain, now)
	s.shape.adapt(s.batch, r, now)
	s.shape.limitWidths(s.settings, now)
	return nil
}

// gain returns the length of the mean's move in z for each unit of lead.
func (s *noisy) gain(now schedule) float64 {
	prior, scale := noisyColdPrior/now.size, square(now.size)
	if s.settings.Warm {
		prior += noisyWarmPrior
	}
	return noisyMeanGain * math.Pow(prior+s.Evidence/scale, -gainDecay) / (scale * now.curvature)
}

// moveMean takes a damped Newton step: once A has adapted, the curvature is
// about the same along every axis of z.
func (s *noisy) moveMean(r reading, gain float64, now schedule) {
	var slope, move mat.VecDense
	slope.MulVec(s.batch.draws.T(), vector(r.leads))
	move.MulVec(s.factor(), &slope)
	longest := noisyLongestMove * math.Sqrt(now.size)
	floats.AddScaled(s.Mean, min(gain, longest/slope.Norm(2)), move.RawVector().Data)
	for i, width := range s.widths() {
		margin := noisyOverhang * min(width, now.leastRoom())
		s.Mean[i] = clamp(s.Mean[i], -margin, 1+margin)
	}
}

func (s *noisy) best() []float64 { return s.answer.best(s.settings, s.factor(), s.schedule()) }

func (s *noisy) covariance() mat.Symmetric {
	var covariance mat.SymDense
	covariance.SymOuterK(1, s.factor())
	return &covariance
}

func (s *noisy) check() error {
	n := len(s.settings.Start)
	return cmp.Or(
		checkVector("the mean", s.Mean, n, -1, 2),
		checkNumbers("the evidence", 0, largestCount, s.Evidence),
		s.calibration.check(),
		s.shape.check(),
		s.answer.check(n),
	)
}
