// Noisy compares the optimisers on synthetic problems with game noise. It
// prints a Markdown table of the Elo that each one's answer loses to the optimum.
//
//	go run ./experiments/noisy -runs 20 -budgets 2000,20000
package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"math"
	"os"
	"strconv"
	"strings"

	"bottune/cmaes"
	"bottune/experiments/noisy/synthetic"
	"bottune/internal/stats"
)

// experiment is one table.
type experiment struct {
	averaged []synthetic.Problem // those in the geometric mean
	extra    []synthetic.Problem
	methods  []cmaes.Method
	budgets  []int
	runs     int
	distance float64
	settings cmaes.Settings
}

func main() {
	e, err := parse(os.Args[1:])
	if err == nil {
		err = e.print(os.Stdout)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "noisy:", err)
		os.Exit(2)
	}
}

func parse(args []string) (experiment, error) {
	var e experiment
	flags := flag.NewFlagSet("noisy", flag.ExitOnError)
	problems := flags.String("problems", "benchmark", "set of problems: benchmark or varied")
	methods := flags.String("methods", "steady-cma,noisy-cma,cma,spsa", "optimisers, separated by commas")
	budgets := flags.String("budgets", "2000,20000,200000", "games a run, separated by commas")
	flags.IntVar(&e.runs, "runs", 10, "runs a cell")
	flags.Float64Var(&e.distance, "distance", 1, "share of the usual distance from start to optimum")
	flags.Uint64Var(&e.settings.Seed, "seed", 1, "seed of the first run")
	flags.BoolVar(&e.settings.Duels, "duels", false, "let points play each other, where games are won or lost")
	flags.BoolVar(&e.settings.Warm, "warm", false, "tell the optimisers that the start is already tuned")
	if err := flags.Parse(args); err != nil {
		return e, err
	}
	switch {
	case flags.NArg() > 0:
		return e, fmt.Errorf("unexpected argument %q", flags.Arg(0))
	case e.runs < 2:
		return e, errors.New("-runs must be at least 2, for a standard error")
	case !(e.distance >= 0 && e.distance <= 1):
		return e, errors.New("-distance must be from 0 to 1")
	case *problems == "benchmark":
		e.averaged, e.extra = synthetic.Benchmark(), []synthetic.Problem{synthetic.Coverage()}
	case *problems == "varied":
		e.averaged = synthetic.Varied()
	default:
		return e, fmt.Errorf("unknown problems %q: want benchmark or varied", *problems)
	}
	for method := range strings.SplitSeq(*methods, ",") {
		e.methods = append(e.methods, cmaes.Method(method))
	}
	for budget := range strings.SplitSeq(*budgets, ",") {
		games, err := strconv.Atoi(budget)
		if err != nil || games < 1 {
			return e, fmt.Errorf("budget %q is not a positive number of games", budget)
		}
		e.budgets = append(e.budgets, games)
	}
	return e, nil
}

func (e experiment) print(out io.Writer) error {
	heading := []string{"games", "method"}
	for _, p := range e.averaged {
		heading = append(heading, p.Name)
	}
	heading = append(heading, "mean")
	for _, p := range e.extra {
		heading = append(heading, p.Name)
	}
	fmt.Fprintf(out, "| %s |\n|%s\n", strings.Join(heading, " | "), strings.Repeat("---|", len(heading)))

	for _, games := range e.budgets {
		for _, method := range e.methods {
			averaged, err := e.measure(e.averaged, method, games)
			if err != nil {
				return err
			}
			extra, err := e.measure(e.extra, method, games)
			if err != nil {
				return err
			}
			fmt.Fprintf(out, "| %d | %s |", games, method)
			for _, cell := range append(append(averaged, geometricMean(averaged)), extra...) {
				fmt.Fprintf(out, " %s |", cell)
			}
			fmt.Fprintln(out)
		}
	}
	return nil
}

// measure returns the mean Elo lost on each problem.
func (e experiment) measure(problems []synthetic.Problem, method cmaes.Method, games int) ([]estimate, error) {
	var cells []estimate
	for _, p := range problems {
		var losses stats.Sample
		for run := range e.runs {
			settings := e.settings
			settings.Games = games
			settings.Seed += uint64(run)
			settings.Duels = settings.Duels && p.Scoring == synthetic.WinOrLoss
			optimizer, err := p.Nearer(e.distance).Tune(method, settings)
			if err != nil {
				return nil, err
			}
			losses.Add(p.Loss(optimizer.Best()))
		}
		cells = append(cells, estimate{losses.Mean(), math.Sqrt(losses.Variance() / float64(e.runs))})
	}
	return cells, nil
}

// estimate is a mean with its standard error.
type estimate struct{ mean, standardError float64 }

func (e estimate) String() string {
	decimals := 0
	for limit := 30.0; e.mean < limit && decimals < 3; limit /= 10 {
		decimals++
	}
	return fmt.Sprintf("%.*f ± %.*f", decimals, e.mean, decimals, e.standardError)
}

// geometricMean treats the cells' relative errors as independent.
func geometricMean(cells []estimate) estimate {
	var logs, relativeVariance float64
	for _, cell := range cells {
		if cell.mean == 0 {
			return estimate{}
		}
		logs += math.Log(cell.mean)
		relativeVariance += math.Pow(cell.standardError/cell.mean, 2)
	}
	count := float64(len(cells))
	mean := math.Exp(logs / count)
	return estimate{mean, mean * math.Sqrt(relativeVariance) / count}
}
