package cmaes

import (
	"cmp"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/mat"
)

// format numbers the layout of a saved state.
const format = 2

// strategy is what differs between the methods. Its exported fields are its
// saved state, and only update may change them.
type strategy interface {
	// sample draws a batch, and remembers of it what update needs.
	sample(rng *rand.Rand) []Trial
	update(scores []float64) error
	best() []float64
	covariance() mat.Symmetric
	// check reports a loaded state that update could not have produced.
	check() error
}

// header is the part of the state that all methods share.
type header struct {
	Format    int      `json:"format"`
	Method    Method   `json:"method"`
	Unbounded bool     `json:"unbounded,omitempty"`
	Settings  Settings `json:"settings"`
	// Batches counts the batches told. With the seed it is the whole state of
	// the random generator, which is keyed afresh for each batch.
	Batches uint64 `json:"batches"`
}

type savedState struct {
	header
	State json.RawMessage `json:"state"`
}

// optimizer wraps a strategy in the checks and bookkeeping of [Optimizer].
type optimizer struct {
	header
	strategy strategy
	asked    []Trial // the batch that awaits its scores
}

func start(h header) (Optimizer, error) {
	o, err := newOptimizer(h)
	if err != nil {
		return nil, err
	}
	return o.public(), nil
}

// marginOptimizer is an optimizer whose strategy can use margins.
type marginOptimizer struct {
	*optimizer
	steady *steady
}

func (o *optimizer) public() Optimizer {
	if s, ok := o.strategy.(*steady); ok {
		return marginOptimizer{o, s}
	}
	return o
}

func newOptimizer(h header) (*optimizer, error) {
	if err := h.Settings.validate(h.Unbounded); err != nil {
		return nil, err
	}
	h.Format, h.Settings = format, h.Settings.clone()
	o := &optimizer{header: h}
	switch {
	case h.Method == Standard:
		o.strategy = newStandard(h.Settings, h.Unbounded)
	case h.Unbounded:
		return nil, fmt.Errorf("optimiser %q cannot be unbounded", h.Method)
	case h.Method == Steady:
		o.strategy = newSteady(h.Settings)
	case h.Method == SPSA:
		o.strategy = newSPSA(h.Settings)
	default:
		return nil, fmt.Errorf("unknown optimiser %q: want %s, %s or %s", h.Method, Steady, Standard, SPSA)
	}
	return o, nil
}

// Load returns an optimiser that goes on exactly as the saved one would have. A search that an earlier
// release saved with another core for [Steady] goes on from the same answer, but by other trials.
func Load(saved []byte) (Optimizer, error) {
	o, err := load(saved)
	if err != nil {
		return nil, fmt.Errorf("saved optimiser: %w", err)
	}
	return o.public(), nil
}

func load(data []byte) (*optimizer, error) {
	var saved savedState
	if err := json.Unmarshal(data, &saved); err != nil {
		return nil, err
	}
	if saved.Format < 1 || saved.Format > format {
		return nil, fmt.Errorf("its format is %d, and this version reads formats 1 to %d", saved.Format, format)
	}
	o, err := newOptimizer(saved.header)
	if err != nil {
		return nil, err
	}
	if s, ok := o.strategy.(*steady); ok && saved.Format == 1 {
		err = s.migrate(saved.State)
	} else {
		err = unmarshalComplete(saved.State, o.strategy)
	}
	if err != nil {
		return nil, err
	}
	return o, o.strategy.check()
}

// unmarshalComplete refuses a state that lacks a field, which would otherwise
// silently keep its starting value.
func unmarshalComplete(data []byte, into strategy) error {
	fresh, err := json.Marshal(into)
	if err != nil {
		return err
	}
	var wanted, given map[string]json.RawMessage
	if json.Unmarshal(fresh, &wanted) != nil || json.Unmarshal(data, &given) != nil {
		return errors.New("its state is missing or is not an object")
	}
	for field := range wanted {
		if value, ok := given[field]; !ok || string(value) == "null" {
			return fmt.Errorf("its state lacks %q", field)
		}
	}
	return json.Unmarshal(data, into)
}

func (o *optimizer) Save() ([]byte, error) {
	state, err := json.Marshal(o.strategy)
	if err != nil {
		return nil, fmt.Errorf("saving the optimiser: %w", err)
	}
	return json.Marshal(savedState{o.header, state})
}

func (o *optimizer) Ask() []Trial {
	var key [32]byte
	binary.LittleEndian.PutUint64(key[:], o.Settings.Seed)
	binary.LittleEndian.PutUint64(key[8:], o.Batches)
	o.asked = o.strategy.sample(rand.New(rand.NewChaCha8(key)))
	return o.asked
}

func (o *optimizer) Tell(scores []float64) error {
	if err := o.checkScores(scores); err != nil {
		return err
	}
	return o.learn(scores)
}

func (o marginOptimizer) TellMargins(scores, margins []float64) error {
	if err := cmp.Or(
		o.checkScores(scores),
		checkVector("the list of scores", scores, len(o.asked), 0, 1),
		checkVector("the list of margins", margins, len(o.asked), -math.MaxFloat64, math.MaxFloat64),
	); err != nil {
		return err
	}
	return o.learn(o.steady.denoise(o.steady.batch, scores, margins))
}

func (o *optimizer) checkScores(scores []float64) error {
	if o.asked == nil {
		return errors.New("no trials await scores: call Ask before each Tell")
	}
	if len(scores) != len(o.asked) {
		return fmt.Errorf("got %d scores for %d trials", len(scores), len(o.asked))
	}
	for i, score := range scores {
		if math.IsNaN(score) || math.IsInf(score, 0) {
			return fmt.Errorf("trial %d scored %v: want a finite number", i, score)
		}
		if o.asked[i].Rival != nil && (score < 0 || score > 1) {
			return fmt.Errorf("trial %d is a duel and scored %v: want a share from 0 to 1", i, score)
		}
	}
	return nil
}

func (o *optimizer) learn(scores []float64) error {
	if err := o.strategy.update(scores); err != nil {
		return err
	}
	o.asked = nil
	o.Batches++
	return nil
}

func (o *optimizer) Best() []float64 { return o.strategy.best() }

func (o *optimizer) Spread() []float64 { return deviations(o.strategy.covariance()) }

func (o *optimizer) Correlation() [][]float64 {
	covariance := o.strategy.covariance()
	spread := deviations(covariance)
	rows := make([][]float64, len(spread))
	for i := range rows {
		rows[i] = make([]float64, len(spread))
		for j := range rows[i] {
			rows[i][j] = clamp(covariance.At(i, j)/(spread[i]*spread[j]), -1, 1)
		}
		rows[i][i] = 1
	}
	return rows
}
