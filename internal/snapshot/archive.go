package snapshot

import (
	"archive/zip"
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"

	"bottune/internal/document"
	"bottune/internal/process"
	"bottune/internal/store"
)

// An archive is a zip file, which keeps the sources out of the sight of compilers that take all in a folder.
const (
	format       = 2
	manifestName = "snapshot.json"
)

// Take returns the files as they are now. Their content lasts as long as this process.
func (r Recipe) Take() (*Snapshot, error) {
	s, err := r.List()
	if err != nil {
		return nil, err
	}
	scratch, err := process.Scratch()
	if err != nil {
		return nil, err
	}
	file, err := os.CreateTemp(scratch, "*.zip")
	if err != nil {
		return nil, err
	}
	dir, _ := filepath.EvalSymlinks(r.Dir) // List has done so
	t := taker{Recipe: r, Snapshot: s, archive: zip.NewWriter(file), buffer: make([]byte, document.MaxBytes)}
	t.Dir = dir
	for _, name := range s.Names() {
		s.Files[name].archive, s.Files[name].entry = file.Name(), s.entry(name)
		err = cmp.Or(err, t.take(name))
	}
	t.hideFolders()
	err = cmp.Or(err, t.archive.Close(), file.Close())
	if err != nil {
		return nil, fmt.Errorf("cannot copy %s: %w", r.Dir, err)
	}
	return s, nil
}

func (s *Snapshot) entry(name string) string { return path.Join("files", s.home(), name) }

// A taker reads each file once, so that its hash is of the very bytes that will play.
type taker struct {
	Recipe
	*Snapshot
	archive *zip.Writer
	buffer  []byte
}

func (t taker) take(name string) error {
	file := t.Files[name]
	if file.Link != "" {
		file.Hash = hashOf([]byte(file.Link))
		return nil
	}
	source, err := os.Open(Path(t.Dir, name))
	if err != nil { // it has just gone, or no game could read it either
		delete(t.Files, name)
		return nil
	}
	defer source.Close()
	info, err := source.Stat()
	if err != nil {
		return err
	}
	t.hide(info.Mode() & 0o044)
	header := &zip.FileHeader{Name: file.entry, Modified: file.Modified} // not compressed, to start a run at once
	header.SetMode(info.Mode())
	entry, err := t.archive.CreateHeader(header)
	if err != nil {
		return err
	}

	hash := sha256.New()
	tee := io.TeeReader(source, io.MultiWriter(entry, hash))
	n, err := io.ReadFull(tee, t.buffer)
	start := t.buffer[:n]
	switch err {
	case nil:
		_, err = io.Copy(io.Discard, tee)
	case io.EOF, io.ErrUnexpectedEOF:
		err = nil
		if t.Gist != nil && !isBinary(start) {
			file.setGist(t.Gist(name, start))
		}
	}
	file.describe(name, fmt.Sprintf("%x", hash.Sum(nil)), start)
	return err
}

func (f *File) setGist(gist []byte) {
	if gist != nil {
		f.Gist = hashOf(gist)
	} else if f.NamedBy == 0 {
		f.Aside = true
	}
}

func (f *File) describe(name, hash string, start []byte) {
	f.Hash, f.Binary, f.Compiled = hash, isBinary(start), isCompiled(name, start)
	f.Program = isProgram(name, start)
	if f.Gist == hash {
		f.Gist = ""
	}
}

// hide closes the archive to the group and to others, unless they have the given rights to read.
func (t taker) hide(readers fs.FileMode) { t.Mode &= 0o600 | readers | readers>>1 }

// hideFolders counts a file as private if its folder is.
func (t taker) hideFolders() {
	seen := map[string]bool{".": true}
	for name := range t.Files {
		for dir := path.Dir(name); !seen[dir]; dir = path.Dir(dir) {
			seen[dir] = true
			info, err := os.Stat(Path(t.Dir, dir))
			if err == nil {
				t.hide(info.Mode() & 0o011 << 2)
			}
		}
	}
	info, err := os.Stat(t.Dir) // a run may be kept outside it
	if err == nil {
		t.hide(info.Mode() & 0o011 << 2)
	}
}

