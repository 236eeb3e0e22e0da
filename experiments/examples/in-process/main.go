// In-process tunes a bot for 2048 with package tuner: no program is started, and no file is written.
package main

import (
	"context"
	"fmt"
	"log"

	"bottune/tuner"
	"bottune/weights"
)

var table = weights.Table{
	{Name: "empty", Initial: 0.5, Min: -1, Max: 1, About: "Each empty cell."},
	{Name: "rough", Initial: 0, Min: -1, Max: 1, About: "Each doubling between two neighbours."},
	{Name: "sorted", Initial: 0, Min: -1, Max: 1, About: "Each doubling towards the top left."},
}

func main() {
	run := tuner.Run{
		Plan:   tuner.Plan{Weights: table},
		Budget: tuner.Budget{Games: 2000, CheckGames: 400},
		Runner: tuner.Parallel(func(job tuner.Job) tuner.Result {
			return tuner.Result{Scores: []float64{play(job.Seed, job.Seats[0].Weights)}}
		}),
	}
	summary, err := run.Tune(context.Background())
	if err != nil {
		log.Fatal(err)
	}
	check := summary.Check
	fmt.Printf("%s: %.0f moves against %.0f, with the weights %v\n", check.Verdict, check.Mean, check.Second.Mean, summary.Weights)
}
