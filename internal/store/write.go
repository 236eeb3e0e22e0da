package store

import (
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"time"

	"bottune/internal/document"
)

// ErrInUse is for a file that another program holds and will not share, as it can on Windows.
var ErrInUse = errors.New("another program has it open, or it is read-only; close that program and try again")

// draftSuffix ends the name of a file that is about to replace another.
const draftSuffix = ".tune-tmp"

// WriteFile replaces a file all at once, and syncs it. It keeps the file's mode, and writes through a link.
func WriteFile(path string, data []byte) error {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	old, err := os.Stat(path)
	if err == nil && !old.Mode().IsRegular() { // such as /dev/stdout, which must not be replaced
		err = os.WriteFile(path, data, 0o666)
	} else {
		err = replace(path, data, old)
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

// Export is WriteFile for the user's own folders, which no Lock clears of a killed writer's drafts.
func Export(path string, data []byte) error {
	removeDrafts(filepath.Dir(path), time.Minute) // a younger one may have a living writer
	return WriteFile(path, data)
}

// replace writes a draft and renames it. The old file's info is nil if there is none.
func replace(path string, data []byte, old fs.FileInfo) error {
	draft, mode := filepath.Join(filepath.Dir(path), "."+rand.Text()+draftSuffix), fs.FileMode(0o666)
	if old != nil {
		mode = old.Mode()
	}
	defer os.Remove(draft)
	err := overwrite(draft, os.O_CREATE|os.O_EXCL, mode, data)
	if err == nil && old != nil {
		err = os.Chmod(draft, mode) // the umask may have taken some bits
	}
	if err != nil {
		return err
	}

	// Windows replaces no file that is open. Most readers soon let go, and most others allow writing.
	const every, briefReader, patience = 10 * time.Millisecond, 500 * time.Millisecond, 3 * time.Second
	for waited := time.Duration(0); waited < patience; waited += every {
		err = os.Rename(draft, path)
		if inUse(err) && waited >= briefReader {
			err = overwrite(path, os.O_CREATE, mode, data)
		}
		if !inUse(err) {
			return err
		}
		time.Sleep(every)
	}
	return ErrInUse
}

// overwrite cuts the file only after writing, so that it is never empty.
func overwrite(path string, flags int, mode fs.FileMode, data []byte) error {
	file, err := os.OpenFile(path, os.O_WRONLY|flags, mode)
	if err != nil {
		return err
	}
	if _, err = file.Write(data); err == nil {
		err = cmp.Or(file.Truncate(int64(len(data))), file.Sync())
	}
	return cmp.Or(err, file.Close())
}

func inUse(err error) bool {
	const sharingViolation = syscall.Errno(32)
	return runtime.GOOS == "windows" && (errors.Is(err, fs.ErrPermission) || errors.Is(err, sharingViolation))
}

// removeDrafts removes what a kill in the middle of WriteFile has left in a folder, at least so long ago.
func removeDrafts(dir string, age time.Duration) {
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		if !strings.HasSuffix(entry.Name(), draftSuffix) {
			continue
		}
		if info, err := entry.Info(); err == nil && (age == 0 || time.Since(info.ModTime()) > age) {
			_ = os.Remove(filepath.Join(dir, entry.Name()))
		}
	}
}
