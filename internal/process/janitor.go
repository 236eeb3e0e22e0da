package process

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"
	"unicode"
)

// We may be killed without the chance to clean up. So a janitor, a second copy of this executable,
// reads a pipe from us, and cleans up when that closes, as it does however we die.

const (
	janitorVariable = "BOTTUNE_JANITOR" // makes this executable the janitor of the marked processes
	markVariable    = "BOTTUNE_MARK_"   // with a random suffix; descendants inherit it
)

type janitor struct {
	cmd     *exec.Cmd
	pipe    io.WriteCloser
	mark    string
	scratch string          // a folder that it removes
	report  strings.Builder // what it has to tell the user
}

var (
	janitorLock sync.Mutex
	running     *janitor
	hooked      bool
)

func janitorHook() {
	if mark := os.Getenv(janitorVariable); mark != "" && os.Args[0] == "janitor" && len(os.Args) == 2 {
		killAfter(os.Stdin, mark)
		fmt.Print(clearScratch(os.Args[1]))
		os.Exit(0)
	}
	hooked = true
}

// startJanitor starts the janitor, unless it is running already.
func startJanitor() (*janitor, error) {
	janitorLock.Lock()
	defer janitorLock.Unlock()
	if running != nil {
		return running, nil
	}
	if !hooked { // the copy would run main, and start a copy of its own, without end
		return nil, errors.New("this program has not called process.Hook")
	}
	executable, err := self()
	if err != nil {
		return nil, err
	}
	parent, err := filepath.Abs(tempDir()) // programs run in other folders
	if err != nil || strings.ContainsFunc(parent, unicode.IsSpace) {
		parent = systemTempDir()
	}
	j := &janitor{cmd: exec.Command(executable), mark: markVariable + rand.Text() + "=1"}
	j.scratch, err = os.MkdirTemp(parent, "bottune-")
	if err != nil {
		return nil, err
	}
	j.cmd.Args = []string{"janitor", j.scratch}
	j.cmd.Env = []string{janitorVariable + "=" + j.mark}
	j.cmd.SysProcAttr = detached()
	j.cmd.Stdout = &j.report
	j.pipe, err = j.cmd.StdinPipe()
	if err == nil {
		err = j.cmd.Start()
	}
	if err != nil {
		return nil, errors.Join(err, os.Remove(j.scratch))
	}
	running = j
	return j, nil
}

// Scratch returns a private folder, with no blank in its path, that goes when we do.
func Scratch() (string, error) {
	j, err := startJanitor()
	if err != nil {
		return "", err
	}
	return j.scratch, nil
}

// Shutdown waits until the Scratch folder is gone, and every process that we started. Call it last.
// It returns the lines that tell the user where the files are that their programs wrote.
func Shutdown() string {
	janitorLock.Lock()
	defer janitorLock.Unlock()
	j := running
	if j == nil {
		return ""
	}
	running = nil
	_ = j.pipe.Close()
	_ = j.cmd.Wait()
	return j.report.String()
}

// clearScratch removes a Scratch, unless it holds files of the user's that cannot be moved out.
func clearScratch(dir string) (report string) {
	folders, err := rescue(dir)
	if err != nil {
		return fmt.Sprintf("warning: the files that your programs wrote stay in %s: %v\n", dir, err)
	}
	removeScratch(dir)
	slices.Sort(folders)
	for _, folder := range slices.Compact(folders) {
		report += fmt.Sprintf("note: the files that your programs wrote are in %s\n", folder)
	}
	return report
}

// removeScratch keeps trying for a while: a program that is dying may still write there, and on
// Windows holds its files.
func removeScratch(dir string) {
	const tries, every = 100, 50 * time.Millisecond
	entries, _ := os.ReadDir(dir)
	var copies sync.WaitGroup // each may have thousands of files
	for _, entry := range entries {
		copies.Go(func() { _ = RemoveAll(filepath.Join(dir, entry.Name())) })
	}
	copies.Wait()
	for range tries {
		if RemoveAll(dir) == nil {
			return
		}
		time.Sleep(every)
	}
}

// RemoveAll is os.RemoveAll, without a call that wine 8 lacks.
func RemoveAll(root string) (err error) {
	var paths []string
	_ = filepath.WalkDir(root, func(path string, _ fs.DirEntry, _ error) error {
		paths = append(paths, path)
		return nil
	})
	for _, path := range slices.Backward(paths) {
		err = os.Remove(path)
	}
	if errors.Is(err, fs.ErrNotExist) { // the root came last
		return nil
	}
	return err
}
