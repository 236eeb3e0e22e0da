package snapshot

import (
	"archive/zip"
	"cmp"
	"fmt"
	"io"
	"os"
	"syscall"

	"bottune/internal/document"
	"bottune/internal/store"
)

// Thousands of small files cost little but their system calls, so archives are read and written in large blocks.
const blockSize = 256 << 10

// noPolling, as a flag for opening a plain file, spares the four system calls by which Go tries to poll it.
const noPolling = syscall.O_NONBLOCK

// A reader opens the content of files, from whichever archives hold it. It is fastest in the order of their names.
type reader map[string]*openArchive

type openArchive struct {
	*os.File
	entries map[string]*zip.File
	block   []byte // the latest that was read
	offset  int64
}

func (a *openArchive) ReadAt(to []byte, offset int64) (int, error) {
	if len(to) > blockSize/8 {
		return a.File.ReadAt(to, offset)
	}
	if offset < a.offset || offset+int64(len(to)) > a.offset+int64(len(a.block)) {
		n, err := a.File.ReadAt(a.block[:blockSize], offset)
		a.block, a.offset = a.block[:n], offset
		if n < len(to) {
			return copy(to, a.block), err
		}
	}
	return copy(to, a.block[offset-a.offset:]), nil
}

func (r reader) load(path string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	a := &openArchive{File: file, entries: map[string]*zip.File{}, block: make([]byte, 0, blockSize)}
	r[path] = a
	archive, err := zip.NewReader(a, store.Size(path))
	if err != nil {
		return err
	}
	for _, entry := range archive.File {
		a.entries[entry.Name] = entry
	}
	return nil
}

func (r reader) find(file *File) (*zip.File, error) {
	if r[file.archive] == nil {
		err := r.load(file.archive)
		if err != nil {
			return nil, document.PathError(file.archive, err)
		}
	}
	entry := r[file.archive].entries[file.entry]
	if entry == nil {
		return nil, fmt.Errorf("%s is damaged: it lacks %s", file.archive, file.entry)
	}
	return entry, nil
}

func (r reader) open(file *File) (io.ReadCloser, error) {
	entry, err := r.find(file)
	if err != nil {
		return nil, err
	}
	return entry.Open()
}

// copyTo adds a file to another archive as it is, under a new name.
func (r reader) copyTo(archive *zip.Writer, file *File, name string, buffer []byte) error {
	entry, err := r.find(file)
	if err != nil {
		return err
	}
	header := entry.FileHeader
	header.Name = name
	from, errFrom := entry.OpenRaw()
	to, errTo := archive.CreateRaw(&header)
	if errFrom != nil || errTo != nil {
		return cmp.Or(errFrom, errTo)
	}
	_, err = io.CopyBuffer(to, from, buffer)
	return err
}

func (r reader) close() {
	for _, archive := range r {
		_ = archive.Close() // it was only read
	}
}
