package build

import (
	"bytes"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"bottune/internal/source"
)

// addCommand adds what runs when the bot does.
func (g *gatherer) addCommand() {
	g.addArguments(g.Command)
	g.addArguments(g.Check)
	// A script may load a source in ways that we cannot follow, and `cargo run` names none.
	running := g.names(isRun)
	if running == nil && g.Command != nil {
		g.addFromPath(g.Command[0])
	}
	for _, name := range g.Sources {
		if !g.Files[g.name(g.path(name))].has(Argument) && (running == nil && !Mentions(g.Command) && g.Command != nil ||
			slices.ContainsFunc(running, func(script string) bool { return source.SameLanguage(script, name) })) {
			g.add(g.path(name), Opened)
		}
	}
}

func (g *gatherer) addArguments(command []string) {
	for i, arg := range command {
		path := g.path(arg)
		switch {
		case i > 0 && slices.Contains([]string{"-cp", "-classpath", "--class-path"}, command[i-1]):
			g.addClasses(arg)
		case i == 0 && filepath.Base(arg) == arg: // sought on the PATH
		case i == 0:
			if found, err := exec.LookPath(path); err == nil && !isInstalled(found) {
				g.addArgument(arg, found)
			}
		case isProgram(path):
			g.addArgument(arg, path)
		default:
			g.addNamed(arg, g.Dir, Opened)
		}
	}
	if len(command) == 2 && command[0] == "java" {
		g.addClasses(".")
	}
}

// addFromPath adds a bot that the user has installed on the PATH.
func (g *gatherer) addFromPath(name string) {
	path, err := exec.LookPath(name)
	if err != nil || !filepath.IsAbs(path) || isInstalled(path) {
		return
	}
	self, _ := os.Executable()
	if target, _ := filepath.EvalSymlinks(path); target != self {
		g.add(path, Pinned)
	}
}

func (g *gatherer) addArgument(arg, path string) {
	if target, err := os.Readlink(path); err == nil && source.IsCode(path) && !filepath.IsAbs(target) {
		g.add(path, Argument)
		path = filepath.Join(filepath.Dir(path), target) // its imports are beside the file itself
	}
	g.Arguments[arg], g.dirs = g.name(path), append(g.dirs, filepath.Dir(path))
	g.add(path, Argument)
	if extension := filepath.Ext(path); extension == ".dll" || extension == ".exe" {
		beside, _ := os.ReadDir(filepath.Dir(path))
		for _, entry := range beside {
			if name := entry.Name(); strings.HasSuffix(name, ".dll") || strings.HasSuffix(name, ".runtimeconfig.json") || strings.HasSuffix(name, ".deps.json") {
				g.add(filepath.Join(filepath.Dir(path), name), Argument)
			}
		}
	}
}

func (g *gatherer) addClasses(classPath string) {
	for _, entry := range filepath.SplitList(classPath) {
		role := Opened
		if filepath.IsAbs(entry) {
			role = Pinned
		}
		if path := g.path(entry); isProgram(path) {
			g.add(path, role)
		} else {
			g.addTree(path, role, func(path string) bool { return filepath.Ext(path) == ".class" })
		}
	}
}

var (
	builtExtensions = []string{".jar", ".dll", ".exe", ".so", ".dylib", ".wasm", ".pyz", ".bat", ".cmd", ".ps1"}
	// programMarks begin a script, and a program of Linux or macOS.
	programMarks = []string{"#!", "\x7fELF", "\xcf\xfa\xed\xfe", "\xca\xfe\xba\xbe"}
	tool         = regexp.MustCompile(`^(?:python|pypy|node|java|ruby|perl|lua|php|dotnet|mono|bash|sh|cargo|go|make|uv|deno|bun|docker)[\d.]*(?:exe)?$`)
)

// isProgram tells a file that is part of a bot from its data and its output.
func isProgram(path string) bool {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() || isInstalled(path) {
		return false
	}
	if source.IsCode(path) || slices.Contains(builtExtensions, strings.ToLower(filepath.Ext(path))) {
		return true
	}
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	start, _ := io.ReadAll(io.LimitReader(file, 4))
	return slices.ContainsFunc(programMarks, func(mark string) bool { return bytes.HasPrefix(start, []byte(mark)) })
}

// isInstalled reports whether a program is the system's, and would not work as a copy.
func isInstalled(path string) bool {
	system := []string{"/bin/", "/sbin/", "/usr/bin/", "/usr/lib/", "/usr/local/bin/", "/lib/", "/proc/"}
	return tool.MatchString(filepath.Base(path)) || slices.ContainsFunc(system, func(dir string) bool { return strings.HasPrefix(path, dir) })
}
