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
	noisyStep    = 0.12
	noisyMaxStep = 0.2
	groupPairs   = 8
	groupSize    = 2*groupPairs + 2
	duelsAGroup  = 18
	wideReach    = 4
)

// noisy adapts a covariance from very noisy scores.
type noisy struct {
	Mean        []float64 `json:"mean"`
	Average     []float64 `json:"average"`
	Factor      []float64 `json:"factor"`
	Evidence    float64   `json:"evidence"`
	Ordinary    float64   `json:"ordinary"`
	Squares     float64   `json:"squares"`
	WideGap     float64   `json:"wide_gap"`
	Variance    float64   `json:"variance"`
	DuelSquare  float64   `json:"duel_square"`
	Generations int       `json:"generations"`

	settings      Settings
	groups, duels int
	draws         *mat.Dense
}

func newNoisy(settings Settings) *noisy {
	n := len(settings.Start)
	s := &noisy{
		Mean:     slices.Clone(settings.Start),
		Average:  slices.Clone(settings.Start),
		Factor:   make([]float64, n*n),
		settings: settings,
		groups:   (n + 3) / 4,
	}
	if settings.Duels {
		s.groups = (n + 11) / 12
		s.duels = s.groups * duelsAGroup
	}
	for i := range n {
		s.Factor[i*n+i] = max(cmp.Or(settings.Step, noisyStep), settings.floor(i))
	}
	return s
}

func (s *noisy) factor() *mat.Dense { return mat.NewDense(len(s.Mean), len(s.Mean), s.Factor) }

var drawValues = [4]float64{
	math.Sqrt(1 + math.Sqrt2/2), -math.Sqrt(1 + math.Sqrt2/2),
	math.Sqrt(1 - math.Sqrt2/2), -math.Sqrt(1 - math.Sqrt2/2),
}

func (s *noisy) sample(rng *rand.Rand) []Trial {
	n, pairs := len(s.Mean), s.groups*groupPairs
	draws := make([]float64, (pairs+s.duels)*n)
	for i := range draws {
		draws[i] = drawValues[rng.IntN(len(drawValues))]
	}
	s.draws = mat.NewDense(pairs+s.duels, n, draws)
	var offsets mat.Dense
	offsets.Mul(s.draws, s.factor().T())
	for k := range pairs + s.duels {
		row := offsets.RawRowView(k)
		for i, m := range s.Mean {
			room := max(0.1, min(m, 1-m), drawValues[0]*s.settings.floor(i))
			row[i] = clamp(row[i], -room, room)
		}
	}
	var trials []Trial
	for group := range s.groups {
		for k := range groupPairs {
			trials = append(trials, mirrored(s.Mean, offsets.RawRowView(group*groupPairs+k), group, false)...)
		}
		wide := shifted(s.Mean, wideReach, offsets.RawRowView(group*groupPairs))
		trials = append(trials, Trial{Point: slices.Clone(s.Mean), Group: group}, Trial{Point: wide, Group: group})
	}
	for k := range s.duels {
		trials = append(trials, mirrored(s.Mean, offsets.RawRowView(pairs+k), s.groups+k, true)...)
	}
	return trials
}

