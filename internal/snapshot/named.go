package snapshot

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"bottune/internal/store"
)

// A file is named if its path stands in a command, or in a file that is named. That only ever adds to
// the folder: a git-ignored program, a hidden file, a script in the folder next door.

// addNamed takes what the recipe names. The folder is given as the user spelt it.
func (g *gatherer) addNamed(given string) {
	for _, name := range g.Sources {
		path := Path(g.Dir, name)
		g.follow(g.addPath(path), Bot)
		if !holds(g.Dir, path) {
			g.addFolder(filepath.Dir(path))
		}
	}
	for _, arg := range g.Recipe.Build {
		if filepath.Base(arg) == ".." { // as in make -C ..
			g.addFolder(Path(g.Dir, arg))
		}
		g.addArgument(arg, given, Bot)
	}
	for user, commands := range map[User][][]string{Bot: g.Bot, Referee: g.Referee} {
		for _, command := range commands {
			for _, arg := range command {
				g.addArgument(arg, given, user)
			}
			if len(command) > 0 && command[0] != "" {
				g.addProgram(command[0], user)
			}
		}
	}
	g.addCompiledIn()
	for _, glob := range g.Include {
		g.addMatches(glob)
	}
}

// addMatches takes the files that a glob matches, and all those in the folders that it matches.
func (g *gatherer) addMatches(glob string) {
	base, pattern := doublestar.SplitPattern(filepath.ToSlash(filepath.Clean(glob)))
	dir := Path(g.Dir, base)
	for _, pattern := range []string{pattern, pattern + "/**"} {
		names, _ := doublestar.Glob(os.DirFS(dir), pattern, doublestar.WithFilesOnly())
		for _, name := range names {
			path := filepath.Join(dir, name)
			if g.liesInToolFolder(dir) || !g.liesInToolFolder(filepath.Dir(path)) { // ** stays out of tune-output
				g.addPath(path)
			}
		}
	}
}

// addCompiledIn takes the git-ignored files whose names a compiled program holds. It has no words to follow,
// so it is searched for each name.
func (g *gatherer) addCompiledIn() {
	const most = 50 // files in a folder; more are some tool's output
	var names []string
	for _, name := range g.unwanted {
		path := Path(g.Dir, name)
		info, err := os.Stat(path)
		if err != nil || IsLitter(info.Name()) || isToolFolder(path) || isCache(path) {
			continue
		}
		entries, _ := os.ReadDir(path)
		for _, entry := range entries {
			if entry.Type().IsRegular() && len(entries) <= most {
				names = append(names, name+"/"+entry.Name())
			}
		}
		if !info.IsDir() && filepath.Ext(name) != "" {
			names = append(names, name)
		}
	}
	m := newMatcher(names)
	for name, file := range g.Files {
		isProgram := file.NamedBy != 0 || g.Products != "" && strings.HasPrefix(name, g.Products)
		if names != nil && isProgram && IsBuilt(Path(g.Dir, name)) {
			m.scanFile(Path(g.Dir, name))
		}
	}
	for name := range m.found {
		g.addPath(Path(g.Dir, name))
	}
}

func (g *gatherer) addArgument(arg, given string, user User) {
	if filepath.IsAbs(arg) && store.Exists(arg) {
		name := Name(given, arg)
		if !filepath.IsLocal(name) {
			name = Name(g.Dir, arg)
		}
		if filepath.IsLocal(name) {
			g.Arguments[arg] = name
			arg = name
		}
	}
	if arg != "" && store.Exists(Path(g.Dir, arg)) {
		g.addWord(arg, g.Dir, user)
		return
	}
	for _, word := range pathWord.FindAllString(expand(arg), -1) {
		g.addWord(word, g.Dir, user)
	}
}

// addProgram takes the program of a command, whose name on Windows may lack its ending.
func (g *gatherer) addProgram(name string, user User) {
	path, err := exec.LookPath(Path(g.Dir, name))
	if err == nil && !filepath.IsAbs(name) {
		g.follow(g.addPath(path), user)
	}
	path, err = exec.LookPath(name)
	if err == nil && filepath.Base(name) == name && filepath.IsAbs(path) {
		g.pin(path)
	}
}

var (
	pathWord       = regexp.MustCompile(`(?:\b[A-Za-z]:[\\/])?[\pL\pN_./\\+-]+`)
	wordInFile     = regexp.MustCompile(`["']?` + pathWord.String())
	compilerFlag   = regexp.MustCompile(`^-[IL]`)
	homeVariable   = regexp.MustCompile(`(~|\$HOME|\$\{HOME\})/`)
	otherVariable  = regexp.MustCompile(`\$\w+`)
	comment        = regexp.MustCompile(`^\s*(#\s|//)`)
	dotnetSettings = regexp.MustCompile(`\.(runtimeconfig|deps)\.json$`)
	moduleLine     = regexp.MustCompile(`\b(import|mod|require)\b`)
)

// expand puts the home folder in place, and cuts words at other variables.
func expand(text string) string {
	if !strings.ContainsAny(text, "~$") {
		return text
	}
	home, _ := os.UserHomeDir()
	return otherVariable.ReplaceAllString(homeVariable.ReplaceAllLiteralString(text, home+"/"), " ")
}

// addWord takes what a word may name, from the working folder or from that of the file that holds it.
func (g *gatherer) addWord(word, beside string, user User) {
	word = compilerFlag.ReplaceAllString(word, "")
	if filepath.IsAbs(word) {
		g.pin(filepath.Clean(word))
	}
	// A path from the root may also be the tail of one like $(dirname "$0")/bot.
	for _, path := range slices.Compact([]string{filepath.Join(g.Dir, word), filepath.Join(beside, word)}) {
		if !store.Exists(path) { // a program may be about to write it
			path = filepath.Dir(path)
		}
		if holds(path, g.Dir) {
			g.reach(path)
		} else {
			g.follow(g.addPath(path), user)
		}
	}
}

// follow notes who names a file, and takes what the file names in turn.
func (g *gatherer) follow(path string, user User) {
	const maxScriptBytes = 1 << 20
	file := g.Files[Name(g.Dir, path)]
	if path == "" || file == nil || file.NamedBy&user != 0 {
		return
	}
	file.NamedBy |= user
	dir := filepath.Dir(path)
	if isLibrary(path) {
		beside, _ := os.ReadDir(dir)
		for _, entry := range beside {
			if isLibrary(entry.Name()) || dotnetSettings.MatchString(entry.Name()) {
				g.addPath(filepath.Join(dir, entry.Name()))
			}
		}
	}
	if file.size > maxScriptBytes {
		return
	}
	content, err := os.ReadFile(path)
	if err != nil || isBinary(content) {
		return
	}
	for _, word := range words(string(content), filepath.Ext(path)) {
		g.addWord(word, dir, user)
	}
}

// words returns the words of a file that look like paths: those that are quoted or have a dot or a slash.
// A module's name stands for a file with the same extension.
func words(text, extension string) (found []string) {
	for line := range strings.Lines(text) {
		if comment.MatchString(line) {
			continue
		}
		namesModules := moduleLine.MatchString(line)
		for _, match := range wordInFile.FindAllString(expand(line), -1) {
			word := strings.TrimLeft(match, `"'`)
			if word != match || strings.ContainsAny(word, `./\`) {
				found = append(found, word)
			}
			if namesModules {
				found = append(found, word+extension, strings.ReplaceAll(word, ".", "/")+extension)
			}
		}
	}
	slices.Sort(found)
	return slices.Compact(found)
}
