package tuner

import (
	"path/filepath"
	"slices"

	"bottune/internal/store"
)

// Evidence is what a run's checks have shown of some weights.
type Evidence struct {
	Proven  bool       // to be better than the start
	Fragile *Fragility // in their latest check
}

// ReadEvidence looks some weights up in the checks of the run in a folder. A folder without any has none.
func ReadEvidence(dir string, vector []float64) (e Evidence) {
	saved, _ := store.Load[savedSummary](filepath.Join(dir, store.ResultFile))
	if saved.History == nil { // it is from a release that kept one check, and no other weights
		return Evidence{Proven: saved.Check.Verdict == Better}
	}
	for _, c := range saved.History {
		if slices.Equal(c.Weights, vector) {
			e.Proven = c.Verdict == Better && !c.Outdated || e.Proven && c.Verdict != Worse
			e.Fragile = c.Fragile
		}
	}
	return e
}
