package scores

import (
	"context"
	"fmt"
	"slices"

	"bottune/internal/game"
)

// valid turns a score that the config lists as invalid into an error.
func (f Format) valid(reading Reading, err error) (Reading, error) {
	if err == nil && slices.Contains(f.Invalid, reading.Scores[0]) {
		return Reading{}, fmt.Errorf("gave the score %s, which is listed as invalid", List(reading.Scores...))
	}
	return reading, err
}

// A Guard is the Runner of a single-player game in which lower is better, when the config does not
// say which scores are invalid. Testers score a failure as 0 or -1, which would pass for perfect.
// So a Guard fails those scores, unless the game's others show that they are within reach.
type Guard struct {
	Runner game.Runner
	Note   func(message string) // is told the first time

	others, large, negative int // counts of the scores besides 0 and -1
	binary                  int // of those that are 1
	noted                   bool
}

const (
	largeScore = 10
	// maxHeld is how many results may wait for a score to compare them with.
	maxHeld = 64
)

// Run implements game.Runner.
func (g *Guard) Run(ctx context.Context, jobs []game.Job, deliver func(int, game.Result) error) error {
	var held []game.Result
	return g.Runner.Run(ctx, jobs, func(i int, result game.Result) error {
		g.count(result)
		if held = append(held, result); g.others == 0 && result.Failure == "" && i < min(maxHeld, len(jobs)-1) {
			return nil
		}
		for j, result := range held {
			if err := deliver(i+1-len(held)+j, g.judge(result)); err != nil {
				return err
			}
		}
		held = held[:0]
		return nil
	})
}

func (g *Guard) count(result game.Result) {
	for _, score := range result.Scores {
		switch {
		case score == 0 || score == -1:
			continue
		case score > largeScore:
			g.large++
		case score < 0:
			g.negative++
		case score == 1:
			g.binary++
		}
		g.others++
	}
}

// judge fails a 0 if most other scores are large, and a -1 if none is negative and not all are 1.
func (g *Guard) judge(result game.Result) game.Result {
	zero, minusOne := slices.Equal(result.Scores, []float64{0}), slices.Equal(result.Scores, []float64{-1})
	if g.negative > 0 || !(zero && 2*g.large > g.others || minusOne && g.others > g.binary) {
		return result
	}
	score := List(result.Scores...)
	if !g.noted {
		g.noted = true
		g.Note(fmt.Sprintf(`a score of %s among far larger ones counts as invalid, as testers score a failure so and goal = "min" would take it for perfect. `+
			"If it is a real score, set invalid = [] in the [referee]; if not, invalid = [%[1]s].", score))
	}
	result.Scores, result.Failure = nil, fmt.Sprintf("the score %s counts as invalid", score)
	return result
}
