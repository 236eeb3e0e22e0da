package snapshot

import (
	"archive/zip"
	"bufio"
	"bytes"
	"cmp"
	"crypto/sha256"
	"fmt"
	"io"
	"os"
	"path"
	"path/filepath"
	"slices"
	"syscall"

	"bottune/internal/document"
	"bottune/internal/process"
	"bottune/internal/store"
)

// noPolling, as a flag for opening a plain file, spares the four system calls by which Go tries to poll it.
const noPolling = syscall.O_NONBLOCK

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
	buffered := bufio.NewWriterSize(file, blockSize)
	t := taker{r, s, zip.NewWriter(buffered), make([]byte, document.MaxBytes)}
	t.Dir, _ = filepath.EvalSymlinks(r.Dir) // List has done so
	for _, name := range s.Names() {
		s.Files[name].archive, s.Files[name].entry = file.Name(), s.entry(name)
		err = cmp.Or(err, t.take(name))
	}
	t.hideFolders()
	err = cmp.Or(err, t.archive.Close(), buffered.Flush(), file.Close())
	if err != nil {
		return nil, fmt.Errorf("cannot copy %s: %w", r.Dir, err)
	}
	return s, nil
}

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
	source, err := os.OpenFile(Path(t.Dir, name), os.O_RDONLY|noPolling, 0)
	if err != nil { // it has just gone, or no game could read it either
		delete(t.Files, name)
		return nil
	}
	defer source.Close()
	entry, err := t.addEntry(t.archive, name)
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
		file.setGist(name, start, t.Gist)
	}
	file.describe(name, fmt.Sprintf("%x", hash.Sum(nil)), start)
	return err
}

func (f *File) setGist(name string, content []byte, gistOf Gist) {
	if gistOf == nil || isBinary(content) {
		return
	}
	gist := gistOf(name, content)
	if gist == nil {
		f.Aside = f.Aside || f.NamedBy == 0
	} else if !bytes.Equal(gist, content) {
		f.Gist = hashOf(gist)
	}
}

func (f *File) describe(name, hash string, start []byte) {
	f.Hash, f.Binary, f.Compiled = hash, isBinary(start), isCompiled(name, start)
	f.Program = isProgram(name, start)
}

// hideFolders counts a file as private if its folder is.
func (t taker) hideFolders() {
	dirs := map[string]bool{".": true} // a run may be kept outside the folder itself
	for name := range t.Files {
		for dir := path.Dir(name); !dirs[dir]; dir = path.Dir(dir) {
			dirs[dir] = true
		}
	}
	for dir := range dirs {
		info, err := os.Stat(Path(t.Dir, dir))
		if err == nil {
			t.Mode &= store.AsPrivateAs(info.Mode())
		}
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
