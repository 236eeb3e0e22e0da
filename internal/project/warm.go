package project

import (
	"path/filepath"

	"bottune/internal/snapshot"
	"bottune/internal/store"
	"bottune/tuner"
	"bottune/weights"
)

// A source file cannot say that its values came out of a run, so an export leaves a copy of them here.
const exportedFile = "exported.json"

func (t *Target) noteExport(bot tuner.Bot) {
	if bot.Origin == nil {
		return
	}
	dir, err := snapshot.MakeCache(t.Spec.Dir)
	if err == nil {
		err = store.WriteFile(filepath.Join(dir, exportedFile), t.WeightsFile(bot))
	}
	if err != nil {
		t.warn(err.Error() + "; give the next run --warm")
	}
}

// cameFromRun reports whether a start is already tuned: its file says so, or most of its values were exported from
// one that did.
func (t *Target) cameFromRun(start tuner.Bot) bool {
	if start.Origin != nil || t.Spec.Sources() == nil {
		return start.Origin != nil
	}
	exported, err := store.Load[struct {
		Format  int
		Game    string
		Weights map[string]float64
		Origin  weights.Origin
	}](filepath.Join(t.Spec.Dir, snapshot.CacheDir, exportedFile))
	same := 0
	for i, w := range t.Game.Weights {
		if value, known := exported.Weights[w.Name]; known && value == start.Weights[i] {
			same++
		}
	}
	return err == nil && 2*same >= len(start.Weights)
}
