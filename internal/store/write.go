package store

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"syscall"
	"time"

	"bottune/internal/document"
)

// ErrInUse is for a file that another program holds and will not share, as it can on Windows.
var ErrInUse = errors.New("another program has it open, or it is read-only; close that program and try again")

// Fault is called before each step that changes the disk. Tests set it to fail or kill each in turn.
var Fault = func() error { return nil }

// A File is new content for a path.
type File struct {
	Path    string
	Content func(io.Writer) error
	Mode    fs.FileMode // the most rights that it may have; 0 for no limit
}

// Bytes returns a File that holds some data.
func Bytes(path string, data []byte) File {
	return File{Path: path, Content: func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	}}
}

// WriteFile is Write for one file.
func WriteFile(path string, data []byte) error { return Write("", Bytes(path, data)) }

// Write replaces all of some files, or none. It keeps their modes, and writes through links.
//
// Every file is first written as a draft beside its place, so a full disk changes nothing. Several files
// also get a journal in dir, by which Recover cleans up after a kill or, once all drafts are whole, finishes the job.
func Write(dir string, files ...File) error {
	drafts := make([]draft, len(files))
	for i, file := range files {
		drafts[i].Path = realPath(file.Path)
	}
	journal := newName(dir, journalSuffix)
	note := func() error {
		if len(files) < 2 {
			return nil
		}
		return Save(journal, drafts)
	}
	defer func() {
		for _, d := range drafts {
			_ = os.Remove(d.Draft)
		}
		_ = os.Remove(journal)
	}()
	err := note()
	if err != nil {
		return err
	}
	for i, file := range files {
		err = drafts[i].write(file)
		if err != nil {
			return cannotWrite(file.Path, err)
		}
	}
	err = note()
	if err != nil {
		return err
	}
	return commit(drafts)
}

func realPath(path string) string {
	target, err := filepath.EvalSymlinks(path)
	if err != nil {
		target = path
	}
	target, _ = filepath.Abs(target) // without a working folder, the write says what is wrong
	return target
}

func cannotWrite(path string, err error) error {
	return fmt.Errorf("cannot write %w", document.PathError(path, err))
}

func (d *draft) write(f File) error {
	old, _ := os.Stat(d.Path)
	if old != nil && !old.Mode().IsRegular() { // such as /dev/stdout, which must not be replaced
		return writeTo(d.Path, 0, 0, f.Content)
	}
	Recover(filepath.Dir(d.Path))
	d.Draft, d.Replaces = newName(filepath.Dir(d.Path), draftSuffix), stamp(d.Path)
	mode := fs.FileMode(0o666)
	if old != nil {
		mode = old.Mode()
	}
	mode &= cmp.Or(f.Mode, fs.ModePerm)
	err := writeTo(d.Draft, os.O_CREATE|os.O_EXCL, mode, f.Content)
	if err == nil && old != nil {
		err = os.Chmod(d.Draft, mode) // the umask may have taken some bits
	}
	return err
}

// writeTo cuts a regular file only after writing, so that it is never empty.
func writeTo(path string, flags int, mode fs.FileMode, content func(io.Writer) error) error {
	file, err := os.OpenFile(path, os.O_WRONLY|flags, mode)
	if err != nil {
		return err
	}
	err = Fault()
	if err == nil {
		err = content(file)
	}
	if err == nil && flags&os.O_CREATE != 0 {
		end, errSeek := file.Seek(0, io.SeekCurrent)
		err = cmp.Or(errSeek, file.Truncate(end), file.Sync())
	}
	return cmp.Or(err, file.Close())
}

// commit puts drafts in their places. If one cannot be, it puts back what the earlier ones replaced.
func commit(drafts []draft) error {
	if len(drafts) == 0 {
		return nil
	}
	d := drafts[0]
	if d.Draft == "" {
		return commit(drafts[1:])
	}
	var old []byte
	if len(drafts) > 1 && d.Replaces != "" {
		var err error
		old, err = os.ReadFile(d.Path)
		if err != nil {
			return cannotWrite(d.Path, err)
		}
	}
	err := d.rename()
	if err != nil {
		return cannotWrite(d.Path, err)
	}
	err = commit(drafts[1:])
	switch {
	case err == nil:
		return nil
	case d.Replaces == "":
		return errors.Join(err, os.Remove(d.Path))
	}
	return errors.Join(err, WriteFile(d.Path, old))
}

func (d draft) rename() error {
	// Windows replaces no file that is open. Most readers soon let go, and most others allow writing.
	const every, briefReader, patience = 10 * time.Millisecond, 500 * time.Millisecond, 3 * time.Second
	err := Fault()
	if err != nil {
		return err
	}
	for waited := time.Duration(0); waited < patience; waited += every {
		err = os.Rename(d.Draft, d.Path)
		if inUse(err) && waited >= briefReader {
			err = d.overwrite()
		}
		if !inUse(err) {
			syncDir(filepath.Dir(d.Path))
			return err
		}
		time.Sleep(every)
	}
	return ErrInUse
}

func (d draft) overwrite() error {
	data, err := os.ReadFile(d.Draft)
	if err != nil {
		return err
	}
	return writeTo(d.Path, os.O_CREATE, 0o666, Bytes(d.Path, data).Content)
}

// syncDir makes a rename durable where a folder can be synced. Windows refuses.
func syncDir(path string) {
	dir, err := os.Open(path)
	if err == nil {
		_ = dir.Sync()
		_ = dir.Close()
	}
}

func inUse(err error) bool {
	const sharingViolation = syscall.Errno(32)
	return runtime.GOOS == "windows" && (errors.Is(err, fs.ErrPermission) || errors.Is(err, sharingViolation))
}
