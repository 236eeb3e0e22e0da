// Benchmark compares the optimisers through the public tuner, and prints a Markdown table.
//
//	go run ./experiments/benchmark few         # 300 to 3,000 games, from careless and from good starts
//	go run ./experiments/benchmark long        # Othello, Tetris, 2048 and three hazards
//	go run ./experiments/benchmark synthetic   # made-up problems whose optimum is known; also "varied"
//	go run ./experiments/benchmark best        # finds the weights in best.json, which "few" measures against
package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"math"
	"os"
	"slices"
	"strings"

	"gonum.org/v1/gonum/stat"

	"bottune/experiments/benchmark/problems"
	"bottune/experiments/benchmark/synthetic"
)

// An experiment is one table.
type experiment struct {
	problems []problems.Problem
	methods  []string
	games    int // of a long run, or 0 for each problem's usual number
	runs     int
	seed     int64 // of the first run
}

// A suite is a set of problems, and the table that they are shown in.
type suite struct {
	problems func() []problems.Problem
	print    func(experiment, io.Writer) error
}

var suites = map[string]suite{
	"few":       {problems.Small, experiment.printFew},
	"best":      {problems.Small, experiment.printBest},
	"long":      {problems.Long, experiment.printLong},
	"synthetic": {madeUp(append(synthetic.Benchmark(), synthetic.Coverage())), experiment.printLong},
	"varied":    {madeUp(synthetic.Varied()), experiment.printLong},
}

func main() {
	if err := run(os.Args[1:], os.Stdout); err != nil {
		fmt.Fprintln(os.Stderr, "benchmark:", err)
		os.Exit(2)
	}
}

func run(args []string, out io.Writer) error {
	if len(args) == 0 || suites[args[0]].print == nil {
		return errors.New("name a suite first: few, long, synthetic, varied or best")
	}
	var e experiment
	chosen := suites[args[0]]
	flags := flag.NewFlagSet("benchmark", flag.ExitOnError)
	names := flags.String("problems", "", "some of the suite's problems, separated by commas")
	methods := flags.String("methods", "steady-cma,spsa,cma,"+smallES, "optimisers, separated by commas")
	flags.IntVar(&e.games, "games", 0, "games of a long run, or 0 for each problem's usual number")
	flags.IntVar(&e.runs, "runs", 6, "runs of each method on each problem")
	flags.Int64Var(&e.seed, "seed", 1, "seed of the first run")
	switch err := flags.Parse(args[1:]); {
	case err != nil:
		return err
	case flags.NArg() > 0:
		return fmt.Errorf("unexpected argument %q", flags.Arg(0))
	case e.runs < 2:
		return errors.New("-runs must be at least 2, for a standard error")
	case e.games < 0:
		return errors.New("-games cannot be negative")
	}
	e.methods = strings.Split(*methods, ",")
	all := chosen.problems()
	if *names == "" {
		e.problems = all
		return chosen.print(e, out)
	}
	for name := range strings.SplitSeq(*names, ",") {
		i := slices.IndexFunc(all, func(p problems.Problem) bool { return p.Name == name })
		if i < 0 {
			return fmt.Errorf("the suite %s has no problem %q", args[0], name)
		}
		e.problems = append(e.problems, all[i])
	}
	return chosen.print(e, out)
}

func printHeading(out io.Writer, columns ...string) {
	printRow(out, columns...)
	fmt.Fprintln(out, "|"+strings.Repeat("---|", len(columns)))
}

func printRow(out io.Writer, cells ...string) {
	fmt.Fprintln(out, "|", strings.Join(cells, " | "), "|")
}

// meanAndError returns the mean of some values, and its standard error.
func meanAndError(values []float64) (mean, standardError float64) {
	mean, deviation := stat.MeanStdDev(values, nil)
	return mean, deviation / math.Sqrt(float64(len(values)))
}

// cell prints the mean of several runs, with its standard error.
func cell(runs []float64) string {
	mean, standardError := meanAndError(runs)
	return fmt.Sprintf("%.1f ± %.1f", mean, standardError)
}
