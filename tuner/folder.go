package tuner

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"bottune/internal/document"
	"bottune/internal/store"
	"bottune/weights"
)

// A Folder holds a run's games, checkpoint and results. After a kill at any moment, the same
// Run goes on from it, and ends as an unbroken one would have.
type Folder struct {
	Dir    string
	unlock func()
}

// OpenFolder makes a folder, unless it exists, and locks it until Close.
func OpenFolder(dir string) (*Folder, error) {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return nil, fmt.Errorf("cannot create the run's folder %w", document.PathError(dir, err))
	}
	unlock, err := store.Lock(dir)
	if err != nil {
		return nil, err
	}
	return &Folder{dir, unlock}, nil
}

// Close releases the lock.
func (f *Folder) Close() { f.unlock() }

// Path returns the path of a file in the folder.
func (f *Folder) Path(name string) string { return filepath.Join(f.Dir, name) }

// A Snapshot is the state of a run, finished or not.
type Snapshot struct {
	Plan    Plan
	Games   int // that Tuned accounts for; the log of a run still going has more
	Seconds float64
	Totals  Totals
	Tuned   []float64 // the best weights so far
	Summary *Summary  // nil unless the run has ended with these very weights
}

// Inspect reads a run's folder. It needs no lock, so the run may still be going.
func Inspect(dir string) (Snapshot, error) {
	store.Recover(dir)
	r := run{Run: Run{Folder: &Folder{Dir: dir}}}
	saved, err := store.LoadSealed[checkpoint](r.Folder.Path(store.CheckpointFile))
	if errors.Is(err, fs.ErrNotExist) || err == nil && saved.Games == 0 {
		return Snapshot{}, fmt.Errorf("%s has no checkpoint with games yet", dir)
	} else if err != nil {
		return Snapshot{}, err
	}
	if r.Plan, err = saved.Began.Complete(Budget{Games: saved.Games}); err != nil {
		return Snapshot{}, fmt.Errorf("%s is damaged: %w", r.Folder.Path(store.CheckpointFile), err)
	}
	r.space = newSpace(r.Plan)
	if err := r.adopt(saved); err != nil {
		return Snapshot{}, err
	}
	s := Snapshot{Plan: r.Plan, Games: r.Games, Seconds: r.Seconds, Totals: r.Totals, Tuned: r.tuned().Vector}
	// After Ctrl-C the weights on file are a few seconds ahead of the checkpoint.
	tuned, err := r.readWeights(store.TunedFile)
	if err == nil && tuned.Origin != nil && tuned.Origin.Games >= s.Games {
		s.Tuned, s.Games = tuned.Vector, tuned.Origin.Games
	}

	result, err := store.Load[savedSummary](r.Folder.Path(store.ResultFile))
	summary := result.Summary
	if errors.Is(err, fs.ErrNotExist) || err == nil && summary.Games != s.Games {
		return s, nil
	}
	kept, _ := r.readWeights(store.WeightsFile) // the user may have moved it away
	summary.Tuned, summary.Weights, summary.Totals, summary.Check.OpponentRole = s.Tuned, kept.Vector, s.Totals, Start
	if summary.Kept == "" && summary.Check.Verdict == Worse { // from a release that did not say
		summary.Kept = Start
	}
	summary.Kept = cmp.Or(summary.Kept, Tuned)
	for i, o := range summary.Others {
		summary.Others[i].OpponentRole = cmp.Or(o.OpponentRole, impliedRole(o.Opponent))
	}
	s.Summary = &summary
	return s, err
}

func (r *run) readWeights(name string) (weights.File, error) {
	return r.Plan.Weights.Read(r.Plan.Game.Name, r.Folder.Path(name))
}

func (r *run) saveWeights(name string, file weights.File) error {
	return store.WriteFile(r.Folder.Path(name), r.Plan.Weights.Encode(file))
}
