// Package store keeps a run's folder: its lock, its settings, its checkpoint, its game logs and
// its results. Every file is either replaced whole or only appended to, so a kill at any
// moment leaves a folder from which the run can go on.
package store

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"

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
	lockFile       = ".lock"
)

var runFiles = []string{SettingsFile, CheckpointFile, GamesFile, CheckFile, ResultFile, TunedFile, WeightsFile, ReportFile}

// A Refusal is an error in what the user asked of a folder, as opposed to a failing disk.
type Refusal struct{ error }

// Refuse returns a Refusal.
func Refuse(format string, args ...any) error { return Refusal{fmt.Errorf(format, args...)} }

// A Folder is a run's directory, locked for this process.
type Folder struct {
	Dir  string
	lock *flock.Flock
}

// Create makes and locks the folder of a new run. It refuses one that holds any file of a run.
func Create(dir string) (*Folder, error) {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return nil, fmt.Errorf("cannot create the run's folder %w", document.PathError(dir, err))
	}
	f, err := lock(dir)
	if err != nil {
		return nil, err
	}
	for _, name := range runFiles {
		if !f.Has(name) {
			continue
		}
		f.Close()
		if name == SettingsFile {
			return nil, Refuse("%s already holds a run; go on with it by --resume, or choose another --out", dir)
		}
		return nil, Refuse("%s already holds %s, which a run would overwrite; choose another --out", dir, name)
	}
	return f, nil
}

// CreateUnder makes a run's folder in a parent, numbering the name if it is taken.
func CreateUnder(parent, name string) (*Folder, error) {
	if err := os.MkdirAll(parent, 0o777); err != nil {
		return nil, fmt.Errorf("cannot create the folder of runs %w", document.PathError(parent, err))
	}
	dir := filepath.Join(parent, name)
	for n := 2; errors.Is(os.Mkdir(dir, 0o777), fs.ErrExist); n++ {
		dir = filepath.Join(parent, name+"-"+strconv.Itoa(n))
	}
	return Create(dir)
}

// Open locks the folder of an existing run.
func Open(dir string) (*Folder, error) {
	if err := expectRun(dir); err != nil {
		return nil, err
	}
	return lock(dir)
}

func expectRun(dir string) error {
	if _, err := os.Stat(filepath.Join(dir, SettingsFile)); err != nil {
		return Refuse("%s is not a run's folder: %w", dir, document.PathError(SettingsFile, err))
	}
	return nil
}

func lock(dir string) (*Folder, error) {
	f := &Folder{Dir: dir, lock: flock.New(filepath.Join(dir, lockFile))}
	locked, err := f.lock.TryLock()
	if err != nil {
		return nil, fmt.Errorf("cannot write in %w", document.PathError(dir, err))
	}
	if !locked {
		return nil, Refuse("%s is locked: another tune is running in it", dir)
	}
	return f, nil
}

// Close releases the lock.
func (f *Folder) Close() { _ = f.lock.Close() } // our exit would release it too

// Discard removes what a run that never began has written.
func (f *Folder) Discard() {
	f.Close()
	for _, name := range []string{SettingsFile, GamesFile, lockFile, ""} {
		_ = os.Remove(f.Path(name)) // the folder itself goes only if nothing else is in it
	}
}

// Path returns the path of one of the run's files.
func (f *Folder) Path(name string) string { return filepath.Join(f.Dir, name) }

// Has reports whether one of the run's files exists.
func (f *Folder) Has(name string) bool {
	_, err := os.Lstat(f.Path(name))
	return err == nil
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
