// Package cmaes finds the point with the best expected score when each score
// is one noisy trial, such as a game.
//
// Every method has the same loop: Ask for a batch of trials, score them in any
// order or in parallel, Tell the scores, and read Best when the budget is
// spent. The same settings and scores always give the same trials.
package cmaes

import (
	"errors"
	"fmt"
	"math"
	"slices"
)

// Method names an optimiser.
type Method string

const (
	// Steady is covariance matrix adaptation by many small steps, made for real
	// games. It is the default, and what the empty Method means.
	Steady Method = "steady-cma"
	// Standard is textbook active CMA-ES, with a population that keeps growing.
	Standard Method = "cma"
	// SPSA is simultaneous perturbation with the schedule of fishtest.
	SPSA Method = "spsa"
)

// Methods lists the methods, the default first.
func Methods() []Method { return []Method{Steady, Standard, SPSA} }

// Trial asks for one score. Its slices are the caller's to keep.
type Trial struct {
	// Point is to be scored by one game.
	Point []float64
	// Rival is nil or, only with Settings.Duels, the point that Point plays
	// against. The score is then Point's share of the game, in [0, 1].
	Rival []float64
	// Group counts up from 0 in each batch. The trials of a group are
	// consecutive and are compared with each other, so give them the same seed,
	// seat and opponent. A group of duels is two trials with the points swapped.
	Group int
	Role  Role
}

// Role says what a trial is for.
type Role int

const (
	// Sample is drawn from the search's distribution.
	Sample Role = iota
	// Probe lies near the mean, to measure what the samples' width costs.
	// A model of the samples should skip it.
	Probe
)

// Optimizer maximises a score. It is not safe for concurrent use.
type Optimizer interface {
	// Ask returns the next batch, and the same batch again until it is told.
	Ask() []Trial
	// Tell takes one finite score for each trial, in order; higher is better.
	// Scores that it refuses leave the optimiser as it was.
	Tell(scores []float64) error
	// Best returns the estimate of the optimum, never just a lucky trial.
	Best() []float64
	// Spread returns each coordinate's standard deviation among the trials.
	Spread() []float64
	// Correlation returns the correlation of the coordinates among the trials.
	Correlation() [][]float64
	// Save returns the state after the last Tell as JSON, for [Load].
	Save() ([]byte, error)
}

// MarginOptimizer is an Optimizer that also learns from how clearly each game
// was won or lost. New and Load return one for [Steady].
type MarginOptimizer interface {
	Optimizer
	// TellMargins is Tell for scores from 0, a loss, to 1, a win. A margin is the
	// lead over the rival, on any scale. The optimum is still that of the scores.
	TellMargins(scores, margins []float64) error
}

// Settings describe a search. Only Start is required.
type Settings struct {
	// Start is the first guess, in the box [0, 1]^n.
	Start []float64 `json:"start"`
	// Step is the first sampling width, or 0 for the method's default.
	Step float64 `json:"step,omitempty"`
	// MinStep, if not empty, is a floor on each coordinate's sampling width. It
	// keeps a coordinate explored that the caller rounds to an integer.
	MinStep []float64 `json:"min_step,omitempty"`
	// Choices, if not empty, gives each coordinate's number k of options that have
	// no order, or 0 for an ordinary coordinate. The options lie at 0, 1/(k-1), ..., 1.
	// Only Steady reads it.
	Choices []int `json:"choices,omitempty"`
	// Seed decides every random draw.
	Seed uint64 `json:"seed,string"`
	// Games is the planned number of trials, or 0 if unknown. Only SPSA reads it.
	Games int `json:"games,omitempty"`
	// Duels says that the caller can play two points against each other.
	Duels bool `json:"duels,omitempty"`
	// Warm says that Start is already tuned, so that moving takes more evidence.
	Warm bool `json:"warm,omitempty"`
}

// New returns an optimiser that searches the box [0, 1]^n.
func New(method Method, s Settings) (Optimizer, error) {
	if method == "" {
		method = Steady
	}
	return start(header{Method: method, Settings: s})
}

// NewUnbounded returns [Standard] CMA-ES for an ordinary noise-free function:
// no box, and the textbook's population of 4 + 3 ln n. Step should be about a
// quarter of the distance at which the optimum may lie.
func NewUnbounded(s Settings) (Optimizer, error) {
	return start(header{Method: Standard, Unbounded: true, Settings: s})
}

const (
	// smallestStep keeps variances clear of underflow.
	smallestStep = 1e-100
	// largestValue keeps squares, and sums of them, clear of overflow.
	largestValue = 1e100
	// largestCount is more trials than any run can make.
	largestCount = 1e15
	// mostOptions is more options than any run can try often enough.
	mostOptions = 10_000
)

func (s Settings) validate(unbounded bool) error {
	low, high := 0.0, 1.0
	if unbounded {
		low, high = -largestValue, largestValue
	}
	n := len(s.Start)
	switch {
	case n == 0:
		return errors.New("the start has no coordinates")
	case s.Step != 0 && !(s.Step >= smallestStep && s.Step <= high):
		return fmt.Errorf("the step is %g: want %g to %g, or 0 for the default", s.Step, smallestStep, high)
	case s.Games < 0:
		return fmt.Errorf("the number of games is %d: want 0 or more", s.Games)
	case len(s.Choices) > 0 && len(s.Choices) != n:
		return fmt.Errorf("the list of choices has %d values: want %d", len(s.Choices), n)
	}
	for i, k := range s.Choices {
		if k != 0 && (k < 2 || k > mostOptions) {
			return fmt.Errorf("the choice at index %d has %d options: want 2 to %d, or 0 for no choice", i, k, mostOptions)
		}
	}
	if len(s.MinStep) > 0 {
		if err := checkVector("the minimum step", s.MinStep, n, 0, high); err != nil {
			return err
		}
	}
	return checkVector("the start", s.Start, n, low, high)
}

// clone returns a copy that shares no memory with the caller's.
func (s Settings) clone() Settings {
	s.Start, s.MinStep, s.Choices = slices.Clone(s.Start), slices.Clone(s.MinStep), slices.Clone(s.Choices)
	return s
}

// options returns the number of coordinate i's options, or 0 if it is no choice.
func (s Settings) options(i int) int {
	if len(s.Choices) == 0 {
		return 0
	}
	return s.Choices[i]
}

// floor returns the least sampling width of coordinate i.
func (s Settings) floor(i int) float64 {
	if len(s.MinStep) == 0 {
		return smallestStep
	}
	return math.Max(s.MinStep[i], smallestStep)
}
