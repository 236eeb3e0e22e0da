package report

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"

	"bottune/cmaes"
	"bottune/internal/store"
)

// A run is what a folder's small files say.
type run struct {
	store.Settings
	dir         string
	games       int // that the answer accounts for; the log of a run still going has more
	seconds     float64
	answer      []float64
	free        []int         // the index in the table of each of the optimiser's axes
	correlation [][]float64   // by axis
	result      *store.Result // nil unless this very answer has been checked
}

func load(dir string, settings store.Settings) (*run, error) {
	checkpoint, err := store.LoadCheckpoint(dir)
	if errors.Is(err, fs.ErrNotExist) || err == nil && checkpoint.Games == 0 {
		return nil, fmt.Errorf("%s has no checkpoint with games yet, so there is nothing to report", dir)
	} else if err != nil {
		return nil, err
	}
	r := &run{Settings: settings, dir: dir, games: checkpoint.Games, seconds: checkpoint.Seconds}
	if err := r.readOptimizer(checkpoint.Optimizer); err != nil {
		return nil, fmt.Errorf("%s is damaged: %w", r.path(store.CheckpointFile), err)
	}

	// After Ctrl-C the answer on file is up to a second ahead of the checkpoint.
	tuned, err := r.Plan.Weights.Read(r.Plan.Game.Name, r.path(store.TunedFile))
	if err == nil && tuned.Origin != nil && tuned.Origin.Games >= r.games {
		r.answer, r.games = tuned.Vector, tuned.Origin.Games
	}

	result, err := store.LoadResult(dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	if err == nil && result.Games == r.games {
		r.result = &result
	}
	return r, nil
}

func (r *run) readOptimizer(saved []byte) error {
	optimizer, err := cmaes.Load(saved)
	if err != nil {
		return err
	}
	for i, w := range r.Plan.Weights {
		if !w.Frozen {
			r.free = append(r.free, i)
		}
	}
	best := optimizer.Best()
	if len(best) != len(r.free) {
		return fmt.Errorf("it tunes %d weights, and the settings %d", len(best), len(r.free))
	}
	r.answer, r.correlation = slices.Clone(r.Plan.Start.Weights), optimizer.Correlation()
	for axis, i := range r.free {
		r.answer[i] = r.Plan.Weights[i].FromUnit(best[axis])
	}
	return nil
}

func (r *run) path(name string) string { return filepath.Join(r.dir, name) }

func (r *run) solo() bool { return r.Plan.Game.Seats == 1 }

// checked reports whether the answer has been played on unseen seeds.
func (r *run) checked() bool { return r.result != nil && r.result.Verdict.Games > 0 }

// merit turns a result into a number that is higher when better. Points already are.
func (r *run) merit(result float64) float64 {
	if r.solo() && r.Plan.Game.Minimize {
		return -result
	}
	return result
}
