package process

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync/atomic"
)

// A Launcher is a path that, when anybody runs it, runs a command of our choosing with its own
// variables. A referee starts all its bots with one environment, and may split their commands
// on blanks; a launcher is one word, so it passes through either way.
//
// It is a link to this executable, which recognises the name and reads the command from beside it.
type Launcher struct{ Path string }

const launcherPrefix = "tune-launcher-"

var launchers atomic.Int64

// Hook must be called first in main. This executable also serves as each launcher and as the
// janitor: if it was started as one of them, Hook does that job and exits.
func Hook() {
	janitorHook()
	if !strings.HasPrefix(filepath.Base(os.Args[0]), launcherPrefix) {
		return
	}
	status, err := Launcher{os.Args[0]}.launch(os.Args[1:])
	if err != nil {
		const cannotRun = 127 // as shells say it
		fmt.Fprintln(os.Stderr, "tune:", err)
		status = cannotRun
	}
	os.Exit(status)
}

// NewLauncher makes a launcher, which lasts until Shutdown.
func NewLauncher() (Launcher, error) {
	dir, err := Scratch()
	if err != nil {
		return Launcher{}, err
	}
	path, err := linkSelf(filepath.Join(dir, fmt.Sprint(launcherPrefix, launchers.Add(1))))
	return Launcher{path}, err
}

func (l Launcher) commandFile() string { return strings.TrimSuffix(l.Path, ".exe") + ".json" }

// Set says what the launcher runs from now on.
func (l Launcher) Set(command Command) error {
	data, err := json.Marshal(command)
	if err != nil {
		return err
	}
	return WriteScratch(l.commandFile(), data)
}

func (l Launcher) launch(extra []string) (status int, err error) {
	data, err := os.ReadFile(l.commandFile())
	if err != nil {
		return 0, err
	}
	var command Command
	if err := json.Unmarshal(data, &command); err != nil {
		return 0, err
	}
	if err := os.Chdir(command.Dir); err != nil {
		return 0, err
	}
	command.Args, command.Dir = append(command.Args, extra...), ""
	if status, err = become(command.build()); err != nil {
		return 0, cannotStart(command, err)
	}
	return status, nil
}

// WriteScratch replaces a file in the Scratch folder. Removing it first is far cheaper than
// truncating it, which makes some file systems flush.
func WriteScratch(path string, data []byte) error {
	_ = os.Remove(path)
	return os.WriteFile(path, data, 0o600)
}

// Findable reports why a command's program cannot be run, and the likely cure, without running it.
func Findable(command Command) error {
	program := command.program()
	local := program
	if !filepath.IsAbs(program) {
		local = filepath.Join(command.Dir, program)
	}
	isBare := filepath.Base(program) == program
	sought := local
	if isBare {
		sought = program
	}
	err := runnable(sought)
	if err == nil {
		return nil
	}
	err = cannotStart(command, err)
	switch info, missing := os.Stat(local); {
	case missing == nil && info.IsDir():
	case missing == nil && isBare && runtime.GOOS != "windows":
		return fmt.Errorf("%w; for the file in %s, write ./%s", err, command.Dir, program)
	case missing == nil:
		return fmt.Errorf("%w; %s", err, notExecutable)
	case strings.Contains(program, " "):
		return fmt.Errorf("%w; in a list, give each argument a string of its own", err)
	case !isBare:
		return fmt.Errorf("%w; has it been built? Commands run in %s", err, command.Dir)
	}
	return err
}
