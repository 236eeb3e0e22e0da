package tuner

import (
	"iter"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"bottune/cmaes"
)

// steady reports whether the run has the default method. The others are baselines, and
// know nothing of margins, forecasts or probes.
func (r *run) steady() bool { return r.Plan.Optimizer == cmaes.Steady }

// tell hands the optimiser a generation's results, in the measure that the check will judge.
func (r *run) tell(trials []cmaes.Trial, records []Record) error {
	game := r.Plan.Game
	optimizer, ok := r.optimizer.(cmaes.MarginOptimizer)
	switch {
	case !ok:
		return r.optimizer.Tell(rankFitness(game, trials, records))
	case game.Seats == 1:
		var scores []float64
		for group := range groups(trials, records) {
			scores = append(scores, gains(game, group)...)
		}
		return optimizer.Tell(scores)
	case slices.ContainsFunc(records, func(r Record) bool { return r.Forecast }):
		return optimizer.Tell(pointsOf(records)) // a forecast is a margin already
	}
	return optimizer.TellMargins(pointsOf(records), margins(game, records))
}

// groups yields the records of each group of trials.
func groups(trials []cmaes.Trial, records []Record) iter.Seq[[]Record] {
	return func(yield func([]Record) bool) {
		for from, to := 0, 0; from < len(trials); from = to {
			for to < len(trials) && trials[to].Group == trials[from].Group {
				to++
			}
			if !yield(records[from:to]) {
				return
			}
		}
	}
}

// gains returns the mean gain that a check would find for each single-player game over the
// others on its seed. A failed game loses the seed, as its weights may be the cause.
func gains(game Game, group []Record) []float64 {
	forfeit := 1.0 // the most that a share or a ratio can gain
	if !game.Share && !game.Relative {
		scores := results(group, false, 0)
		forfeit = max(floats.Max(scores), 0) - min(floats.Min(scores), 0)
	}
	if forfeit == 0 {
		forfeit = 1
	}
	totals := make([]float64, len(group))
	for i, ours := range group {
		for _, theirs := range group {
			switch {
			case ours.Value != nil && theirs.Value != nil:
				totals[i] += game.Gain(*ours.Value, *theirs.Value)
			case ours.Value != nil:
				totals[i] += forfeit
			case theirs.Value != nil:
				totals[i] -= forfeit
			}
		}
	}
	floats.Scale(1/float64(len(group)), totals)
	return totals
}

// pointsOf counts a failed game as lost, as the candidate's weights may be the cause. In a duel
// it could be either's, so that is a draw.
func pointsOf(records []Record) []float64 {
	points := results(records, false, 0)
	for i, record := range records {
		if record.Value == nil && record.OpponentRole == Mirror {
			points[i] = 0.5
		}
	}
	return points
}

// margins returns each candidate's mean lead over its rivals. Where it failed against the pool,
// that is the widest loss.
func margins(game Game, records []Record) []float64 {
	leads := make([]float64, len(records))
	for i, record := range records {
		for seat, score := range record.Scores {
			switch lead := record.Scores[record.Seat] - score; {
			case record.OpponentRole != Mirror:
				leads[i] += lead / float64(game.Seats-1)
			case seat == mirrorSeat(game, record.Seat):
				leads[i] = lead
			}
		}
	}
	if game.Minimize {
		floats.Scale(-1, leads)
	}
	widest := floats.Norm(leads, math.Inf(1))
	for i, record := range records {
		if record.Value == nil && record.OpponentRole != Mirror {
			leads[i] = -widest
		}
	}
	return leads
}
