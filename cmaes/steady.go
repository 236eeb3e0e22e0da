package cmaes

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"
)

const (
	// The gain is meanGain reach youth^gainCooling / √(prior + evidence). The prior is what the start
	// is worth: coldPrior n√n, plus warmPrior n² if it is tuned.
	meanGain    = 0.92
	gainCooling = 0.14
	coldPrior   = 3.5
	warmPrior   = 12.0

	// longestMove caps one move of the mean, as a share of a typical draw.
	longestMove = 0.6
	// overhang lets the mean stray this share of its room outside the box. Else noise would
	// keep pushing it off an optimum that lies on a bound.
	overhang = 0.3
	// startPull is how fast a young mean forgets its early moves, which were mostly luck. Duels
	// from a cold start have far to go and much evidence a game, so the full pull would hold them back.
	startPull = 0.85
	duelPull  = 0.3

	// A search is young until its age is about youthAge, and cools from about coolingGames n² on.
	youthAge     = 2.5
	coolingGames = 150.0
	coolingPower = 0.2

	// An average of the mean's path remembers about the last 1/forgetting of the evidence.
	recentForgetting = 9.0
	longForgetting   = 1.5

	// A caution is the squared difference, in units of the mean's random walk, of which half is
	// put down to luck.
	longCaution  = 0.22
	startCaution = 7.0
)

// steady is covariance matrix adaptation by many small steps.
//
// Like CMA-ES it samples mean + A z, and learns the mean and C = A A' from the scores. But one
// batch of games says little, so no update trusts it far. And scores count by their size rather
// than their rank, so that the optimum is that of the mean score and not of the median.
//
//   - steady_batch.go draws mirrored pairs, and steady_scores.go reads their scores;
//   - this file moves the mean by the differences within pairs, and averages its path;
//   - steady_shape.go adapts the shape of A, by the sums of pairs;
//   - steady_size.go adapts the size of A, by probes near the mean and far from it;
//   - steady_cliff.go softens the falls that only wide samples suffer;
//   - steady_widths.go limits the widths, and favours coordinates that travel;
//   - steady_margin.go takes noise out of wins and losses, by their margins;
//   - steady_choice.go learns the coordinates whose values have no order.
//
// Scores are in units of their standard deviation on one seed, and slopes and curvatures are
// with respect to z.
type steady struct {
	Mean   []float64 `json:"mean"`
	Recent []float64 `json:"recent_average"`
	Long   []float64 `json:"long_average"`
	// Evidence is the inverse variance of a slope. It grows by 1 a game, and more for a duel.
	Evidence float64 `json:"evidence"`
	// Age is Σ evidence × curvature². At about 1 the optimum is known to within a width.
	Age float64 `json:"age"`
	scoreUnits
	ellipsoid
	sizeControl
	fallModel
	marginModel
	choices

	settings Settings
	batch    pairBatch
}

func newSteady(settings Settings) *steady {
	s := &steady{
		Mean:        slices.Clone(settings.Start),
		Recent:      slices.Clone(settings.Start),
		Long:        slices.Clone(settings.Start),
		ellipsoid:   newEllipsoid(len(settings.Start), cmp.Or(settings.Step, startWidth)),
		marginModel: marginModel{Residual: make([]float64, len(settings.Start))},
		choices:     newChoices(settings),
		settings:    settings,
	}
	s.resize(1)
	return s
}

// size is n, for learning rates.
func (s *steady) size() float64 { return float64(max(len(s.Mean), smallestSize)) }

// youth falls from 1 towards 0 as the optimum becomes known.
func (s *steady) youth() float64 { return 1 / (1 + s.Age/youthAge) }

// heat falls from 1 towards 0 very slowly, and narrows the samples, whose blur would else
// outweigh the noise in the end.
func (s *steady) heat() float64 {
	return math.Pow(1+s.Evidence/(coolingGames*square(s.size())), -coolingPower)
}

func (s *steady) prior() float64 {
	prior := coldPrior * math.Pow(s.size(), 1.5)
	if s.settings.Warm {
		prior += warmPrior * square(s.size())
	}
	return prior
}

