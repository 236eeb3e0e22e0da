package cluster

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"bottune/internal/store"
)

const memoFile = "cluster.json"

// A Memo is what a run's folder keeps so that its workers can come back after a restart.
// It holds no secret. A match has no folder, which is written "", and keeps none.
type Memo struct {
	Format   int    `json:"format"`
	Listen   string `json:"listen"`
	Verifier string `json:"token_sha256,omitempty"` // only ever of a NewToken
}

// LoadMemo returns an empty memo for a run that has none.
func LoadMemo(dir string) (memo Memo, err error) {
	if dir == "" {
		return memo, nil
	}
	path := filepath.Join(dir, memoFile)
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return memo, nil
	}
	if err == nil {
		memo, err = decodeStrictly[Memo](data)
	}
	if err == nil && memo.Format != store.Format {
		err = fmt.Errorf("format %d is not the one that this tune reads (%d)", memo.Format, store.Format)
	}
	if err != nil {
		return Memo{}, fmt.Errorf("cannot read %s: %w; delete it to get a new token", path, err)
	}
	return memo, nil
}

// Save writes the memo into a run's folder.
func (m Memo) Save(dir string) error {
	if dir == "" {
		return nil
	}
	m.Format = store.Format
	return store.WriteFile(filepath.Join(dir, memoFile), append(encode(m), '\n'))
}

// ForgetUnplayed removes the memo of a run that failed before its first game, as its other files will be.
func ForgetUnplayed(dir string) {
	if log, err := os.Stat(filepath.Join(dir, store.GamesFile)); dir != "" && (err != nil || log.Size() == 0) {
		_ = os.Remove(filepath.Join(dir, memoFile))
	}
}
