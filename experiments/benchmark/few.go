package main

import (
	_ "embed"
	"encoding/json"
	"fmt"
	"io"
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"bottune/experiments/benchmark/problems"
)

var budgets = []int{300, 1000, 3000}

//go:embed best.json
var bestFile []byte

// testSets is how many sets of unseen seeds the runs take turns on, so that no set's luck counts for all.
const testSets = 20

// A yardstick measures answers from one start of one problem.
type yardstick struct {
	problems.Problem
	start  []float64
	scores []float64 // the start's, on every set of seeds
	gap    float64   // the gain of the best known weights
}

func newYardstick(p problems.Problem, start, bestScores []float64) yardstick {
	y := yardstick{Problem: p, start: start, scores: p.Test(start, 0, len(bestScores))}
	gap, standardError := meanAndError(y.gains(bestScores, 0))
	// A share of a gap that is too small to measure would be all noise.
	const leastErrors = 5
	y.gap = max(gap, leastErrors*standardError*math.Sqrt(testSets))
	return y
}

// gains compares scores with the start's, from the seed of some number on.
func (y yardstick) gains(scores []float64, first int) []float64 {
	gains := make([]float64, len(scores))
	for i, score := range scores {
		gains[i] = y.Plan.Game.Gain(score, y.scores[first+i])
	}
	return gains
}

// measure returns the percentage of the gap that an answer closes, and whether it is clearly worse than the start.
func (y yardstick) measure(answer []float64, run int) (closed float64, worse bool) {
	first := run % testSets * y.Tests
	gain, standardError := meanAndError(y.gains(y.Test(answer, first, y.Tests), first))
	return 100 * gain / y.gap, gain < -2*standardError
}

// A tally holds a method's figures for each run: three budgets from the careless start, three
// from the good one, their mean, and the percentage of answers from the good start that are worse.
type tally [8][]float64

func newTally(runs int) (t tally) {
	for column := range t {
		t[column] = make([]float64, runs)
	}
	return t
}

func (t tally) print(out io.Writer, problem, method string) {
	row := []string{problem, method}
	for _, runs := range t {
		row = append(row, cell(runs))
	}
	printRow(out, row...)
}

// printFew shows how much of the gap to the best known weights each method closes.
func (e experiment) printFew(out io.Writer) error {
	var best map[string][]float64
	if err := json.Unmarshal(bestFile, &best); err != nil {
		return err
	}
	printHeading(out, "problem", "method", "careless: 300", "1,000", "3,000", "good: 300", "1,000", "3,000",
		"mean", "worse")
	tallies := map[string][]tally{} // by method, and then by problem
	for _, p := range e.problems {
		bestScores := p.Test(best[p.Name], 0, testSets*p.Tests)
		careless, good := newYardstick(p, p.Plan.Weights.Initial(), bestScores), newYardstick(p, p.Good, bestScores)
		for _, method := range e.methods {
			t, err := e.tally(method, careless, good)
			if err != nil {
				return fmt.Errorf("%s on %s: %w", method, p.Name, err)
			}
			t.print(out, p.Name, method)
			tallies[method] = append(tallies[method], t)
		}
	}
	for _, method := range e.methods {
		e.printMean(out, "all", method, tallies[method], func(problems.Problem) bool { return true })
		e.printMean(out, "put aside", method, tallies[method], func(p problems.Problem) bool { return p.Aside })
	}
	return nil
}

func (e experiment) tally(method string, careless, good yardstick) (tally, error) {
	const meanColumn, worseColumn = 6, 7
	t := newTally(e.runs)
	for run := range e.runs {
		for side, y := range []yardstick{careless, good} {
			answers, err := tune(y.Problem, method, e.seed+int64(run), y.start, budgets...)
			if err != nil {
				return t, err
			}
			for i, answer := range answers {
				closed, worse := y.measure(answer, run)
				t[side*len(budgets)+i][run] = closed
				t[meanColumn][run] += closed / meanColumn
				if worse && side == 1 {
					t[worseColumn][run] += 100 / float64(len(budgets))
				}
			}
		}
	}
	return t, nil
}

// printMean shows the mean over some of the problems, if there are any.
func (e experiment) printMean(out io.Writer, name, method string, tallies []tally, counts func(problems.Problem) bool) {
	total, count := newTally(e.runs), 0.0
	for i, t := range tallies {
		if !counts(e.problems[i]) {
			continue
		}
		count++
		for column, runs := range t {
			floats.Add(total[column], runs)
		}
	}
	if count == 0 {
		return
	}
	for _, runs := range total {
		floats.Scale(1/count, runs)
	}
	total.print(out, name, method)
}

// printBest prints best.json. Each method makes long runs from the good start, and the best answer is
// chosen on seeds that neither tuning nor printFew plays.
func (e experiment) printBest(out io.Writer) error {
	const games, testSetsEach = 60_000, 10
	best := map[string][]float64{}
	for _, p := range e.problems {
		test := func(vector []float64) float64 {
			return stat.Mean(p.Test(vector, testSets*p.Tests, testSetsEach*p.Tests), nil)
		}
		best[p.Name] = p.Good
		record := test(p.Good)
		for _, method := range e.methods {
			for run := range e.runs {
				answers, err := tune(p, method, e.seed+int64(run), p.Good, games)
				if err != nil {
					return fmt.Errorf("%s on %s: %w", method, p.Name, err)
				}
				if score := test(answers[0]); p.Plan.Game.Gain(score, record) > 0 {
					best[p.Name], record = answers[0], score
				}
			}
		}
	}
	return json.NewEncoder(out).Encode(best)
}
