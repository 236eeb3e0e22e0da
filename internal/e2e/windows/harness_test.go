//go:build windows

// Package windows tests the main flows on the tune.exe in PATH. `make test-windows` does so under wine.
package windows

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"
	"unsafe"
)

// roles are the programs that this binary turns into when it is run under their name.
var roles = map[string]func(args []string) error{
	"bot.exe": bot, "referee.exe": referee, "parent.exe": parent, "compiler.exe": compiler, "scorer.exe": scorer,
}

func TestMain(m *testing.M) {
	role := roles[strings.TrimSuffix(filepath.Base(os.Args[0]), ".exe")+".exe"]
	if role == nil {
		os.Exit(m.Run())
	}
	if err := role(os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

// bot prints a score, which is higher the higher its weight a.
func bot([]string) error {
	if os.Getenv("TUNE_TOKEN") != "" || os.Getenv("WEIGHT_STRAY") != "" {
		return errors.New("the user's variables have reached the bot")
	}
	a, err := strconv.ParseFloat(os.Getenv("WEIGHT_a"), 64)
	fmt.Println(int(1000 * a))
	return err
}

// referee passes on each bot's score. Its first argument is the seed.
func referee(args []string) error {
	for _, command := range args[1:] {
		cmd := exec.Command(command)
		cmd.Stdout, cmd.Stderr = os.Stdout, os.Stderr
		if err := cmd.Run(); err != nil {
			return err
		}
	}
	return nil
}

// compiler writes the bot to the path in its last argument.
func compiler(args []string) error {
	return os.WriteFile(args[len(args)-1], []byte(read("bot.exe")), 0o777)
}

// scorer adds the first numbers in an input and an output.
func scorer(args []string) error {
	var input, output int
	_, err := fmt.Sscan(read(args[1])+" "+read(args[0]), &output, &input)
	fmt.Printf("Score = %d\r\n", input+output)
	return err
}

// parent hangs, and so does its child, which keeps the file "held" from being removed.
func parent(args []string) error {
	if len(args) > 0 {
		return exec.Command(".\\parent.exe").Run()
	}
	held, err := os.Create(os.Getenv("HELD"))
	time.Sleep(patience)
	return errors.Join(err, held.Close())
}

// patience only turns a hang into a failure.
const patience = 3 * time.Minute

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// enter moves into a new folder, with a blank in its name, that holds each role and some files.
func enter(t *testing.T, files map[string]string) {
	if _, err := exec.LookPath("tune"); err != nil && os.Getenv("CI") == "" {
		t.Skip("this test needs tune.exe in PATH")
	}
	dir := must(os.MkdirTemp("", "my bot ")) // t.TempDir's os.RemoveAll fails under wine 8
	t.Cleanup(func() { _ = os.RemoveAll(dir) })
	t.Chdir(dir)
	t.Setenv("TMP", must(os.MkdirTemp("", "scratch")))
	t.Setenv("TUNE_WORKERS", "2")
	self := must(os.ReadFile(must(os.Executable())))
	for name := range roles {
		write(name, string(self))
	}
	for name, content := range files {
		write(name, strings.ReplaceAll(content, "\n", "\r\n"))
	}
}

func write(name, content string) { must(0, os.WriteFile(name, []byte(content), 0o666)) }

func read(name string) string {
	content, _ := os.ReadFile(name)
	return string(content)
}

func tuneOutput(line string) (output string, status int) {
	cmd := exec.Command("tune", strings.Fields(line)...)
	printed, _ := cmd.CombinedOutput()
	return string(printed), cmd.ProcessState.ExitCode()
}

// tune runs a command line, which must end with a status, and returns all that it prints.
func tune(t *testing.T, want int, line string) string {
	t.Helper()
	output, status := tuneOutput(line)
	if status != want {
		t.Fatalf("tune %s: status %d, want %d\n%s", line, status, want, output)
	}
	return output
}

// killWhen starts tune, and kills it as the Task Manager would.
func killWhen(t *testing.T, line string, due func() bool) {
	t.Helper()
	cmd := exec.Command("tune", strings.Fields(line)...)
	must(0, cmd.Start())
	defer cmd.Wait()
	defer cmd.Process.Kill()
	await(t, "the moment to kill tune "+line, due)
}

func await(t *testing.T, what string, happened func() bool) {
	t.Helper()
	for deadline := time.Now().Add(patience); !happened(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting for %s", what)
		}
	}
}

func expectText(t *testing.T, got, want string) {
	t.Helper()
	if !strings.Contains(got, want) {
		t.Errorf("%q is not in:\n%s", want, got)
	}
}

// running reports whether there is a process of a program.
func running(program string) bool {
	processes := must(syscall.CreateToolhelp32Snapshot(syscall.TH32CS_SNAPPROCESS, 0))
	defer syscall.CloseHandle(processes)
	entry := syscall.ProcessEntry32{Size: uint32(unsafe.Sizeof(syscall.ProcessEntry32{}))}
	for err := syscall.Process32First(processes, &entry); err == nil; err = syscall.Process32Next(processes, &entry) {
		if syscall.UTF16ToString(entry.ExeFile[:]) == program {
			return true
		}
	}
	return false
}

// leftovers lists the temporary files.
func leftovers() []string { return must(filepath.Glob(filepath.Join(os.TempDir(), "*"))) }
