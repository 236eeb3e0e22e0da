//go:build unix

package process

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
)

// Each program gets a process group, which one signal ends whole. The janitor is told of each
// group, and ends those that remain when we die.

const notExecutable = "make it executable, or put its interpreter before it"

func (c Command) program() string { return c.Args[0] }

func runnable(program string) error {
	_, err := exec.LookPath(program)
	return err
}

// startTree starts a program, and returns the function that ends it and its descendants.
func startTree(cmd *exec.Cmd) (kill func(), err error) {
	j, err := startJanitor()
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

// detached puts a process out of reach of Ctrl-C and of the terminal's end.
func detached() *syscall.SysProcAttr { return &syscall.SysProcAttr{Setsid: true} }

func tempDir() string       { return os.TempDir() }
func systemTempDir() string { return "/tmp" }

// self returns a path that runs this executable; on Linux even after a rebuild has replaced it.
func self() (string, error) {
	linux := fmt.Sprintf("/proc/%d/exe", os.Getpid())
	if _, err := os.Stat(linux); err == nil {
		return linux, nil
	}
	return os.Executable()
}

const launcherEnding = ".run"

// writeLauncher writes a script whose interpreter is a link to this executable.
func writeLauncher(l Launcher) error {
	executable, err := self()
	if err != nil {
		return err
	}
	err = os.Symlink(executable, l.name)
	if err != nil && !os.IsExist(err) {
		return err
	}
	// A child that is forked meanwhile would hold the file open, and it could not be run.
	syscall.ForkLock.RLock()
	defer syscall.ForkLock.RUnlock()
	return os.WriteFile(l.Path, []byte("#!"+l.name+"\n"), 0o700)
}

// launchedAs returns the name of the launcher that this process is, if any, and its arguments.
func launchedAs() (name string, args []string) {
	if len(os.Args) < 2 || !strings.HasPrefix(filepath.Base(os.Args[0]), launcherPrefix) {
		return "", nil
	}
	return os.Args[0], os.Args[2:] // after the script's own path
}

func runAsChild(cmd *exec.Cmd) (status int, err error) {
	cmd.Stdin, cmd.Stdout, cmd.Stderr = os.Stdin, os.Stdout, os.Stderr
	err = cmd.Start()
	if err != nil {
		return 0, err
	}
	_ = cmd.Wait()
	return cmd.ProcessState.ExitCode(), nil
}

// become replaces this process by a command.
func become(cmd *exec.Cmd) (status int, err error) {
	if cmd.Err != nil {
		return 0, cmd.Err
	}
	return 0, syscall.Exec(cmd.Path, cmd.Args, cmd.Env)
}

// killAfter ends the groups that are left when the news ends. Each line is a group that began or, if negative, ended.
func killAfter(news io.Reader, mark string) {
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
