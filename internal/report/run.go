package report

import (
	"path/filepath"

	"bottune/internal/measure"
	"bottune/tuner"
)

// A run is what a folder's small files say.
type run struct {
	tuner.Snapshot
	dir string
	log measure.Log
}

func load(dir string) (*run, error) {
	snapshot, err := tuner.Inspect(dir)
	if err != nil {
		return nil, err
	}
	log, err := measure.Read(dir, snapshot.Plan.Weights)
	return &run{snapshot, dir, log}, err
}

func (r *run) path(name string) string { return filepath.Join(r.dir, name) }

func (r *run) solo() bool { return r.Plan.Game.Seats == 1 }

// checked reports whether the tuned weights have been played on unseen seeds.
func (r *run) checked() bool { return r.Summary != nil && r.Summary.Check.Games > 0 }
