// Real compares the optimisers on cheap real games, through the public tuner. It prints a Markdown
// table of the strength of each one's answer on unseen seeds.
//
//	go run ./experiments/real -problems pairs -games 500000 -runs 3
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"math"
	"os"
	"slices"
	"strings"

	"gonum.org/v1/gonum/stat"

	"bottune/cmaes"
	"bottune/tuner"
)

const plainMethod = "plain-es"

// experiment is one table.
type experiment struct {
	problems    []problem
	methods     []string
	games, runs int
	seed        int64
}

func main() {
	e, err := parse(os.Args[1:])
	if err == nil {
		err = e.print(os.Stdout)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "real:", err)
		os.Exit(2)
	}
}

func parse(args []string) (e experiment, err error) {
	var names []string
	all := problems()
	for _, p := range all {
		names = append(names, p.name)
	}
	flags := flag.NewFlagSet("real", flag.ExitOnError)
	chosen := flags.String("problems", strings.Join(names, ","), "problems, separated by commas")
	methods := flags.String("methods", "steady-cma,noisy-cma,spsa,cma,"+plainMethod, "optimisers, separated by commas")
	flags.IntVar(&e.games, "games", 0, "games a run, or 0 for each problem's usual number")
	flags.IntVar(&e.runs, "runs", 6, "runs a cell")
	flags.Int64Var(&e.seed, "seed", 1, "seed of the first run")
	switch err := flags.Parse(args); {
	case err != nil:
		return e, err
	case flags.NArg() > 0:
		return e, fmt.Errorf("unexpected argument %q", flags.Arg(0))
	case e.runs < 2:
		return e, errors.New("-runs must be at least 2, for a standard error")
	case e.games < 0:
		return e, errors.New("-games cannot be negative")
	}
	for name := range strings.SplitSeq(*chosen, ",") {
		i := slices.Index(names, name)
		if i < 0 {
			return e, fmt.Errorf("unknown problem %q: want one of %s", name, strings.Join(names, ", "))
		}
		if e.problems = append(e.problems, all[i]); e.games > 0 {
			e.problems[len(e.problems)-1].games = e.games
		}
	}
	e.methods = strings.Split(*methods, ",")
	return e, nil
}

func (e experiment) print(out io.Writer) error {
	fmt.Fprintf(out, "| problem | games | runs | %s |\n|%s\n", strings.Join(e.methods, " | "), strings.Repeat("---|", 3+len(e.methods)))
	for _, p := range e.problems {
		fmt.Fprintf(out, "| %s | %d | %d |", p.name, p.games, e.runs)
		for _, method := range e.methods {
			strengths := make([]float64, e.runs)
			for run := range strengths {
				answer, err := p.tune(method, e.seed+int64(run))
				if err != nil {
					return fmt.Errorf("%s on %s: %w", method, p.name, err)
				}
				strengths[run] = p.strength(run, answer)
			}
			mean, deviation := stat.MeanStdDev(strengths, nil)
			fmt.Fprintf(out, " %.1f ± %.1f |", mean, deviation/math.Sqrt(float64(e.runs)))
		}
		fmt.Fprintln(out)
	}
	return nil
}

// tune returns the weights that a method finds.
func (p problem) tune(method string, seed int64) ([]float64, error) {
	if method == plainMethod {
		return p.plainES(seed, p.games), nil
	}
	if method != string(cmaes.Steady) {
		p = p.againstRivalOnly()
	}
	run := tuner.Run{Plan: p.plan, Budget: tuner.Budget{Games: p.games}, Runner: tuner.Parallel(p.play)}
	run.Plan.Optimizer, run.Plan.Seed = cmaes.Method(method), seed
	summary, err := run.Tune(context.Background())
	return summary.Tuned, err
}
