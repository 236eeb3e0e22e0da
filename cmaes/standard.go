package cmaes

import (
	"cmp"
	"errors"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

const (
	standardStep     = 0.18
	standardWarmStep = 0.09
	// standardMaxStep caps every coordinate's width in the box, where noise
	// would otherwise let it drift up.
	standardMaxStep = 0.2

	// The population is populationGrowth times the root of the trials so far
	// plus a head start, rounded up to whole groups that each share a seed.
	populationGrowth    = 3
	populationHeadStart = 500
	standardGroup       = 32
	maxPopulation       = 1 << 14

	// maxCondition bounds the ratio of the covariance's eigenvalues, so that
	// rounding cannot make one negative.
	maxCondition = 1e14
)

// standard is active CMA-ES. See [rates] for the source of the equations.
type standard struct {
	Mean        []float64 `json:"mean"`       // m
	Step        float64   `json:"step"`       // sigma
	Shape       []float64 `json:"shape"`      // C, by rows; only the upper triangle counts
	StepPath    []float64 `json:"step_path"`  // p_sigma
	ShapePath   []float64 `json:"shape_path"` // p_c
	Generations int       `json:"generations"`
	Trials      int       `json:"trials"`

	settings  Settings
	unbounded bool
	root      mat.Dense  // C^(1/2)
	normals   *mat.Dense // the batch's z_k, one a row
	steps     *mat.Dense // its y_k = C^(1/2) z_k
}

func newStandard(settings Settings, unbounded bool) *standard {
	n := len(settings.Start)
	s := &standard{
		Mean:      slices.Clone(settings.Start),
		Step:      cmp.Or(settings.Step, standardStep),
		Shape:     make([]float64, n*n),
		StepPath:  make([]float64, n),
		ShapePath: make([]float64, n),
		settings:  settings,
		unbounded: unbounded,
	}
	if settings.Warm {
		s.Step = cmp.Or(settings.Step, standardWarmStep)
	}
	for i := range n {
		s.shape().SetSym(i, i, 1)
	}
	s.limitWidths()
	_ = s.decompose() // cannot fail: the shape is diagonal
	return s
}

func (s *standard) shape() *mat.SymDense { return mat.NewSymDense(len(s.Mean), s.Shape) }

// population returns the size of the next batch and of each group in it.
func (s *standard) population() (size, group int) {
	if s.unbounded {
		size = defaultPopulation(len(s.Mean))
		return size, size
	}
	wanted := min(populationGrowth*math.Sqrt(float64(s.Trials+populationHeadStart)), maxPopulation)
	return standardGroup * int(math.Ceil(wanted/standardGroup)), standardGroup
}

func (s *standard) sample(rng *rand.Rand) []Trial {
	size, group := s.population()
	normals := make([]float64, size*len(s.Mean))
	for i := range normals {
		normals[i] = rng.NormFloat64() // (38)
	}
	s.normals, s.steps = mat.NewDense(size, len(s.Mean), normals), new(mat.Dense)
	s.steps.Mul(s.normals, &s.root) // (39)

	trials := make([]Trial, size)
	for k := range trials {
		trials[k] = Trial{Point: s.moved(s.steps.RawRowView(k)), Group: k / group} // (40)
	}
	return trials
}

// moved returns m + sigma y, clipped to the box. The update still uses y as it
// was drawn: clipped steps would skew the covariance.
func (s *standard) moved(step []float64) []float64 {
	if s.unbounded {
		return floats.AddScaledTo(make([]float64, len(step)), s.Mean, s.Step, step)
	}
	return shifted(s.Mean, s.Step, step)
}

func (s *standard) update(scores []float64) error {
	n := len(s.Mean)
	r := newRates(n, len(scores))
	parents := s.share(scores, func(place int) float64 { return max(r.weights[place], 0) })
	weights := s.share(scores, func(place int) float64 { return r.weights[place] })
	s.Generations++
	s.Trials += len(scores)
	if floats.Max(parents) == floats.Min(parents) {
		return nil // all tied: there is nothing to learn
	}

	step, normal := make([]float64, n), make([]float64, n)
	vector(step).MulVec(s.steps.T(), vector(parents))     // (41)
	vector(normal).MulVec(s.normals.T(), vector(parents)) // C^(-1/2) times that
	s.Mean = s.moved(step)                                // (42)

	// Ties spread the weights over more parents, and so shorten the step.
	parentCount := effectiveCount(parents)
	accumulate(s.StepPath, r.stepPath, parentCount, normal) // (43)
	pathLength := floats.Norm(s.StepPath, 2) / expectedLength(n)
	s.adaptShape(r, weights, step, parentCount, pathLength)
	s.Step *= math.Exp(min(1, r.stepPath/r.damping*(pathLength-1))) // (44)
	s.limitWidths()
	return s.decompose()
}

// share hands out the weights of the places. Only scores of one group are
// comparable, so the winners of the groups share the first places, and so on.
func (s *standard) share(scores []float64, weight func(place int) float64) []float64 {
	size, group := s.population()
	groups := size / group
	pooled := make([]float64, group)
	for place := range size {
		pooled[place/groups] += weight(place) / float64(groups)
	}
	var shares []float64
	for groupScores := range slices.Chunk(scores, group) {
		shares = append(shares, byRank(groupScores, func(place int) float64 { return pooled[place] })...)
	}
	return shares
}

// accumulate fades an evolution path and adds a mean step to it, scaled so that
// random selection would leave the path's distribution unchanged.
func accumulate(path []float64, rate, parentCount float64, step []float64) {
	floats.Scale(1-rate, path)
	floats.AddScaled(path, math.Sqrt(rate*(2-rate)*parentCount), step)
}

func (s *standard) adaptShape(r rates, weights, step []float64, parentCount, pathLength float64) {
	n := float64(len(s.Mean))
	kept := 1 - r.rankOne - r.rankMu*floats.Sum(weights)
	// h_sigma: while the step size is growing fast, the shape must not grow too.
	warmedUp := math.Sqrt(1 - math.Pow(1-r.stepPath, 2*float64(s.Generations)))
	if pathLength/warmedUp < 1.4+2/(n+1) {
		accumulate(s.ShapePath, r.shapePath, parentCount, step) // (45)
	} else {
		floats.Scale(1-r.shapePath, s.ShapePath)
		kept += r.rankOne * r.shapePath * (2 - r.shapePath)
	}

	shape := s.shape() // (47)
	shape.ScaleSym(kept, shape)
	shape.SymRankOne(shape, r.rankOne, vector(s.ShapePath))
	for k, weight := range weights {
		if weight < 0 {
			normal := s.normals.RawRowView(k)
			weight *= n / floats.Dot(normal, normal) // (46)
		}
		shape.SymRankOne(shape, r.rankMu*weight, s.steps.RowView(k))
	}
	ridge := shape.Trace() / maxCondition
	for i := range s.Mean {
		shape.SetSym(i, i, max(shape.At(i, i), 0)+ridge)
	}
}

// limitWidths holds each coordinate's width between its floor and the cap, and
// keeps the correlations. It also moves C's scale into sigma, which changes no
// sample but stops the two from drifting apart until one overflows.
func (s *standard) limitWidths() {
	ceiling := max(standardMaxStep, s.settings.Step)
	if s.unbounded {
		ceiling = largestValue
	}
	shape := s.shape()
	current := deviations(shape)
	widths := make([]float64, len(current))
	for i := range widths {
		widths[i] = max(min(s.Step*current[i], ceiling), s.settings.floor(i))
	}
	s.Step = floats.Max(widths)
	scales := make([]float64, len(widths))
	for i := range scales {
		scales[i] = max(widths[i]/s.Step, 1/math.Sqrt(maxCondition)) / current[i]
		s.ShapePath[i] *= scales[i]
		for j := range i + 1 {
			shape.SetSym(i, j, shape.At(i, j)*scales[i]*scales[j])
		}
	}
}

// decompose computes C^(1/2) = B D B'.
func (s *standard) decompose() error {
	var eigen mat.EigenSym
	if err := checkVector("the covariance", s.Shape, len(s.Mean)*len(s.Mean), -largestValue, largestValue); err != nil {
		return err
	}
	if !eigen.Factorize(s.shape(), true) {
		return errors.New("the covariance has no eigendecomposition")
	}
	lengths := eigen.Values(nil)
	least := floats.Max(lengths) / maxCondition
	for i, value := range lengths {
		lengths[i] = math.Sqrt(max(value, least))
	}
	var axes, scaled mat.Dense
	eigen.VectorsTo(&axes)
	scaled.Apply(func(_, j int, x float64) float64 { return x * lengths[j] }, &axes)
	s.root.Mul(&scaled, axes.T())
	return nil
}

func (s *standard) best() []float64 { return slices.Clone(s.Mean) }

func (s *standard) covariance() mat.Symmetric {
	var covariance mat.SymDense
	covariance.ScaleSym(square(s.Step), s.shape())
	return &covariance
}

func (s *standard) check() error {
	n := len(s.settings.Start)
	low, high := 0.0, 1.0
	if s.unbounded {
		low, high = -math.MaxFloat64, math.MaxFloat64
	}
	if err := cmp.Or(
		checkVector("the mean", s.Mean, n, low, high),
		checkVector("the covariance", s.Shape, n*n, -2, 2),
		checkVector("the step path", s.StepPath, n, -largestCount, largestCount),
		checkVector("the shape path", s.ShapePath, n, -largestCount, largestCount),
		checkNumbers("the step", smallestStep, largestValue, s.Step),
		checkNumbers("the counts", 0, largestCount, float64(s.Generations), float64(s.Trials)),
	); err != nil {
		return err
	}
	if err := checkVector("the covariance's diagonal", deviations(s.shape()), n, 1/maxCondition, 2); err != nil {
		return err
	}
	return s.decompose()
}
