//go:build unix

package process

import (
	"bufio"
	"bytes"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"unicode"
)

// Each program gets a process group, which one signal ends whole. But we may be killed without
// the chance to send it. So a janitor, a second copy of this executable, is told of each group
// through a pipe, and ends those that remain when the pipe closes, as it does however we die.

const (
	janitorVariable = "BOTTUNE_JANITOR" // makes this executable the janitor of the marked processes
	markVariable    = "BOTTUNE_MARK_"   // with a random suffix; descendants inherit it
)

type janitor struct {
	cmd     *exec.Cmd
	pipe    io.WriteCloser
	mark    string
	scratch string // a folder that it removes
}

var (
	hiring sync.Mutex
	hired  *janitor
)

func janitorHook() {
	if mark := os.Getenv(janitorVariable); mark != "" && os.Args[0] == "janitor" && len(os.Args) == 2 {
		sweepAfter(os.Stdin, mark)
		_ = os.RemoveAll(os.Args[1])
		os.Exit(0)
	}
}

// startTree starts a program, and returns the function that ends it and its descendants.
func startTree(cmd *exec.Cmd) (kill func(), err error) {
	j, err := hireJanitor()
	if err != nil {
		return nil, fmt.Errorf("starting the process that cleans up: %w", err)
	}
	cmd.Env = append(cmd.Env, j.mark)
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	group := cmd.Process.Pid
	fmt.Fprintln(j.pipe, group)
	return func() {
		_ = syscall.Kill(-group, syscall.SIGKILL) // fails only if they are all gone
		_ = cmd.Process.Kill()                    // in case it has moved to another group
		fmt.Fprintln(j.pipe, -group)
	}, nil
}

// hireJanitor starts the janitor, unless it is at work already.
func hireJanitor() (*janitor, error) {
	hiring.Lock()
	defer hiring.Unlock()
	if hired != nil {
		return hired, nil
	}
	executable, err := self()
	if err != nil {
		return nil, err
	}
	parent := os.TempDir()
	if strings.ContainsFunc(parent, unicode.IsSpace) {
		parent = "/tmp"
	}
	j := &janitor{cmd: exec.Command(executable), mark: markVariable + rand.Text() + "=1"}
	if j.scratch, err = os.MkdirTemp(parent, "bottune-"); err != nil {
		return nil, err
	}
	j.cmd.Args = []string{"janitor", j.scratch}
	j.cmd.Env = []string{janitorVariable + "=" + j.mark}
	j.cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true} // out of reach of Ctrl-C
	if j.pipe, err = j.cmd.StdinPipe(); err == nil {
		err = j.cmd.Start()
	}
	if err != nil {
		return nil, errors.Join(err, os.Remove(j.scratch))
	}
	hired = j
	return j, nil
}

// Scratch returns a private folder, with no blank in its path, that goes when we do.
func Scratch() (string, error) {
	j, err := hireJanitor()
	if err != nil {
		return "", err
	}
	return j.scratch, nil
}

// self returns a path that runs this executable; on Linux even after a rebuild has replaced it.
func self() (string, error) {
	linux := fmt.Sprintf("/proc/%d/exe", os.Getpid())
	if _, err := os.Stat(linux); err == nil {
		return linux, nil
	}
	return os.Executable()
}

func linkSelf(path string) (string, error) {
	executable, err := self()
	if err != nil {
		return "", err
	}
	return path, os.Symlink(executable, path)
}

// become replaces this process by a command.
func become(cmd *exec.Cmd) (status int, err error) {
	if cmd.Err != nil {
		return 0, cmd.Err
	}
	return 0, syscall.Exec(cmd.Path, cmd.Args, cmd.Env)
}

// Shutdown ends every process that we started and waits for that. Call it last.
func Shutdown() {
	hiring.Lock()
	defer hiring.Unlock()
	if hired != nil {
		_ = hired.pipe.Close()
		_ = hired.cmd.Wait()
		hired = nil
	}
}

// sweepAfter is the janitor's life. Each line is a group that began or, if negative, ended.
func sweepAfter(news io.Reader, mark string) {
	live := map[int]bool{}
	for lines := bufio.NewScanner(news); lines.Scan(); {
		if group, _ := strconv.Atoi(lines.Text()); group > 0 {
			live[group] = true
		} else {
			delete(live, -group)
		}
	}
	for group := range live {
		_ = syscall.Kill(-group, syscall.SIGKILL)
	}
	// Where there is a /proc, the mark also finds descendants that left their group.
	environments, _ := filepath.Glob("/proc/[0-9]*/environ")
	for _, path := range environments {
		variables, _ := os.ReadFile(path)
		if bytes.Contains(append([]byte{0}, variables...), []byte("\x00"+mark+"\x00")) {
			if pid, err := strconv.Atoi(filepath.Base(filepath.Dir(path))); err == nil {
				_ = syscall.Kill(pid, syscall.SIGKILL)
			}
		}
	}
}
