package build

import (
	"archive/zip"
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"

	"bottune/internal/document"
	"bottune/internal/source"
)

// A Snapshot is a bot's files at one moment.
type Snapshot struct {
	Format    int               `json:"format"`
	Platform  string            `json:"platform"`
	Builder   []string          `json:"build,omitempty"`
	Arguments map[string]string `json:"arguments"` // the file that each argument of the command names
	Files     map[string]*File  `json:"files"`     // by their paths from the config's folder
	Up        int               `json:"up"`        // how many folders above that one the bot reaches
}

// ArchiveFile is the name of a snapshot in the folder of a run or a version.
const ArchiveFile = "bot.zip"

const (
	format   = 1
	platform = runtime.GOOS + "/" + runtime.GOARCH
	maxUp    = 32
)

// A File is one file of a Snapshot.
type File struct {
	Roles      []Role `json:"roles"`
	Executable bool   `json:"executable,omitempty"`

	content  []byte
	modified time.Time
}

// A Role is why a file is part of a bot. A file shares the roles of those that include it.
type Role string

// The roles.
const (
	Source   Role = "source"   // listed in the config
	Input    Role = "input"    // named by the build
	Nearby   Role = "nearby"   // perhaps found by the build
	Product  Role = "product"  // built at the Placeholder
	Argument Role = "argument" // an argument of the command
	Opened   Role = "opened"   // sought from the working folder, as by a script
	Pinned   Role = "pinned"   // on the PATH or named by its full path, so that no copy can stand in
)

func (f *File) has(roles ...Role) bool {
	return f != nil && slices.ContainsFunc(f.Roles, func(role Role) bool { return slices.Contains(roles, role) })
}

// isBinary tells what a compiler made from text, even text in UTF-16.
func (f *File) isBinary() bool {
	start := string(f.content[:min(len(f.content), 1024)])
	return strings.Contains(start, "\x00") && !strings.HasPrefix(start, "\xff\xfe") && !strings.HasPrefix(start, "\xfe\xff")
}

func isInput(f *File) bool { return f.has(Source, Input, Nearby) }
func isRun(f *File) bool   { return f.has(Argument, Opened, Pinned) }

// names returns the files of a kind, in order.
func (s *Snapshot) names(kind func(*File) bool) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(s.Files)), func(name string) bool { return !kind(s.Files[name]) })
}

// Hash changes with any byte of the bot.
func (s *Snapshot) Hash() string { return s.hash(func(*File) bool { return true }) }

func (s *Snapshot) hash(kind func(*File) bool) string {
	hash := sha256.New()
	fmt.Fprintf(hash, "%s %q", s.Platform, s.Builder)
	for _, name := range s.names(kind) {
		fmt.Fprintf(hash, "%q %x", name, sha256.Sum256(s.Files[name].content))
	}
	return fmt.Sprintf("%x", hash.Sum(nil))
}

// Fingerprints returns a hash of each file that decides how the bot plays, less the values that an
// export rewrites. Where portable, it leaves out what may differ between machines that play alike.
func (s *Snapshot) Fingerprints(portable bool) map[string]string {
	if s == nil {
		return nil
	}
	hashes := map[string]string{}
	for name, file := range s.Files {
		content := file.content
		if file.isBinary() {
			if portable || s.Builder != nil && !file.has(Pinned) {
				continue
			}
		} else if portable && !file.has(Source, Argument, Opened) && (!file.has(Input) || isBuildScript(name)) {
			continue
		} else if parsed, err := source.Parse(name, content); err == nil {
			content = []byte(parsed.Skeleton())
		}
		hashes[name] = fmt.Sprintf("%x", sha256.Sum256(content))
	}
	return hashes
}

// home is where the config's folder lies in an archive or a copy, deep enough for every path from it.
func (s *Snapshot) home() string { return path.Join("files", strings.Repeat("_/", s.Up)) }

const manifestName = "snapshot.json"

// Encode returns the snapshot as a zip archive, out of the sight of compilers that take every source in a folder.
func (s *Snapshot) Encode() ([]byte, error) {
	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	write := func(name string, file *File) error {
		header := &zip.FileHeader{Name: name, Method: zip.Deflate, Modified: file.modified}
		if header.SetMode(file.mode()); file.isBinary() {
			header.Method = zip.Store // to start a run at once
		}
		entry, err := archive.CreateHeader(header)
		if err == nil {
			_, err = entry.Write(file.content)
		}
		return err
	}
	manifest, err := json.MarshalIndent(s, "", "  ")
	err = cmp.Or(err, write(manifestName, &File{content: manifest, modified: time.Now()}))
	for name, file := range s.Files {
		err = cmp.Or(err, write(path.Join(s.home(), name), file))
	}
	err = cmp.Or(err, archive.Close())
	return out.Bytes(), err
}

func (f *File) mode() fs.FileMode {
	if f.Executable {
		return 0o755
	}
	return 0o644
}

// Read reads an archive that Encode made.
func Read(file string) (*Snapshot, error) {
	archive, err := zip.OpenReader(file)
	if err != nil {
		return nil, document.PathError(file, err)
	}
	defer archive.Close()
	s, err := decode(archive)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", file, err)
	}
	return s, nil
}

func decode(archive fs.FS) (*Snapshot, error) {
	s := &Snapshot{}
	manifest, err := fs.ReadFile(archive, manifestName)
	switch err = cmp.Or(err, json.Unmarshal(manifest, s)); {
	case s.Format > format:
		return nil, fmt.Errorf("it has format %d, and needs a newer tune", s.Format)
	case err != nil:
		return nil, err
	case s.Format < 1 || s.Up < 0 || s.Up > maxUp:
		return nil, errors.New("it is damaged")
	}
	for name, file := range s.Files {
		if file == nil || !filepath.IsLocal(path.Join(s.home(), name)) {
			return nil, fmt.Errorf("its entry for %s is damaged", name)
		}
		if file.content, err = fs.ReadFile(archive, path.Join(s.home(), name)); err != nil {
			return nil, err
		}
	}
	return s, nil
}