// gain is the mean's move in z for each unit of lead. As it falls with the root of the evidence,
// luck alone moves the mean about one width, however long the run. That needs no curvature.
func (s *steady) gain() float64 {
	return meanGain * s.reach() * math.Pow(s.youth(), gainCooling) / math.Sqrt(s.prior()+s.Evidence)
}

// walk is the variance in z that luck leaves in the mean where no slope pulls it back.
func (s *steady) walk() float64 { return square(s.gain()) * s.Evidence }

func (s *steady) sample(rng *rand.Rand) []Trial {
	s.batch = s.plan(rng)
	return s.trials(rng)
}

func (s *steady) update(scores []float64) error {
	r, informative := s.read(s.batch, s.cushion(s.batch, scores))
	if !informative {
		s.resize(tiedGrowth)
		return nil
	}
	s.Evidence += r.evidence
	s.moveMean(r)
	s.average(r.evidence)
	s.choices.learn(s.batch, r, s.Evidence)

	growth := s.sizeControl.growth(r, s.heat()*(1-crowdedCut*s.crowding()))
	curvature := s.curvature(s.size())
	s.Age += square(curvature) * r.evidence
	s.ellipsoid.adapt(s.batch, r.sums, curvature)
	s.widenTravellers(r.evidence)
	s.resize(growth)
	return nil
}

// moveMean adds gain A Σ lead z. The pull towards the start makes a young mean like that of
// Nesterov's dual averaging, in which early and late games count alike.
func (s *steady) moveMean(r pairReading) {
	slope := s.batch.weighted(r.leads)
	gain := min(s.gain(), longestMove*math.Sqrt(s.size())/floats.Norm(slope, 2))
	pull := startPull
	if s.settings.Duels && !s.settings.Warm {
		pull = duelPull
	}
	pull *= s.youth() * r.evidence / (s.prior() + s.Evidence)
	leastRoom := s.leastRoom()
	for i, along := range s.mix(slope) {
		moved := s.Mean[i] + gain*s.batch.widths[i]*along - pull*(s.Mean[i]-s.settings.Start[i])
		margin := overhang * min(s.Widths[i], leastRoom)
		s.Mean[i] = clamp(moved, -margin, 1+margin)
	}
}

func (s *steady) average(evidence float64) {
	recent, long := share(evidence, s.Evidence, recentForgetting), share(evidence, s.Evidence, longForgetting)
	for i, m := range s.Mean {
		s.Recent[i] += recent * (m - s.Recent[i])
		s.Long[i] += long * (m - s.Long[i])
	}
}

// best begins with the recent average. The long one has less noise, but lags while the search is
// young, and a tuned start has no noise at all. So it gives up as much of its difference from each
// of those as luck explains.
func (s *steady) best() []float64 {
	point := slices.Clone(s.Recent)
	s.discount(point, s.Long, longCaution*s.walk()*(1-s.youth()))
	if s.settings.Warm {
		s.discount(point, s.settings.Start, startCaution*s.walk()*s.youth())
	}
	point = shifted(point, 0, point)
	s.choices.setLikeliest(point)
	return point
}

// discount moves each coordinate towards a target by the share luck / (luck + d²), where d is
// their distance in widths. d² is half the coordinate's own and half the mean of all.
func (s *steady) discount(point, target []float64, luck float64) {
	if luck == 0 {
		return
	}
	squares, meanSquare := s.squaredDistances(point, target)
	for i, own := range squares {
		point[i] += (target[i] - point[i]) * luck / (luck + (own+meanSquare)/2)
	}
}

func (s *steady) check() error {
	n := len(s.settings.Start)
	return cmp.Or(
		checkVector("the mean", s.Mean, n, -1, 2),
		checkVector("the recent average", s.Recent, n, -1, 2),
		checkVector("the long average", s.Long, n, -1, 2),
		checkNumbers("the evidence", 0, largestCount, s.Evidence, s.Age),
		s.scoreUnits.check(),
		s.ellipsoid.check(n),
		s.sizeControl.check(),
		s.fallModel.check(),
		s.marginModel.check(n),
		s.choices.check(s.settings),
	)
}
