package cmaes_test

import (
	"fmt"
	"log"
	"math"
	"math/rand/v2"

	"bottune/cmaes"
)

func Example() {
	// A stand-in for a game, most often won with the weights 0.3 and 0.7.
	rng := rand.New(rand.NewPCG(1, 2))
	play := func(weights []float64) float64 {
		distance := math.Hypot(weights[0]-0.3, weights[1]-0.7)
		if rng.Float64() < 0.6*math.Exp(-10*distance*distance) {
			return 1
		}
		return 0
	}

	optimizer, err := cmaes.New(cmaes.Steady, cmaes.Settings{Start: []float64{0.5, 0.5}, Seed: 1})
	if err != nil {
		log.Fatal(err)
	}
	for games := 0; games < 10000; {
		var scores []float64
		for _, trial := range optimizer.Ask() {
			scores = append(scores, play(trial.Point))
		}
		if err := optimizer.Tell(scores); err != nil {
			log.Fatal(err)
		}
		games += len(scores)
	}
	fmt.Printf("%.1f\n", optimizer.Best())
	// Output: [0.3 0.7]
}
