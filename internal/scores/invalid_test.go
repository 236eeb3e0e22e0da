package scores

import (
	"slices"
	"testing"

	"bottune/internal/game"
	"bottune/tuner"
)

func TestTheGuardFailsOnlyScoresThatAreOutOfReach(t *testing.T) {
	for _, c := range []struct {
		scores []float64
		failed []int
	}{
		{[]float64{0, 0, 900, 0, -1, 850}, []int{0, 1, 3, 4}},
		{[]float64{0.4, 0, -1}, []int{2}},
		{[]float64{0, 1, 1, 0, -1}, nil},
		{[]float64{4, 12, 3, 0}, nil},
		{[]float64{-30, 500, 700, 0, -1}, nil},
		{make([]float64, 3*maxHeld), nil},
	} {
		jobs := make([]game.Job, len(c.scores))
		for i := range jobs {
			jobs[i].Seed = int64(i)
		}
		var failed []int
		notes, next := 0, 0
		guard := Guard{Note: func(string) { notes++ }, Runner: tuner.Parallel(func(job game.Job) game.Result {
			return game.Result{Scores: one(c.scores[job.Seed])}
		})}
		err := guard.Run(t.Context(), jobs, func(i int, result game.Result) error {
			if result.Failure != "" {
				failed = append(failed, i)
			} else if i != next || result.Scores[0] != c.scores[i] {
				t.Errorf("%v: result %d came as %d, %+v", c.scores, next, i, result)
			}
			next++
			return nil
		})
		if err != nil || next != len(jobs) || !slices.Equal(failed, c.failed) || notes != min(1, len(failed)) {
			t.Errorf("%v: %v failed of %d, with %d notes; %v", c.scores, failed, next, notes, err)
		}
	}
}
