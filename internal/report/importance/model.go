package importance

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"bottune/weights"
)

// A Scale says what the games' results are. Higher is always better.
type Scale int

// The scales.
const (
	Points   Scale = iota // against rivals: 1 for a win and 0 for a loss
	Absolute              // comparable from seed to seed
	Relative              // on a scale that each seed has to itself
)

// A Game is one candidate's result.
type Game struct {
	Weights []float64
	Result  float64
}

// A Group is the games that shared a seed, a seat and an opponent.
type Group struct {
	Games []Game
	Duel  bool // its two candidates played each other, once from each side
}

const (
	folds = 40
	// Fewer groups, or fewer games for each coefficient, leave the jackknife nothing to go by.
	fewestGroups        = 8
	gamesPerCoefficient = 5
	// ridge keeps the fit solvable where a weight took under three values.
	ridge = 1e-9
)

// A Model gathers games. Each weight that is not frozen has two features: its offset from the
// answer in the unit box, and the square of that.
type Model struct {
	table  weights.Table
	answer []float64
	scale  Scale
	free   []int     // each axis's index in the table
	centre []float64 // the answer in the unit box, by axis
	folds  []fold
}

// A fold holds the normal equations, X'WX b = X'y, of a share of the groups.
type fold struct {
	products *mat.SymDense
	moments  *mat.VecDense
	games    int
}

// New returns an empty model of the strength round an answer.
func New(table weights.Table, answer []float64, scale Scale) *Model {
	m := &Model{table: table, answer: answer, scale: scale}
	for i, w := range table {
		if !w.Frozen {
			m.free, m.centre = append(m.free, i), append(m.centre, w.ToUnit(answer[i]))
		}
	}
	return m
}

func (m *Model) size() int { return 2 * len(m.free) }

func (m *Model) newFold() fold {
	return fold{products: mat.NewSymDense(m.size(), nil), moments: mat.NewVecDense(m.size(), nil)}
}

// unit converts the fit's units to those of an Effect.
func (m *Model) unit() float64 {
	const eloPerLogOdds = 400 / math.Ln10
	if m.scale == Points {
		return eloPerLogOdds
	}
	return 1
}

// Add takes in a group, which should be free of probes.
func (m *Model) Add(g Group) {
	n := len(g.Games)
	if n < 2 || len(m.free) == 0 {
		return
	}
	features, results := make([][]float64, n), make([]float64, n)
	meanFeatures := make([]float64, m.size())
	for k, game := range g.Games {
		features[k], results[k] = m.features(game.Weights), game.Result
		floats.AddScaled(meanFeatures, 1/float64(n), features[k])
	}
	if magnitude := floats.Norm(results, 1) / float64(n); m.scale == Relative && magnitude > 0 {
		floats.Scale(1/magnitude, results)
	}
	mean := floats.Sum(results) / float64(n)

	// For points this is the first Newton step of a logistic regression, as in Peto's odds ratio.
	reach, slope := 1.0, 1.0
	switch {
	case g.Duel:
		reach, slope = 2, 0.25 // the rival is as far to the other side, and the game is even
	case m.scale == Points:
		slope = mean * (1 - mean) * float64(n) / float64(n-1)
	}
	f := m.emptiestFold()
	f.games += n
	for k, row := range features {
		floats.Sub(row, meanFeatures)
		x := mat.NewVecDense(len(row), row)
		f.products.SymRankOne(f.products, slope*reach*reach, x)
		f.moments.AddScaledVec(f.moments, reach*(results[k]-mean), x)
	}
}

func (m *Model) features(vector []float64) []float64 {
	row := make([]float64, m.size())
	for axis, i := range m.free {
		offset := m.table[i].ToUnit(vector[i]) - m.centre[axis]
		row[2*axis], row[2*axis+1] = offset, offset*offset
	}
	return row
}

func (m *Model) emptiestFold() *fold {
	if len(m.folds) < folds {
		m.folds = append(m.folds, m.newFold())
	}
	emptiest := &m.folds[0]
	for k := range m.folds {
		if m.folds[k].games < emptiest.games {
			emptiest = &m.folds[k]
		}
	}
	return emptiest
}

// coefficients holds a slope and a bend for each axis.
type coefficients []float64

func (c coefficients) change(axis int, offset float64) float64 {
	return c[2*axis]*offset + c[2*axis+1]*offset*offset
}

// fit solves for all the games, and then without each fold in turn.
func (m *Model) fit() (whole coefficients, partial []coefficients, ok bool) {
	if len(m.folds) < fewestGroups {
		return nil, nil, false
	}
	total := m.newFold()
	for _, f := range m.folds {
		total.products.AddSym(total.products, f.products)
		total.moments.AddVec(total.moments, f.moments)
		total.games += f.games
	}
	if whole, ok = total.solve(); !ok || total.games < gamesPerCoefficient*m.size() {
		return nil, nil, false
	}
	rest := m.newFold()
	for _, f := range m.folds {
		rest.products.ScaleSym(-1, f.products)
		rest.products.AddSym(rest.products, total.products)
		rest.moments.SubVec(total.moments, f.moments)
		c, ok := rest.solve()
		if !ok {
			return nil, nil, false
		}
		partial = append(partial, c)
	}
	return whole, partial, true
}

func (f fold) solve() (coefficients, bool) {
	n, damping := f.moments.Len(), ridge*f.products.Trace()
	for i := range n {
		f.products.SetSym(i, i, f.products.At(i, i)+damping/float64(n))
	}
	var factors mat.Cholesky
	var solution mat.VecDense
	if !factors.Factorize(f.products) || factors.SolveVecTo(&solution, f.moments) != nil {
		return nil, false
	}
	c := solution.RawVector().Data
	return c, !slices.ContainsFunc(c, func(x float64) bool { return math.IsNaN(x) || math.IsInf(x, 0) })
}

// WithoutProbes drops the games whose candidates lie much nearer to the group's middle than the
// rest, or much farther. They move all weights at once, so they cannot tell one from another.
func WithoutProbes(table weights.Table, games []Game) []Game {
	const ratio = 3.5 // of squared distances; ordinary candidates stay within 3
	if len(games) <= 2 {
		return games
	}
	distances := make([]float64, len(games))
	units := make([]float64, len(games))
	for i, w := range table {
		if w.Frozen {
			continue
		}
		for k, game := range games {
			units[k] = w.ToUnit(game.Weights[i])
		}
		middle := floats.Sum(units) / float64(len(units))
		for k, unit := range units {
			distances[k] += (unit - middle) * (unit - middle)
		}
	}
	median := slices.Sorted(slices.Values(distances))[len(games)/2]
	var kept []Game
	for k, game := range games {
		if median/ratio <= distances[k] && distances[k] <= median*ratio {
			kept = append(kept, game)
		}
	}
	return kept
}
