// Package store writes files so that a kill at any moment loses nothing: each is either replaced
// whole or only appended to, in a folder that one process has locked.
package store

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"
	"github.com/natefinch/atomic"

	"bottune/internal/document"
)

// The files of a run.
const (
	SettingsFile   = "settings.json"
	CheckpointFile = "checkpoint.json"
	GamesFile      = "games.jsonl"
	CheckFile      = "check.jsonl"
	ResultFile     = "result.json"
	TunedFile      = "tuned.json"
	WeightsFile    = "weights.json"
	ReportFile     = "report.html"
	LockFile       = ".lock"
)

// A Refusal is an error in what the user asked of a folder, as opposed to a failing disk.
type Refusal struct{ error }

func (r Refusal) Unwrap() error { return r.error }

// Refuse returns a Refusal.
func Refuse(format string, args ...any) error { return Refusal{fmt.Errorf(format, args...)} }

// Lock makes a folder this process's own, until it unlocks it or ends.
func Lock(dir string) (unlock func(), err error) {
	lock := flock.New(filepath.Join(dir, LockFile))
	locked, err := lock.TryLock()
	if err != nil {
		return nil, fmt.Errorf("cannot write in %w", document.PathError(dir, err))
	}
	if !locked {
		return nil, Refuse("%s is locked: another tune is running in it", dir)
	}
	return func() { _ = lock.Close() }, nil
}

// Exists reports whether there is a file or folder at a path.
func Exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// Size returns the length of a file, or 0 if it is missing.
func Size(path string) int64 {
	info, err := os.Stat(path)
	if err != nil {
		return 0
	}
	return info.Size()
}

// WriteFile replaces a file all at once, and syncs it. It keeps the file's mode, and writes through a link.
func WriteFile(path string, data []byte) error {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	info, err := os.Stat(path)
	isNew := err != nil
	if !isNew && !info.Mode().IsRegular() { // such as /dev/stdout, which must not be replaced
		err = os.WriteFile(path, data, 0o644)
	} else if _, err = os.Stat(filepath.Dir(path)); err == nil {
		err = atomic.WriteFile(path, bytes.NewReader(data))
	}
	if err == nil && isNew {
		err = os.Chmod(path, 0o644) // atomic makes new files private
	}
	if err != nil {
		return fmt.Errorf("cannot write %w", document.PathError(path, err))
	}
	if dir, err := os.Open(filepath.Dir(path)); err == nil {
		_ = dir.Sync() // makes the rename durable where a folder can be synced; Windows refuses
		_ = dir.Close()
	}
	return nil
}
