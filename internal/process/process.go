// Package process runs outside programs, which may crash, hang or flood, and sees to it that
// neither they nor their children outlive us.
package process

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"sync"
	"time"

	"bottune/internal/clock"
)

// A Command is a program and its arguments. No shell ever sees them.
type Command struct {
	Args []string
	Env  []string // added to our own
	Dir  string
	// Input and Output, if set, are the files that Run gives the program as its stdin and stdout.
	Input, Output string `json:"-"`
	// Stderr, if set, gets a copy of all that the program prints there. A Launcher leaves it out.
	Stderr io.Writer `json:"-"`
	// Marks tell Run which lines to keep of a long output.
	Marks []Mark `json:"-"`
}

func (c Command) build() *exec.Cmd {
	cmd := exec.Command(c.program(), c.Args[1:]...)
	cmd.Dir = c.Dir
	cmd.Env = append(environment(cmd), c.Env...)
	return cmd
}

// redirect opens the command's Input and Output. The caller must close the files, even after an error.
func (c Command) redirect(cmd *exec.Cmd) (files []*os.File, err error) {
	if c.Input != "" {
		input, err := os.Open(c.Input)
		if err != nil {
			return files, err
		}
		cmd.Stdin, files = input, append(files, input)
	}
	if c.Output != "" {
		if info, err := os.Lstat(c.Output); err == nil && info.Mode().IsRegular() {
			_ = os.Remove(c.Output) // see WriteScratch
		}
		output, err := os.Create(c.Output)
		if err != nil {
			return files, err
		}
		cmd.Stdout, files = output, append(files, output)
	}
	return files, nil
}

// A child is a running program, with all that it starts.
type child struct {
	stdin, stdout, stderr *os.File      // our ends
	errText               string        // set once errDone is closed
	errDone               chan struct{} // closed once stderr is drained
	exited                chan struct{}
	state                 *os.ProcessState // set once exited is closed
	kill                  func()
	unwatch               func() bool
	watch                 *clock.Stopwatch // for its time limits
	grace                 *clock.Stopwatch // runs from its end; set once exited is closed
}

// drainGrace is how long to wait for output after a program's end. Only a descendant that
// escaped its process group can keep a pipe open that long.
const drainGrace = time.Second

func start(ctx context.Context, command Command, keep func(stderr io.Reader) string) (*child, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	c := &child{watch: clock.Start(), errDone: make(chan struct{}), exited: make(chan struct{})}
	stdin, ourStdin, errIn := os.Pipe()
	ourStdout, stdout, errOut := os.Pipe()
	ourStderr, stderr, errErr := os.Pipe()
	c.stdin, c.stdout, c.stderr = ourStdin, ourStdout, ourStderr
	defer closeAll(stdin, stdout, stderr)

	cmd := command.build()
	cmd.Stdin, cmd.Stdout, cmd.Stderr = stdin, stdout, stderr
	files, errFiles := command.redirect(cmd)
	defer closeAll(files...)
	err := errors.Join(errIn, errOut, errErr, errFiles)
	var killTree func()
	if err == nil {
		killTree, err = startTree(cmd)
	}
	if err != nil {
		c.watch.Stop()
		c.closePipes()
		return nil, cannotStart(command, err)
	}

	c.kill = sync.OnceFunc(killTree)
	c.unwatch = context.AfterFunc(ctx, c.kill)
	go func() {
		defer close(c.errDone)
		c.errText = keep(io.TeeReader(c.stderr, cmp.Or(command.Stderr, io.Discard)))
	}()
	go func() {
		_ = cmd.Wait() // the state says all there is to say
		c.state = cmd.ProcessState
		c.kill() // what it leaves behind would hold its pipes open
		c.grace = clock.Start()
		c.grace.SetAlarm(drainGrace, c.closePipes) // unlike a deadline, this works on Windows
		close(c.exited)
	}()
	return c, nil
}

// stop ends the program and its descendants, and waits until they are gone.
func (c *child) stop() {
	c.unwatch()
	c.kill()
	<-c.exited
	<-c.errDone
	c.watch.Stop()
	c.grace.Stop()
	c.closePipes()
}

func (c *child) closePipes() { closeAll(c.stdin, c.stdout, c.stderr) }

func closeAll(files ...*os.File) {
	for _, file := range files {
		_ = file.Close() // pipes lose nothing on a failed close
	}
}

func cannotStart(command Command, err error) error {
	if lookup := (*exec.Error)(nil); errors.As(err, &lookup) {
		err = lookup.Err
	}
	if path := (*fs.PathError)(nil); errors.As(err, &path) && path.Op != "chdir" && path.Op != "open" {
		err = path.Err
	}
	return fmt.Errorf("cannot start %s: %w", Quote(command.Args[0]), err)
}
