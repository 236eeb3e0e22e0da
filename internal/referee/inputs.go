package referee

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"bottune/internal/config"
	"bottune/internal/document"
	"bottune/internal/snapshot"
)

// Inputs are a user's input files, split in two: tuning plays one part, and checks and matches
// the other. A file's content alone decides its part. So it stays there in every run and on every
// machine, whatever is added or renamed, and a copy is no second case.
type Inputs struct {
	Tuning, HeldOut []string // names, in the order of their hashes
	files           map[string]inputFile
	paths           map[string]bool // of the files, through no link to a folder
}

type inputFile struct {
	path string
	hash [sha256.Size]byte
	info fs.FileInfo // when it was hashed
}

// findInputs returns the names of the files of a pattern or a folder, and the fixed part from which they start.
func findInputs(dir, pattern string) (root string, names []string, err error) {
	root, glob := config.Resolve(dir, pattern), "**"
	info, err := os.Stat(root)
	if err != nil || !info.IsDir() {
		root, glob = doublestar.SplitPattern(filepath.ToSlash(pattern))
		root = config.Resolve(dir, filepath.FromSlash(root))
	}
	names, err = doublestar.Glob(os.DirFS(root), glob, doublestar.WithFilesOnly())
	slices.Sort(names)
	return root, slices.DeleteFunc(names, func(name string) bool {
		isNote := readme.MatchString(path.Base(name)) && !strings.HasSuffix(glob, ".md")
		return isNote || slices.ContainsFunc(strings.Split(name, "/"), snapshot.IsLitter)
	}), err
}

var readme = regexp.MustCompile(`(?i)^(readme|licen[cs]e)(\.|$)|\.md$`)

// readInputs reads the files of a pattern or a folder, and splits them.
func readInputs(dir, pattern string) (*Inputs, error) {
	root, names, err := findInputs(dir, pattern)
	if err != nil {
		return nil, fmt.Errorf("the [referee]'s inputs %q: %w", pattern, err)
	}
	in, seen := &Inputs{files: map[string]inputFile{}, paths: map[string]bool{}}, map[[sha256.Size]byte]bool{}
	for _, name := range names {
		path := filepath.Join(root, name)
		file, err := readInput(path)
		if err != nil {
			return nil, err
		}
		in.files[name] = file
		folder, _ := filepath.EvalSymlinks(filepath.Dir(path))
		in.paths[filepath.Join(folder, filepath.Base(path))] = true
		switch {
		case seen[file.hash]:
		// Never change this rule: stored runs' checks would meet files that they were tuned on.
		case file.hash[0] < 0x80:
			in.Tuning = append(in.Tuning, name)
		default:
			in.HeldOut = append(in.HeldOut, name)
		}
		seen[file.hash] = true
	}
	for _, names := range [][]string{in.Tuning, in.HeldOut} {
		slices.SortFunc(names, func(a, b string) int { return strings.Compare(in.Hash(a), in.Hash(b)) })
	}
	if len(in.files) == 0 {
		return nil, fmt.Errorf("the [referee]'s inputs %q match no file in %s; generate about %d", pattern, dir,
			usualInputs)
	} else if min(len(in.Tuning), len(in.HeldOut)) < fewestInputs {
		return nil, fmt.Errorf("the [referee]'s inputs %q are too few: %s. Generate about %d", pattern, in.split(),
			usualInputs)
	}
	return in, nil
}

// readInput hashes a file, less what an editor or a checkout on another system may change.
func readInput(path string) (inputFile, error) {
	info, errInfo := os.Stat(path)
	content, err := os.ReadFile(path)
	err = cmp.Or(errInfo, err)
	if err != nil {
		return inputFile{}, document.PathError(path, err)
	}
	content = bytes.ReplaceAll(bytes.TrimPrefix(content, []byte("\ufeff")), []byte("\r"), nil)
	return inputFile{path, sha256.Sum256(bytes.TrimRight(content, " \t\n")), info}, nil
}

// Hash returns a hash of a file's content.
func (in *Inputs) Hash(name string) string { return fmt.Sprintf("%x", in.files[name].hash) }

// Find returns the name of a file that is given by its name or its path.
func (in *Inputs) Find(given string) (string, error) {
	if info, err := os.Stat(given); err == nil && in.files[given].info == nil {
		for name, file := range in.files {
			if os.SameFile(info, file.info) {
				return name, nil
			}
		}
	}
	_, err := in.file(given)
	return given, err
}

func (in *Inputs) file(name string) (inputFile, error) {
	file, known := in.files[name]
	if !known {
		return file, fmt.Errorf("the [referee]'s inputs have no file %q", document.Clip(name))
	}
	return file, nil
}

// path returns a file's path, unless it has since become another case, which may belong to the other part.
func (in *Inputs) path(name string) (string, error) {
	file, err := in.file(name)
	if err != nil {
		return "", err
	}
	info, err := os.Stat(file.path)
	if err == nil && info.Size() == file.info.Size() && info.ModTime().Equal(file.info.ModTime()) {
		return file.path, nil
	}
	now, err := readInput(file.path)
	if err == nil && now.hash != file.hash {
		err = fmt.Errorf("the input %s has changed while games were being played", file.path)
	}
	return file.path, err
}

const (
	fewestInputs = 2  // in each part; an interval needs two
	enoughInputs = 20 // in each part, below which tuning fits the files and a check proves little
	usualInputs  = 200
)

func (in *Inputs) split() string {
	text := fmt.Sprintf("%d for tuning and %d held out for checks and matches", len(in.Tuning), len(in.HeldOut))
	if copies := len(in.files) - len(in.Tuning) - len(in.HeldOut); copies > 0 {
		text += fmt.Sprintf(", besides %d that repeat another", copies)
	}
	return text
}

// Describe says how the files are split, and how many a check of so many games would want.
// It reports whether they are too few to rely on.
func (in *Inputs) Describe(games int) (text string, few bool) {
	text = "input files: " + in.split()
	few = min(len(in.Tuning), len(in.HeldOut)) < enoughInputs
	if few || len(in.HeldOut) < games*9/10 {
		wanted := max(games, 2*enoughInputs)
		text += fmt.Sprintf(". Playing a file again adds no case: for %d cases, generate about %d files in all",
			wanted, 2*wanted)
	}
	return text, few
}
