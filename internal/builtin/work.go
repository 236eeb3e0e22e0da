package builtin

import "bottune/internal/game"

// overrun returns the share of a built-in bot's work that is beyond its budget, which a tuning game
// charges to its score. Work is a count, such as of cells visited, so unlike time it always comes out the
// same. That lets a run tune the weights that buy strength with CPU time. Checks and matches charge nothing.
func overrun(job game.Job, work, budget int) float64 {
	if job.Stage != game.Tuning || work <= budget {
		return 0
	}
	return 1 - float64(budget)/float64(work)
}
