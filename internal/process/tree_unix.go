//go:build unix

package process

import (
	"bufio"
	"bytes"
	"crypto/rand"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"sync"
	"syscall"
)

// Each program gets a process group, which one signal ends whole. But we may be killed without
// the chance to send it. So a janitor, a second copy of this executable, is told of each group
// through a pipe, and ends those that remain when the pipe closes, as it does however we die.

const (
	janitorVariable = "BOTTUNE_JANITOR" // makes this executable the janitor of the marked processes
	markVariable    = "BOTTUNE_MARK_"   // with a random suffix; descendants inherit it
)

var janitor struct {
	sync.Mutex
	cmd  *exec.Cmd
	pipe io.WriteCloser
	mark string
}

func init() {
	if mark := os.Getenv(janitorVariable); mark != "" {
		sweepAfter(os.Stdin, mark)
		os.Exit(0)
	}
}

// startTree starts a program, and returns the function that ends it and its descendants.
func startTree(cmd *exec.Cmd) (kill func(), err error) {
	pipe, mark, err := hireJanitor()
	if err != nil {
		return nil, fmt.Errorf("starting the process that cleans up: %w", err)
	}
	cmd.Env = append(cmd.Env, mark)
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	group := cmd.Process.Pid
	fmt.Fprintln(pipe, group)
	return func() {
		_ = syscall.Kill(-group, syscall.SIGKILL) // fails only if they are all gone
		_ = cmd.Process.Kill()                    // in case it has moved to another group
		fmt.Fprintln(pipe, -group)
	}, nil
}

func hireJanitor() (pipe io.Writer, mark string, err error) {
	janitor.Lock()
	defer janitor.Unlock()
	if janitor.cmd == nil {
		self, err := Self()
		if err != nil {
			return nil, "", err
		}
		janitor.mark = markVariable + rand.Text() + "=1"
		cmd := exec.Command(self)
		cmd.Args = []string{"janitor"} // so that killing tune by name spares it
		cmd.Env = []string{janitorVariable + "=" + janitor.mark}
		cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true} // out of reach of Ctrl-C
		if janitor.pipe, err = cmd.StdinPipe(); err != nil {
			return nil, "", err
		}
		if err := cmd.Start(); err != nil {
			return nil, "", err
		}
		janitor.cmd = cmd
	}
	return janitor.pipe, janitor.mark, nil
}

// Shutdown ends every process that we started and waits for that. Call it last.
func Shutdown() {
	janitor.Lock()
	defer janitor.Unlock()
	if janitor.cmd != nil {
		_ = janitor.pipe.Close()
		_ = janitor.cmd.Wait()
		janitor.cmd = nil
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
