// Package build builds the user's bot when its sources have changed, and freezes it, so that a run
// or a saved version goes on playing the same bot while the user edits and rebuilds.
package build

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/gofrs/flock"

	"bottune/internal/process"
)

// A Recipe says how a bot is built and run. Each list may be empty.
type Recipe struct {
	Dir     string   // in which commands run and paths start
	Sources []string // the files that declare weights
	Build   []string
	Command []string
	Check   []string // runs the bot instead of Command in a final check
}

// Placeholder stands for the built program, in both commands.
const Placeholder = "{bot}"

// Cache is the folder, beside a config, for what can be lost without harm, such as the last build.
const Cache = ".tune"

const (
	productDir = Cache + "/build"
	stampFile  = Cache + "/stamp" // the hash of the last build's sources and products
)

const timeLimit = time.Hour

// Freeze returns the bot as it is now. It builds first, and says so, unless nothing has changed since the last build.
func (r Recipe) Freeze(ctx context.Context, tell func(string)) (*Snapshot, error) {
	if r.Build == nil {
		return r.Gather()
	}
	unlock, err := r.lock(ctx)
	if err != nil {
		return nil, fmt.Errorf("cannot build: %w", err)
	}
	defer unlock()
	snapshot, err := r.Gather()
	if stamp, _ := os.ReadFile(r.path(stampFile)); err != nil || string(stamp) == snapshot.Hash() {
		return snapshot, err
	}
	for range 2 { // again if a source was saved meanwhile, as the compiler may have read either text
		tell("Building: " + process.Quote(r.Build...))
		before := snapshot.hash(isInput)
		if err := r.build(ctx); err != nil {
			return nil, err
		}
		if snapshot, err = r.Gather(); err != nil {
			return nil, err
		}
		if snapshot.hash(isInput) == before {
			return snapshot, os.WriteFile(r.path(stampFile), []byte(snapshot.Hash()), 0o666)
		}
	}
	return snapshot, nil
}

// CacheDir makes the Cache in a folder, hidden from git, and returns its path.
func CacheDir(dir string) (string, error) {
	dir = filepath.Join(dir, Cache)
	return dir, cmp.Or(os.MkdirAll(dir, 0o777), os.WriteFile(filepath.Join(dir, ".gitignore"), []byte("*\n"), 0o666))
}

// lock waits for any other command that is building in the same folder.
func (r Recipe) lock(ctx context.Context) (unlock func(), err error) {
	if _, err := CacheDir(r.Dir); err != nil {
		return nil, err
	}
	lock := flock.New(r.path(Cache + "/lock"))
	_, err = lock.TryLockContext(ctx, 50*time.Millisecond)
	return func() { _ = lock.Close() }, err
}

func (r Recipe) product() string {
	if runtime.GOOS == "windows" {
		return r.path(productDir + "/bot.exe")
	}
	return r.path(productDir + "/bot")
}

var placeholder = regexp.MustCompile(`(?i)(^|[^$])\{bot\}`) // a script's ${bot} is something else

// Mentions reports whether a command has the Placeholder.
func Mentions(args []string) bool { return slices.ContainsFunc(args, placeholder.MatchString) }

func fillProduct(args []string, path string) []string {
	filled := slices.Clone(args)
	for i, arg := range args {
		filled[i] = placeholder.ReplaceAllString(arg, "${1}"+strings.ReplaceAll(path, "$", "$$"))
	}
	return filled
}

func (r Recipe) build(ctx context.Context) error {
	// An earlier product must not pass for this build's.
	if err := cmp.Or(process.RemoveAll(r.path(stampFile)), process.RemoveAll(r.path(productDir)), os.MkdirAll(r.path(productDir), 0o777)); err != nil {
		return fmt.Errorf("cannot build: %w", err)
	}
	command := process.Command{Args: fillProduct(r.Build, r.product()), Dir: r.Dir}
	if err := process.Findable(command); err != nil {
		return fmt.Errorf("the [bot]'s build: %w", err)
	}
	output, err := process.Run(ctx, command, timeLimit)
	if err := cmp.Or(ctx.Err(), err); err != nil {
		return err
	}
	if output.Problem != "" {
		return fmt.Errorf("the [bot]'s build %s:\n%s", output.Problem, firstLines(output.Stdout+output.Stderr))
	}
	if made, _ := os.ReadDir(r.path(productDir)); len(made) == 0 && Mentions(r.Build) {
		return fmt.Errorf("the [bot]'s build wrote nothing at %s", Placeholder)
	}
	return nil
}

// firstLines keeps a compiler's first errors, from which the rest tend to follow.
func firstLines(output string) string {
	const most = 100
	lines := strings.Split(strings.TrimSpace(output), "\n")
	if len(lines) > most {
		lines = append(lines[:most], fmt.Sprintf("(and %d more lines)", len(lines)-most))
	}
	return strings.Join(lines, "\n")
}

// path returns where a name that starts from the recipe's folder is.
func (r Recipe) path(name string) string {
	if filepath.IsAbs(name) {
		return filepath.Clean(name)
	}
	return filepath.Join(r.Dir, name)
}

// name is the inverse of path, with forward slashes.
func (r Recipe) name(path string) string {
	if name, err := filepath.Rel(r.Dir, path); err == nil {
		path = name
	}
	return filepath.ToSlash(path)
}
