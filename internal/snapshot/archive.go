package snapshot

import (
	"archive/zip"
	"bufio"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"path/filepath"
	"slices"

	"bottune/internal/document"
	"bottune/internal/store"
)

// An archive is a zip file, which keeps the sources out of the sight of compilers that take all in a folder.
const (
	format       = 2
	manifestName = "snapshot.json"
)

func (s *Snapshot) entry(name string) string { return path.Join("files", s.home(), name) }

// Archive returns the snapshot as a file to store.
func (s *Snapshot) Archive(path string) store.File {
	return store.File{Path: path, Content: s.encode, Mode: s.Mode}
}

func (s *Snapshot) encode(to io.Writer) error {
	buffered := bufio.NewWriterSize(to, blockSize)
	archive := zip.NewWriter(buffered)
	manifest, err := archive.Create(manifestName)
	if err != nil {
		return err
	}
	stored := *s
	stored.Format = format
	errManifest := json.NewEncoder(manifest).Encode(stored)
	buffer := make([]byte, blockSize)
	err = s.eachContent(func(name string, file *File, content io.Reader) error {
		entry, err := s.addEntry(archive, name)
		if err == nil {
			_, err = io.CopyBuffer(entry, content, buffer)
		}
		return err
	})
	return cmp.Or(errManifest, err, archive.Close(), buffered.Flush())
}

// addEntry starts a file's content in an archive. It is not compressed, so that a run starts at once.
func (s *Snapshot) addEntry(archive *zip.Writer, name string) (io.Writer, error) {
	header := &zip.FileHeader{Name: s.entry(name), Modified: s.Files[name].Modified}
	header.SetMode(s.Files[name].mode())
	return archive.CreateHeader(header)
}

// Read reads the list of an archive's files. An archive of format 1 holds only the files that were
// thought to be the bot's, so its snapshot is not Whole.
func Read(path string, gist Gist) (*Snapshot, error) {
	archive, err := zip.OpenReader(path)
	if err != nil {
		return nil, document.PathError(path, err)
	}
	defer archive.Close()
	s := &Snapshot{}
	manifest, err := fs.ReadFile(archive, manifestName)
	err = cmp.Or(err, json.Unmarshal(manifest, s))
	if s.Format > format {
		return nil, fmt.Errorf("%s has format %d, and needs a newer tune", path, s.Format)
	}
	err = cmp.Or(err, s.validate())
	if err == nil && s.Format == 1 {
		err = s.migrate(archive, manifest, gist)
	}
	if err != nil {
		return nil, fmt.Errorf("%s is damaged: %w", path, err)
	}
	for name, file := range s.Files {
		file.archive, file.entry = path, s.entry(name)
	}
	return s, nil
}

// validate keeps a damaged archive from writing outside a copy.
func (s *Snapshot) validate() error {
	if s.Format < 1 || s.Up < 0 || s.Up > maxUp {
		return errors.New("its format or depth is out of range")
	}
	names := slices.Concat(s.Folders, s.LeftOut, s.Withheld)
	for name, file := range s.Files {
		if file == nil {
			return fmt.Errorf("%s has no entry", name)
		}
		names = append(names, name, file.Link)
	}
	for _, name := range names {
		if !filepath.IsLocal(path.Join(s.home(), name)) {
			return fmt.Errorf("%s lies outside it", name)
		}
	}
	return nil
}

// migrate fills in what format 1 did not store. It gave each file roles instead, all of them the bot's.
func (s *Snapshot) migrate(archive *zip.ReadCloser, manifest []byte, gist Gist) error {
	var old struct {
		Files map[string]struct{ Roles []string }
	}
	err := json.Unmarshal(manifest, &old)
	if err != nil {
		return err
	}
	s.Mode = 0o600
	for name, file := range s.Files {
		content, err := fs.ReadFile(archive, s.entry(name))
		if err != nil {
			return err
		}
		file.NamedBy = Bot
		file.setGist(name, content, gist)
		file.Aside = slices.Contains(old.Files[name].Roles, "product")
		file.describe(name, hashOf(content), content)
	}
	return nil
}
