package snapshot

import (
	"archive/zip"
	"cmp"
	"fmt"
	"io"
	"os"

	"bottune/internal/document"
	"bottune/internal/store"
)

// eachContent visits all files but the links, in order, with their content from whichever archives hold it.
func (s *Snapshot) eachContent(visit func(name string, file *File, content io.Reader) error) error {
	archives := map[string]*openArchive{}
	for _, name := range s.Names() {
		file := s.Files[name]
		if file.Link != "" {
			continue
		}
		if archives[file.archive] == nil {
			archive, err := open(file.archive)
			if err != nil {
				return document.PathError(file.archive, err)
			}
			defer archive.Close()
			archives[file.archive] = archive
		}
		entry := archives[file.archive].entries[file.entry]
		if entry == nil {
			return fmt.Errorf("%s is damaged: it lacks %s", file.archive, file.entry)
		}
		content, err := entry.Open()
		if err != nil {
			return document.PathError(file.archive, err)
		}
		err = cmp.Or(visit(name, file, content), content.Close())
		if err != nil {
			return err
		}
	}
	return nil
}

// Thousands of small files cost little but their system calls, so archives are read and written in large blocks.
const blockSize = 256 << 10

type openArchive struct {
	*os.File
	entries map[string]*zip.File
	block   []byte // the latest that was read
	offset  int64
}

func open(path string) (*openArchive, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	a := &openArchive{File: file, entries: map[string]*zip.File{}, block: make([]byte, 0, blockSize)}
	archive, err := zip.NewReader(a, store.Size(path))
	if err != nil {
		return nil, cmp.Or(err, file.Close())
	}
	for _, entry := range archive.File {
		a.entries[entry.Name] = entry
	}
	return a, nil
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
