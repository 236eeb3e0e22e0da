package process

import (
	"errors"
	"os"
	"os/exec"
	"strings"
	"sync"
	"syscall"
	"unsafe"

	"golang.org/x/sys/windows"
)

// janitorHook has nothing to do, as job objects need no janitor.
func janitorHook() {}

// startTree starts a program, and returns the function that ends it and its descendants.
// They share a job object, which Windows ends when its handle closes: by that function, or by our death.
func startTree(cmd *exec.Cmd) (kill func(), err error) {
	job, err := windows.CreateJobObject(nil, nil)
	if err != nil {
		return nil, err
	}
	kill = func() { _ = windows.CloseHandle(job) }
	var limits windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION
	limits.BasicLimitInformation.LimitFlags = windows.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
	_, err = windows.SetInformationJobObject(job, windows.JobObjectExtendedLimitInformation,
		uintptr(unsafe.Pointer(&limits)), uint32(unsafe.Sizeof(limits)))
	if err == nil {
		cmd.SysProcAttr = &syscall.SysProcAttr{CreationFlags: windows.CREATE_NEW_PROCESS_GROUP} // out of reach of Ctrl-C
		err = cmd.Start()
	}
	if err != nil {
		kill()
		return nil, err
	}
	// Joining fails only for a program that has already ended, which needs no killing.
	_ = cmd.Process.WithHandle(func(handle uintptr) {
		_ = windows.AssignProcessToJobObject(job, windows.Handle(handle))
	})
	return func() {
		_ = windows.CloseHandle(job)
		_ = cmd.Process.Kill()
	}, nil
}

var scratch struct {
	sync.Mutex
	dir string
}

// Scratch returns a private folder, with no blank in its path, that goes at Shutdown.
func Scratch() (string, error) {
	scratch.Lock()
	defer scratch.Unlock()
	if scratch.dir != "" {
		return scratch.dir, nil
	}
	dir, err := os.MkdirTemp("", "bottune-")
	if err != nil {
		return "", err
	}
	short := make([]uint16, windows.MAX_PATH)
	if n, err := windows.GetShortPathName(windows.StringToUTF16Ptr(dir), &short[0], windows.MAX_PATH); err == nil && n < windows.MAX_PATH {
		dir = windows.UTF16ToString(short)
	}
	if strings.Contains(dir, " ") {
		return "", errors.Join(errors.New("set TMP to a folder with no blank in its path"), os.Remove(dir))
	}
	scratch.dir = dir
	return dir, nil
}

// Shutdown removes the Scratch folder. Our exit ends every process that we started.
func Shutdown() {
	scratch.Lock()
	defer scratch.Unlock()
	if scratch.dir != "" {
		_ = os.RemoveAll(scratch.dir)
		scratch.dir = ""
	}
}

// linkSelf copies the executable: a link to a running one could not be removed.
func linkSelf(path string) (string, error) {
	executable, err := os.Executable()
	if err != nil {
		return "", err
	}
	content, err := os.ReadFile(executable)
	if err != nil {
		return "", err
	}
	return path + ".exe", os.WriteFile(path+".exe", content, 0o700)
}

// become runs a command in this process's stead, as Windows cannot replace a process.
func become(cmd *exec.Cmd) (status int, err error) {
	cmd.Stdin, cmd.Stdout, cmd.Stderr = os.Stdin, os.Stdout, os.Stderr
	if _, err := startTree(cmd); err != nil { // so that the bot dies when the referee kills us
		return 0, err
	}
	_ = cmd.Wait()
	return cmd.ProcessState.ExitCode(), nil
}
