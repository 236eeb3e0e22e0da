// Package problems has cheap games on which to compare optimisers, each as a user would hand it to the tuner.
package problems

import (
	"math/rand/v2"
	"slices"

	"bottune/tuner"
	"bottune/weights"
)

// A Problem is a game with a bot to tune.
type Problem struct {
	Name string
	// Plan has the game, the weights and any rival. Its initial weights are the careless start.
	Plan tuner.Plan
	Play func(tuner.Job) tuner.Result

	// Good is the start of somebody who thought about it. Only the small contest problems have one.
	Good []float64
	// Aside marks a problem that was not played until the default optimiser's design was fixed.
	Aside bool

	Games int // the usual budget of a long run
	Tests int // the unseen games that measure an answer
	// Loss is set if the strength of any weights is known without playing. It is in Elo below the optimum.
	Loss func(vector []float64) float64
}

// Lead plays one game with some weights. It returns a lone bot's score, which is 0 if the game
// fails, or else its lead over the rival.
func (p Problem) Lead(seed int64, vector []float64) float64 {
	job := tuner.Job{Seed: seed, Seats: slices.Concat([]tuner.Bot{{Weights: vector}}, p.Plan.Opponents)}
	seat := int(seed) % len(job.Seats)
	job.Seats[0], job.Seats[seat] = job.Seats[seat], job.Seats[0]
	switch scores := p.Play(job).Scores; len(scores) {
	case 0:
		return 0
	case 1:
		return scores[0]
	default:
		return scores[seat] - scores[1-seat]
	}
}

// Test plays a stretch of the seeds that no run plays, as the tuner's are below 2³¹. It returns a lone
// bot's scores, or else its points out of 100.
func (p Problem) Test(vector []float64, first, games int) []float64 {
	scores := make([]float64, games)
	for i := range scores {
		scores[i] = p.Lead(1<<40+int64(first+i), vector)
		if p.Plan.Game.Seats > 1 {
			scores[i] = 50 + 50*min(max(scores[i], -1), 1)
		}
	}
	return scores
}

// A knob is a weight with both of its starts.
type knob struct {
	name           string
	scale          scale
	min, max       float64
	careless, good float64
}

type scale int

const (
	linear scale = iota
	byRatio
	whole
)

// unused is a weight that has no effect, as most bots have.
func unused(name string) knob { return knob{name, linear, 0, 1, 0.5, 0.5} }

// small returns a problem without a game.
func small(name string, knobs []knob) Problem {
	p := Problem{Name: name, Tests: 2000}
	for _, k := range knobs {
		p.Good = append(p.Good, k.good)
		p.Plan.Weights = append(p.Plan.Weights, weights.Weight{
			Name: k.name, Initial: k.careless, Min: k.min, Max: k.max, Log: k.scale == byRatio, Integer: k.scale == whole,
		})
	}
	return p
}

// The goals of a single-player problem. Seeds count alike, as they do behind a user's referee.
var (
	highest = tuner.Game{Seats: 1, Relative: true}
	lowest  = tuner.Game{Seats: 1, Relative: true, Minimize: true}
)

// solo returns a small single-player problem.
func solo(name string, goal tuner.Game, solve func(*rand.Rand, []float64) float64, knobs []knob) Problem {
	p := small(name, knobs)
	p.Plan.Game = goal
	p.Play = func(job tuner.Job) tuner.Result {
		return tuner.Result{Scores: []float64{solve(random(job.Seed), job.Seats[0].Weights)}}
	}
	return p
}

// versus returns a small problem against a rival with fixed weights. The game returns the first
// seat's lead, but the tuner is told only who won.
func versus(name string, play func(*rand.Rand, [2][]float64) int, rival []float64, knobs []knob) Problem {
	p := small(name, knobs)
	p.Plan.Game, p.Plan.Opponents, p.Tests = tuner.Game{Seats: 2}, []tuner.Bot{{BuiltIn: "rival"}}, 4000
	p.Play = func(job tuner.Job) tuner.Result {
		seats := [2][]float64{rival, rival}
		for seat, bot := range job.Seats {
			if bot.Weights != nil {
				seats[seat] = bot.Weights
			}
		}
		won := float64(min(max(play(random(job.Seed), seats), -1), 1))
		return tuner.Result{Scores: []float64{(1 + won) / 2, (1 - won) / 2}}
	}
	return p
}

func random(seed int64) *rand.Rand { return rand.New(rand.NewPCG(uint64(seed), 0)) }

// flag is 1 for true, as a term of an evaluation.
func flag(set bool) float64 {
	if set {
		return 1
	}
	return 0
}

// Small returns the contest problems for runs of a few hundred games. Their ranges and both of
// their starts were written down before any of them was tuned.
func Small() []Problem {
	all := []Problem{tour, knapsack, colouring, dispatch, courier, coins, reversi, kalah}
	for _, p := range []Problem{placement, packing, four, auction} {
		p.Aside = true
		all = append(all, p)
	}
	return all
}
