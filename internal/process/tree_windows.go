package process

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"syscall"
	"unsafe"

	"golang.org/x/sys/windows"
)

// Each program shares a job object with its descendants. Windows ends them all when the job's
// handle closes, as it does when we die, so the janitor has only files to remove.

const notExecutable = "put its interpreter before it, as in python bot.py"

// program looks for a bare name in the command's folder before PATH, as cmd.exe does.
func (c Command) program() string {
	name := c.Args[0]
	if filepath.Base(name) != name {
		return name
	}
	if local, err := filepath.Abs(filepath.Join(c.Dir, name)); err == nil {
		if path, err := exec.LookPath(local); err == nil {
			return path
		}
	}
	return name
}

// runnable goes by a file's first bytes: without execute bits, LookPath takes any script for a program.
func runnable(program string) error {
	path, err := exec.LookPath(program)
	if err != nil || slices.Contains([]string{".bat", ".cmd"}, strings.ToLower(filepath.Ext(path))) {
		return err
	}
	file, err := os.Open(path)
	if err != nil {
		return nil // the Store's python.exe can be run but not read
	}
	defer file.Close()
	var magic [2]byte
	if _, err := file.Read(magic[:]); err == nil && string(magic[:]) != "MZ" {
		return errors.New("it is not a Windows program")
	}
	return nil
}

// startTree starts a program, and returns the function that ends it and its descendants.
func startTree(cmd *exec.Cmd) (kill func(), err error) {
	if _, err := startJanitor(); err != nil { // before there is a job that would end it with us
		return nil, fmt.Errorf("starting the process that cleans up: %w", err)
	}
	if err := joinOwnJob(); err != nil {
		return nil, err
	}
	return startInJob(cmd)
}

// joinOwnJob puts us in a job, into which programs are born. Otherwise one that had yet to join its
// own when we were killed would stay suspended for ever.
var joinOwnJob = sync.OnceValue(func() error {
	job, err := newJob()
	if err != nil {
		return err
	}
	return windows.AssignProcessToJobObject(job, windows.CurrentProcess())
})

func startInJob(cmd *exec.Cmd) (kill func(), err error) {
	job, err := newJob()
	if err != nil {
		return nil, err
	}
	kill = func() { _ = windows.CloseHandle(job) }
	// Suspended, it can start nothing before it is in the job. Its own group keeps Ctrl-C from it.
	cmd.SysProcAttr = &syscall.SysProcAttr{CreationFlags: windows.CREATE_SUSPENDED | windows.CREATE_NEW_PROCESS_GROUP}
	if err := cmd.Start(); err != nil {
		kill()
		return nil, err
	}
	var errJoin error
	err = cmd.Process.WithHandle(func(handle uintptr) { errJoin = joinAndResume(job, handle) })
	err = errors.Join(err, errJoin)
	if err != nil {
		_ = cmd.Process.Kill()
		_ = cmd.Wait()
		kill()
		return nil, err
	}
	return kill, nil
}

func newJob() (windows.Handle, error) {
	job, err := windows.CreateJobObject(nil, nil)
	if err != nil {
		return 0, err
	}
	var limits windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION
	limits.BasicLimitInformation.LimitFlags = windows.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
	_, err = windows.SetInformationJobObject(job, windows.JobObjectExtendedLimitInformation,
		uintptr(unsafe.Pointer(&limits)), uint32(unsafe.Sizeof(limits)))
	if err != nil {
		return 0, errors.Join(err, windows.CloseHandle(job))
	}
	return job, nil
}

// ResumeThread would need the thread's handle, which os/exec does not keep.
var resumeProcess = windows.NewLazySystemDLL("ntdll.dll").NewProc("NtResumeProcess")

func joinAndResume(job windows.Handle, process uintptr) error {
	if err := windows.AssignProcessToJobObject(job, windows.Handle(process)); err != nil {
		return err
	}
	if status, _, _ := resumeProcess.Call(process); windows.NTStatus(status) != windows.STATUS_SUCCESS {
		return windows.NTStatus(status)
	}
	return nil
}

// killAfter only waits for the news to end.
func killAfter(news io.Reader, _ string) { _, _ = io.Copy(io.Discard, news) }

// detached puts a process out of reach of Ctrl-C and of the console's end.
func detached() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{CreationFlags: windows.DETACHED_PROCESS | windows.CREATE_NEW_PROCESS_GROUP}
}

// tempDir prefers the short form of the path, which has no blank even where the user's name does.
func tempDir() string {
	short := make([]uint16, windows.MAX_PATH)
	n, err := windows.GetShortPathName(windows.StringToUTF16Ptr(os.TempDir()), &short[0], windows.MAX_PATH)
	if err != nil || n >= windows.MAX_PATH {
		return os.TempDir()
	}
	return windows.UTF16ToString(short)
}

func systemTempDir() string { return filepath.Join(os.Getenv("SystemRoot"), "Temp") }

func self() (string, error) { return os.Executable() }

const launcherEnding = ".exe"

// launcherMark ends the copy of this executable that all launchers are links to.
// A link to the one that is running could not be removed.
const launcherMark = "\x00tune launcher\x00"

var lastCopy struct {
	sync.Mutex
	path string
}

func writeLauncher(l Launcher) error {
	lastCopy.Lock()
	defer lastCopy.Unlock()
	if os.Link(lastCopy.path, l.Path) == nil {
		return nil
	}
	executable, err := self()
	if err != nil {
		return err
	}
	content, err := os.ReadFile(executable)
	if err != nil {
		return err
	}
	lastCopy.path = l.Path
	return os.WriteFile(l.Path, append(content, launcherMark...), 0o700)
}

// launchedAs returns the name of the launcher that this process is, if any, and its arguments.
// One that was copied or renamed is still known for a launcher, but finds no command.
func launchedAs() (name string, args []string) {
	executable, _ := self()
	file, err := os.Open(executable)
	if err != nil {
		return "", nil
	}
	defer file.Close()
	_, _ = file.Seek(-int64(len(launcherMark)), io.SeekEnd)
	end, _ := io.ReadAll(io.LimitReader(file, int64(len(launcherMark))))
	if string(end) != launcherMark {
		return "", nil
	}
	target, _ := os.Readlink(executable)
	return strings.TrimSuffix(cmp.Or(target, executable), launcherEnding), os.Args[1:]
}

// become runs a command in this process's stead, as Windows cannot replace a process.
var become = runAsChild

func runAsChild(cmd *exec.Cmd) (status int, err error) {
	cmd.Stdin, cmd.Stdout, cmd.Stderr = os.Stdin, os.Stdout, os.Stderr
	if _, err := startInJob(cmd); err != nil { // so that the bot dies when the referee kills us
		return 0, err
	}
	_ = cmd.Wait()
	return cmd.ProcessState.ExitCode(), nil
}
