package main

import (
	"fmt"
	"slices"

	"bottune/tuner"
	"bottune/weights"
)

// A problem is a game as a user would hand it to the tuner.
type problem struct {
	name   string
	plan   tuner.Plan
	play   func(tuner.Job) tuner.Result
	games  int // the usual budget
	tests  int // unseen games for each run's answer
	esGain float64
}

func problems() []problem {
	lone := tuner.Game{Seats: 1, Relative: true} // as with a user's referee
	hazardous := func(name string, h hazard) problem {
		return problem{name, tuner.Plan{Game: lone, Weights: table(hazardWeights, 0, 1)}, h.play, 4000, 20_000, 1}
	}
	return []problem{
		othello("pairs", pairWeights, newPairs, 50_000, 0.6),
		othello("squares", 64, newSquares, 20_000, 1),
		{"tetris", tuner.Plan{Game: lone, Weights: table(tetrisFeatures, -1, 1)}, alone(playTetris), 2000, 2000, 1},
		{"2048", tuner.Plan{Game: lone, Weights: table(slideFeatures, -1, 1)}, alone(play2048), 2000, 1000, 1},
		hazardous("cliff", cliff),
		hazardous("ruin", rareRuin),
		hazardous("failing", failingRegion),
	}
}

// table returns n weights that start in the middle of their range.
func table(n int, low, high float64) weights.Table {
	t := make(weights.Table, n)
	for i := range t {
		t[i] = weights.Weight{Name: fmt.Sprint("w", i), Initial: (low + high) / 2, Min: low, Max: high}
	}
	return t
}

func alone(play func(seed int64, weights []float64) int) func(tuner.Job) tuner.Result {
	return func(job tuner.Job) tuner.Result {
		return tuner.Result{Scores: []float64{float64(play(job.Seed, job.Seats[0].Weights))}}
	}
}

// othello is played against the standard squares, which the tuner knows as a named opponent.
func othello(name string, n int, evaluate func([]float64) evaluation, games int, esGain float64) problem {
	rival := newSquares(standardSquares())
	play := func(job tuner.Job) tuner.Result {
		seats := [2]evaluation{rival, rival}
		for seat, bot := range job.Seats {
			if bot.Weights != nil {
				seats[seat] = evaluate(bot.Weights)
			}
		}
		discs := playOthello(job.Seed, seats)
		return tuner.Result{Scores: []float64{float64(discs[0]), float64(discs[1])}}
	}
	plan := tuner.Plan{Game: tuner.Game{Seats: 2}, Weights: table(n, -1, 1), Opponents: []tuner.Bot{{BuiltIn: "standard"}}}
	return problem{name, plan, play, games, 10_000, esGain}
}

// againstRivalOnly turns a match into a game for one, scored by the margin. The older methods would
// else spend games on self-play and never see a margin, which would flatter the default.
func (p problem) againstRivalOnly() problem {
	if p.plan.Game.Seats == 1 {
		return p
	}
	solo := p
	solo.plan = tuner.Plan{Game: tuner.Game{Seats: 1}, Weights: p.plan.Weights}
	solo.play = func(job tuner.Job) tuner.Result {
		_, margin := p.score(job.Seed, job.Seats[0].Weights)
		return tuner.Result{Scores: []float64{margin}}
	}
	return solo
}

// score plays one game with some weights, and returns what the table shows: a lone bot's score,
// which is 0 if the game fails, or else points out of 100. The margin is in discs.
func (p problem) score(seed int64, vector []float64) (score, margin float64) {
	job := tuner.Job{Seed: seed, Seats: slices.Concat([]tuner.Bot{{Weights: vector}}, p.plan.Opponents)}
	seat := int(seed) % len(job.Seats)
	job.Seats[0], job.Seats[seat] = job.Seats[seat], job.Seats[0]
	switch scores := p.play(job).Scores; len(scores) {
	case 0:
		return 0, 0
	case 1:
		return scores[0], scores[0]
	default:
		margin = scores[seat] - scores[1-seat]
		return 50 + 50*min(max(margin, -1), 1), margin
	}
}

// strength is the mean score on seeds that no run plays: the tuner's are below 2³¹.
func (p problem) strength(run int, vector []float64) (mean float64) {
	for i := range p.tests {
		score, _ := p.score(1<<40+int64(run*p.tests+i), vector)
		mean += score / float64(p.tests)
	}
	return mean
}
