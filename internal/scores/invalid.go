package scores

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"bottune/internal/game"
)

// Testers score a failure as 0 or -1, and CodinGame's referees as any negative number. Other games have
// such scores in earnest. Only the user knows, so where it matters, we ask.

// valid turns one player's score into an error if the config lists it as invalid.
func (f Format) valid(reading Reading, err error) (Reading, error) {
	if err != nil {
		return reading, err
	}
	score := reading.Scores[0]
	if slices.Contains(f.Invalid, score) {
		return Reading{}, fmt.Errorf("gave the score %s, which is listed as invalid", List(score))
	}
	if f.Invalid == nil && f.Minimize && (score == 0 || score == -1) {
		reading.Question = question(score)
	}
	return reading, nil
}

func question(score float64) string {
	const text = "the score %s may be real, or may mean that the bot failed. Say which in the [referee]: " +
		"invalid = [] if it is real, or invalid = [%[1]s] if it means failure"
	return fmt.Sprintf(text, List(score))
}

// faults finds the seats that failed, and makes their scores the worst.
func (f Format) faults(reading *Reading) {
	scores := reading.Scores
	low, high := slices.Min(scores), slices.Max(scores)
	failed := func(score float64) bool { return slices.Contains(f.Invalid, score) }
	switch {
	case f.Invalid != nil:
	case f.Output == Brutaltester && (high >= 0 || low == -1 && high == -1):
		failed = func(score float64) bool { return score < 0 }
	case slices.Contains(scores, -1):
		reading.Question = question(-1)
	case low < 0 && high >= 0:
		reading.Question = question(low)
	}
	for seat, score := range scores {
		if !failed(score) {
			continue
		}
		reading.Faults = append(reading.Faults, game.Fault{Seat: seat, Cause: game.Reported})
		if f.Minimize {
			scores[seat] = 2*max(0, high) + 1
		} else if f.Invalid != nil {
			scores[seat] = 2*min(0, low) - 1
		}
	}
}

// Answers reports whether a list of invalid scores only answers the question, and so would have changed no
// game that was played without it.
func (f Format) Answers(invalid []float64, seats int) bool {
	unasked := func(score float64) bool {
		if seats > 1 {
			return score >= 0
		}
		return !f.Minimize || score != 0 && score != -1
	}
	return f.Invalid == nil && invalid != nil && !slices.ContainsFunc(invalid, unasked)
}

// A Guard is a Runner that stops at the first result with a question, before that can count.
type Guard struct{ game.Runner }

// Run implements game.Runner.
func (g Guard) Run(ctx context.Context, jobs []game.Job, deliver func(int, game.Result) error) error {
	return g.Runner.Run(ctx, jobs, func(i int, result game.Result) error {
		if result.Details.Question != "" {
			return errors.New(result.Details.Question)
		}
		return deliver(i, result)
	})
}
