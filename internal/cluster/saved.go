package cluster

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"

	"bottune/internal/store"
)

// A SavedState is what a run's folder keeps so that its workers can come back after a restart.
// It holds no secret. A match has no folder, which is written "", and keeps none.
type SavedState struct {
	Format   int    `json:"format"`
	Listen   string `json:"listen"`
	Verifier string `json:"token_sha256,omitempty"` // only ever of a NewToken
}

// LoadSavedState returns an empty state for a run that has none.
func LoadSavedState(dir string) (state SavedState, err error) {
	if dir == "" {
		return state, nil
	}
	state, err = store.Load[SavedState](filepath.Join(dir, store.ClusterFile))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return SavedState{}, fmt.Errorf("%w; delete it to get a new token", err)
	}
	return state, nil
}

// Save writes the state into a run's folder.
func (s SavedState) Save(dir string) error {
	if dir == "" {
		return nil
	}
	s.Format = store.Format
	return store.Save(filepath.Join(dir, store.ClusterFile), s)
}
