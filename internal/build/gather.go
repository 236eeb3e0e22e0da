package build

import (
	"cmp"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"bottune/internal/document"
	"bottune/internal/source"
)

// A gatherer finds the files that make a bot, by following its commands, scripts and includes.
type gatherer struct {
	Recipe
	*Snapshot
	dirs []string // in which included files are sought
	err  error
}

// Gather returns the bot's files without building. If one cannot be read, it returns the rest too.
func (r Recipe) Gather() (*Snapshot, error) {
	g := &gatherer{Recipe: r, dirs: r.IncludeDirs(), Snapshot: &Snapshot{
		Format: format, Platform: platform, Builder: r.Build, Arguments: map[string]string{}, Files: map[string]*File{}}}
	for _, name := range r.Sources {
		g.add(r.path(name), Source)
	}
	if r.Build != nil {
		g.addInputs()
		g.addTree(r.path(productDir), Product, func(string) bool { return true })
	}
	g.addCommand()
	return g.Snapshot, g.err
}

// IncludeDirs returns the folders in which the bot's includes are sought, after the including file's own.
func (r Recipe) IncludeDirs() []string {
	dirs := []string{r.Dir}
	for i, arg := range r.Build {
		if dir, ok := strings.CutPrefix(arg, "-I"); ok && dir != "" {
			dirs = append(dirs, r.path(dir))
		} else if ok && i+1 < len(r.Build) {
			dirs = append(dirs, r.path(r.Build[i+1]))
		}
	}
	for _, name := range r.Sources {
		if dir := filepath.Dir(r.path(name)); !slices.Contains(dirs, dir) {
			dirs = append(dirs, dir)
		}
	}
	return dirs
}

// add gives a file a role, and with it the files that it takes in or starts.
func (g *gatherer) add(path string, role Role) {
	name := g.name(path)
	file := g.Files[name]
	if filepath.IsAbs(name) {
		return // on another drive
	} else if file == nil {
		info, errStat := os.Stat(path)
		content, err := os.ReadFile(path)
		if err != nil || errStat != nil {
			g.err = document.PathError(path, cmp.Or(errStat, err))
			return
		}
		file = &File{Executable: info.Mode()&0o111 != 0, content: content, modified: info.ModTime()}
		g.Files[name], g.Up = file, max(g.Up, levelsUp(name))
	}
	if file.has(role) {
		return
	}
	file.Roles = append(file.Roles, role)
	if role == Product || role == Nearby || file.isBinary() {
		return
	}
	if role != Source && (role != Input || isBuildScript(path)) {
		g.addNamed(commentLine.ReplaceAllString(string(file.content), ""), filepath.Dir(path), role)
	}
	for _, included := range source.Includes(path, file.content, g.dirs) {
		g.add(included, role)
	}
}

func levelsUp(name string) int {
	return len(slices.DeleteFunc(strings.Split(path.Clean(filepath.ToSlash(name)), "/"), func(part string) bool { return part != ".." }))
}

var (
	commentLine = regexp.MustCompile(`(?m)^\s*(?:#|//).*`)
	word        = regexp.MustCompile(`[\pL\pN_./\\+-]+`)
)

// addNamed adds the programs whose paths a script or an argument holds.
func (g *gatherer) addNamed(text, dir string, role Role) {
	words := word.FindAllString(text, -1)
	slices.Sort(words)
	for _, w := range slices.Compact(words) {
		g.Up = max(g.Up, min(levelsUp(w), maxUp))
		// A path from the root may be the tail of one like $(dirname "$0")/bot.
		for _, path := range slices.Compact([]string{g.path(w), filepath.Join(dir, w), filepath.Join(g.Dir, w)}) {
			switch info, err := os.Stat(path); {
			case err != nil || path == filepath.Dir(path):
			case info.IsDir() && !slices.Contains(g.dirs, path) && !filepath.IsAbs(w):
				g.dirs = append(g.dirs, path) // perhaps for the script's imports
			case role == Input && info.Mode().IsRegular() && source.IsCode(path):
				g.add(path, Input)
			case role == Input || !strings.ContainsAny(w, `./\`) || !isProgram(path):
			case path == w || role == Pinned:
				g.add(path, Pinned)
			default:
				g.add(path, Opened)
			}
		}
	}
}

var (
	manifests = []string{"Makefile", "makefile", "GNUmakefile", "CMakeLists.txt", "Cargo.toml", "Cargo.lock", ".cargo/config.toml",
		"go.mod", "go.sum", "pom.xml", "build.gradle", "package.json", "tsconfig.json"}
	// outputMarks are files by which a folder is known to hold what a tool made.
	outputMarks = []string{"CACHEDIR.TAG", "CMakeCache.txt", "project.assets.json", "pyvenv.cfg"}
)

func isBuildScript(path string) bool {
	return !source.IsCode(path) || slices.Contains([]string{".sh", ".bash", ".py"}, filepath.Ext(path))
}

// addInputs adds what the build reads.
func (g *gatherer) addInputs() {
	if local := g.path(g.Build[0]); filepath.Base(g.Build[0]) != g.Build[0] && isProgram(local) {
		g.add(local, Input)
	}
	namesSource := false
	for _, arg := range g.Build[1:] {
		if path := g.path(arg); source.IsCode(path) && isProgram(path) {
			g.add(path, Input)
			namesSource = namesSource || !isBuildScript(path)
		} else {
			g.addNamed(arg, g.Dir, Input)
		}
	}
	if namesSource {
		return
	}
	// A tool such as make or cargo finds the sources itself, so any file in their language may be one.
	projects, _ := fs.Glob(os.DirFS(g.Dir), "*.??proj")
	for _, name := range append(projects, manifests...) {
		if exists(g.path(name)) {
			g.add(g.path(name), Input)
		}
	}
	for _, dir := range g.IncludeDirs() {
		g.addTree(dir, Nearby, func(path string) bool {
			return g.Sources == nil && source.IsCode(path) || slices.ContainsFunc(g.Sources, func(s string) bool { return source.SameLanguage(s, path) })
		})
	}
}

func (g *gatherer) addTree(root string, role Role, wanted func(path string) bool) {
	// The final separator leads into a root that is a link. What cannot be listed cannot be built from either.
	_ = filepath.WalkDir(root+string(filepath.Separator), func(path string, entry fs.DirEntry, err error) error {
		switch path = filepath.Clean(path); {
		case err != nil:
		case !entry.IsDir():
			if wanted(path) && exists(path) {
				g.add(path, role)
			}
		case path != root && role != Product && (entry.Name()[0] == '.' || entry.Name() == "node_modules" ||
			slices.ContainsFunc(outputMarks, func(mark string) bool { return exists(filepath.Join(path, mark)) })):
			return fs.SkipDir
		}
		return nil
	})
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
