package phrase

import (
	"fmt"

	"bottune/tuner"
)

// Where names a game by its input file, or else by its seed.
func Where(job tuner.Job) string {
	if job.Case != "" {
		return "input " + job.Case
	}
	return fmt.Sprint("seed ", job.Seed)
}
