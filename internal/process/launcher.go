package process

import (
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync/atomic"
	"time"
)

// A Launcher is a path that, when anybody runs it, runs a command of our choosing with its own
// variables. A referee starts all its bots with one environment, and may split their commands
// on blanks; a launcher is one word, so it passes through either way.
//
// It starts this executable, which reads the command from a file of the launcher's name.
type Launcher struct {
	Path string
	name string // to which the files behind it add their endings
}

const launcherPrefix = "tune-launcher-"

var launchers atomic.Int64

// Hook must be called first in main. This executable also serves as each launcher and as the
// janitor: if it was started as one of them, Hook does that job and exits.
func Hook() {
	janitorHook()
	name, args := launchedAs()
	if name == "" {
		return
	}
	status, err := launch(name+".json", args)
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
	name := filepath.Join(dir, fmt.Sprint(launcherPrefix, launchers.Add(1)))
	return Launcher{Path: name + launcherEnding, name: name}, err
}

// A Visit lets a bot that runs in another folder than its referee exchange files with it.
type Visit struct {
	From  string // the referee's folder, or "" for no visit
	Since time.Time
	Back  bool // the bot's files go back when it ends
}

type launchOrder struct {
	Command
	Visit Visit
}

// Set says what the launcher runs from now on.
func (l Launcher) Set(command Command, visit Visit) error {
	data, err := json.Marshal(launchOrder{command, visit})
	if err != nil {
		return err
	}
	_, err = os.Stat(l.Path)
	if err != nil { // it is new, or the last referee has moved it
		err = writeLauncher(l)
	}
	return cmp.Or(err, WriteScratch(l.name+".json", data))
}

func launch(orderFile string, extra []string) (status int, err error) {
	data, err := os.ReadFile(orderFile)
	if err != nil {
		return 0, fmt.Errorf("this stands for a seat of a game; start it by the path that the referee was given: %w",
			err)
	}
	var order launchOrder
	err = json.Unmarshal(data, &order)
	if err != nil {
		return 0, err
	}
	command, visit := order.Command, order.Visit
	err = cmp.Or(Carry(visit.From, order.Dir, visit.Since), os.Chdir(order.Dir))
	if err != nil {
		return 0, err
	}
	command.Args = append(command.Args, extra...)
	start := become
	if visit.Back {
		start = runAsChild
	}
	status, err = start(command.build())
	if err != nil {
		return 0, cannotStart(command, err)
	}
	if visit.Back {
		err = Carry(order.Dir, visit.From, visit.Since)
	}
	return status, err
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