func (s *noisy) update(scores []float64) error {
	dimension, pairs := len(s.Mean), s.groups*groupPairs
	n := float64(max(dimension, 4))
	var leads, sums []float64
	var squares, drop, gap float64
	for group := range slices.Chunk(scores[:s.groups*groupSize], groupSize) {
		ranks := centredRanks(group)
		level := floats.Sum(ranks[:2*groupPairs]) / (2 * groupPairs)
		floats.AddConst(-level, ranks)
		for pair := range slices.Chunk(ranks[:2*groupPairs], 2) {
			leads, sums = append(leads, pair[0]-pair[1]), append(sums, pair[0]+pair[1])
			squares += floats.Dot(pair, pair)
		}
		drop += ranks[2*groupPairs] / float64(s.groups)
		gap -= ranks[2*groupPairs+1] / float64(s.groups)
	}
	blend := 3 / float64(s.Generations+3)
	s.Generations++
	s.WideGap += blend * (gap - s.WideGap)
	s.Variance += blend * (squares/float64(2*pairs) - s.Variance)
	trust := clamp(1.5*s.WideGap/max(s.Variance, 1e-9), 0.1, 1)
	floats.Scale(trust, leads)
	floats.Scale(trust, sums)
	evidence := trust * trust * squares
	s.Ordinary += evidence
	s.Squares += squares
	if s.duels > 0 {
		for pair := range slices.Chunk(scores[s.groups*groupSize:], 2) {
			leads = append(leads, pair[0]-pair[1])
		}
		duels := leads[pairs:]
		sum := floats.Dot(duels, duels)
		s.DuelSquare += blend * (sum/float64(s.duels) - s.DuelSquare)
		if sum > 0 {
			floats.Scale(2*math.Sqrt(2/s.DuelSquare), duels)
			evidence += floats.Dot(duels, duels)
		}
	}
	if evidence == 0 {
		return nil
	}
	heat := 1 / math.Sqrt(1+s.Evidence/(50*n*n))
	curvature := 2 * heat / n
	s.Evidence += evidence

	slope, move := make([]float64, dimension), make([]float64, dimension)
	vector(slope).MulVec(s.draws.T(), vector(leads))
	head := 1.0
	if s.settings.Warm {
		head = 8
	}
	floats.Scale(2*math.Pow(head+s.Evidence/(n*n), -0.8)/(curvature*n*n), slope)
	vector(move).MulVec(s.factor(), vector(slope))
	s.Mean = shifted(s.Mean, min(1, math.Sqrt(n)/2/floats.Norm(slope, 2)), move)
	share := min(1, (4+10*n*n/s.Evidence)*evidence/s.Evidence)
	s.Average = shifted(s.Average, share, floats.SubTo(move, s.Mean, s.Average))

	bend := mat.NewSymDense(dimension, nil)
	for k, sum := range sums {
		bend.SymRankOne(bend, sum, s.draws.RowView(k))
	}
	level := bend.Trace() / float64(dimension)
	growth := 3 * (trust*squares - 4*float64(pairs)/n*drop/curvature) / (s.Squares + 500)
	var change, second, step, next mat.Dense
	change.Scale(1/(2*curvature*(s.Ordinary+n*n*n)), bend)
	for i := range dimension {
		change.Set(i, i, (growth+4*(bend.At(i, i)-level)/(curvature*(s.Ordinary+8*n*n)))/2)
	}
	change.Scale(min(1, 0.2*math.Sqrt(float64(dimension))/change.Norm(2)), &change)
	second.Mul(&change, &change)
	step.Scale(0.5, &second)
	step.Add(&step, &change)
	next.Mul(s.factor(), &step)
	floats.Add(s.Factor, next.RawMatrix().Data)
	for i := range dimension {
		row := s.factor().RawRowView(i)
		width := floats.Norm(row, 2)
		floats.Scale(max(min(width, noisyMaxStep*math.Sqrt(heat)), s.settings.floor(i))/width, row)
	}
	return nil
}

func (s *noisy) best() []float64 { return slices.Clone(s.Average) }

func (s *noisy) covariance() mat.Symmetric {
	var covariance mat.SymDense
	covariance.SymOuterK(1, s.factor())
	return &covariance
}

func (s *noisy) check() error {
	n := len(s.settings.Start)
	return cmp.Or(
		checkVector("the mean", s.Mean, n, 0, 1),
		checkVector("the average", s.Average, n, 0, 1),
		checkVector("the factor", s.Factor, n*n, -2, 2),
		checkNumbers("the counts", 0, largestCount, s.Evidence, s.Ordinary, s.Squares, s.Variance, s.DuelSquare, float64(s.Generations)),
	)
}
