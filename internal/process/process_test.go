//go:build unix

package process

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

func TestMain(m *testing.M) {
	Hook()
	m.Run()
}

// pauseUs is a script that stops this process, as Ctrl-Z would, for longer than limit.
const (
	pauseUs = "kill -STOP $PPID; sleep 2.5; kill -CONT $PPID; "
	limit   = 2 * time.Second
)

func TestAPauseTimesOutNoBot(t *testing.T) {
	bot, err := StartBot(t.Context(), Command{Args: []string{"sh", "-c", "read turn; " + pauseUs + "sleep 0.1; echo move"}})
	if err != nil {
		t.Fatal(err)
	}
	defer bot.Close()
	if lines, fault := bot.Ask([]byte("1\n"), 1, limit); fault != nil || lines[0] != "move" {
		t.Errorf("the answer is %q, with the fault %v", lines, fault)
	}
}

func TestAProgramThatMetAPauseRunsAgain(t *testing.T) {
	dir := t.TempDir()
	script := "if [ -e paused ]; then echo sound; else : >paused; " + pauseUs + "echo spoilt; fi"
	output, err := Run(t.Context(), Command{Args: []string{"sh", "-c", script}, Dir: dir}, limit)
	if err != nil || output.Problem != "" || output.Stdout != "sound\n" {
		t.Errorf("got %+v, %v", output, err)
	}
}

func TestShutdownRemovesTheScratchFolder(t *testing.T) {
	t.Chdir(t.TempDir())
	t.Setenv("TMPDIR", ".")
	Shutdown()
	dir, err := Scratch()
	if err != nil || !filepath.IsAbs(dir) {
		t.Fatalf("the folder is %q, %v", dir, err)
	}
	script := fmt.Sprintf("mkdir -p %s/a/b && : >%[1]s/a/b/c && ln -s \"$PWD\" %[1]s/link && : >kept", dir)
	if output, err := Run(t.Context(), Command{Args: []string{"sh", "-c", script}}, time.Minute); err != nil || output.Problem != "" {
		t.Fatal(output, err)
	}
	Shutdown()
	if left, _ := os.ReadDir("."); len(left) != 1 || left[0].Name() != "kept" {
		t.Errorf("there remain %v", left)
	}
}

func TestFilesStandInForStdinAndStdout(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := errors.Join(os.WriteFile("in", []byte("new\n"), 0o666), os.WriteFile("out", []byte("older and longer\n"), 0o666)); err != nil {
		t.Fatal(err)
	}
	output, err := Run(t.Context(), Command{Args: []string{"cat"}, Input: "in", Output: "out"}, time.Minute)
	if written, _ := os.ReadFile("out"); err != nil || output != (Output{}) || string(written) != "new\n" {
		t.Errorf("got %q, %+v, %v", written, output, err)
	}
	if _, err := Run(t.Context(), Command{Args: []string{"cat"}, Input: "absent"}, time.Minute); !strings.Contains(fmt.Sprint(err), "open absent") {
		t.Errorf("a missing input gave %v", err)
	}
}