func hashOf(content []byte) string { return fmt.Sprintf("%x", sha256.Sum256(content)) }

// isBinary tells other files from text, even from text in UTF-16.
func isBinary(content []byte) bool {
	start := content[:min(len(content), 1024)]
	isWide := bytes.HasPrefix(start, []byte("\xff\xfe")) || bytes.HasPrefix(start, []byte("\xfe\xff"))
	return bytes.IndexByte(start, 0) >= 0 && !isWide
}

// isCompiled tells what a compiler has made for Linux, macOS, Windows or Java.
func isCompiled(name string, start []byte) bool {
	marks := []string{"\x7fELF", "\xcf\xfa\xed\xfe", "\xca\xfe\xba\xbe"}
	return slices.Contains(marks, string(start[:min(len(start), 4)])) ||
		slices.Contains([]string{".exe", ".dll", ".obj", ".pdb", ".a"}, filepath.Ext(name))
}

func isProgram(name string, start []byte) bool {
	return isCompiled(name, start) || isLibrary(name) || bytes.HasPrefix(start, []byte("#!"))
}

// IsBuilt reports whether a file is what a compiler has made.
func IsBuilt(path string) bool { return isCompiled(path, startOf(path)) || isLibrary(path) }

func startOf(path string) []byte {
	file, err := os.Open(path)
	if err != nil {
		return nil
	}
	defer file.Close()
	start, _ := io.ReadAll(io.LimitReader(file, 4))
	return start
}

// A reader opens the content of files, from whichever archives hold it.
type reader struct {
	archives []*zip.ReadCloser
	entries  map[string]map[string]*zip.File
}

func (r *reader) find(file *File) (*zip.File, error) {
	if r.entries[file.archive] == nil {
		archive, err := zip.OpenReader(file.archive)
		if err != nil {
			return nil, document.PathError(file.archive, err)
		}
		entries := map[string]*zip.File{}
		for _, entry := range archive.File {
			entries[entry.Name] = entry
		}
		r.archives = append(r.archives, archive)
		r.entries = union(r.entries, map[string]map[string]*zip.File{file.archive: entries})
	}
	entry := r.entries[file.archive][file.entry]
	if entry == nil {
		return nil, fmt.Errorf("%s is damaged: it lacks %s", file.archive, file.entry)
	}
	return entry, nil
}

func (r *reader) open(file *File) (io.ReadCloser, error) {
	entry, err := r.find(file)
	if err != nil {
		return nil, err
	}
	return entry.Open()
}

func (r *reader) close() {
	for _, archive := range r.archives {
		_ = archive.Close() // it was only read
	}
}

// Archive returns the snapshot as a file to store.
func (s *Snapshot) Archive(path string) store.File {
	return store.File{Path: path, Content: s.encode, Mode: s.Mode}
}

func (s *Snapshot) encode(to io.Writer) error {
	archive := zip.NewWriter(to)
	manifest, err := archive.Create(manifestName)
	if err != nil {
		return err
	}
	stored := *s
	stored.Format = format
	err = json.NewEncoder(manifest).Encode(stored)
	var from reader
	defer from.close()
	for _, name := range s.Names() {
		if err == nil && s.Files[name].Link == "" {
			var entry *zip.File
			entry, err = from.find(s.Files[name])
			if err == nil {
				entry.Name = s.entry(name)
				err = archive.Copy(entry)
			}
		}
	}
	return cmp.Or(err, archive.Close())
}

// Read reads the list of an archive's files. An archive of format 1 holds only the files that were
// thought to be the bot's, so its snapshot is not Whole.
func Read(path string, gist func(name string, content []byte) []byte) (*Snapshot, error) {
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
	names := slices.Concat(s.Folders, s.LeftOut)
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
func (s *Snapshot) migrate(archive *zip.ReadCloser, manifest []byte, gist func(string, []byte) []byte) error {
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
		if !isBinary(content) {
			file.setGist(gist(name, content))
		}
		file.Aside = slices.Contains(old.Files[name].Roles, "product")
		file.describe(name, hashOf(content), content)
	}
	return nil
}
