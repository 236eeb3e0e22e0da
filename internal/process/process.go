// Package process runs outside programs, which may crash, hang or flood, and sees to it that
// neither they nor their children outlive us.
package process

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"sync"
	"time"
)

// A Command is a program and its arguments. No shell ever sees them.
type Command struct {
	Args []string
	Env  []string // added to our own
	Dir  string
}

// A child is a running program, with all that it starts.
type child struct {
	stdin, stdout, stderr *os.File // our ends
	errTail               tail
	errDone               chan struct{} // closed once stderr is drained
	exited                chan struct{}
	state                 *os.ProcessState // set once exited is closed
	kill                  func()
	unwatch               func() bool
}

// drainGrace is how long to wait for output after a program's end. Only a descendant that
// escaped its process group can keep a pipe open that long.
const drainGrace = time.Second

func start(ctx context.Context, command Command, tailSize int) (*child, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	c := &child{errTail: tail{size: tailSize}, errDone: make(chan struct{}), exited: make(chan struct{})}
	stdin, ourStdin, errIn := os.Pipe()
	ourStdout, stdout, errOut := os.Pipe()
	ourStderr, stderr, errErr := os.Pipe()
	c.stdin, c.stdout, c.stderr = ourStdin, ourStdout, ourStderr
	defer closeAll(stdin, stdout, stderr)

	cmd := exec.Command(command.Args[0], command.Args[1:]...)
	cmd.Dir = command.Dir
	cmd.Env = append(environment(cmd), command.Env...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = stdin, stdout, stderr
	err := errors.Join(errIn, errOut, errErr)
	var killTree func()
	if err == nil {
		killTree, err = startTree(cmd)
	}
	if err != nil {
		closeAll(c.stdin, c.stdout, c.stderr)
		return nil, cannotStart(command, err)
	}

	c.kill = sync.OnceFunc(killTree)
	c.unwatch = context.AfterFunc(ctx, c.kill)
	go func() {
		defer close(c.errDone)
		c.errTail.drain(c.stderr)
	}()
	go func() {
		_ = cmd.Wait() // the state says all there is to say
		c.state = cmd.ProcessState
		c.kill() // what it leaves behind would hold its pipes open
		deadline := time.Now().Add(drainGrace)
		for _, pipe := range []*os.File{c.stdin, c.stdout, c.stderr} {
			_ = pipe.SetDeadline(deadline) // Windows has no deadlines on pipes, but nothing escapes a job there
		}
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
	closeAll(c.stdin, c.stdout, c.stderr)
}

func closeAll(files ...*os.File) {
	for _, file := range files {
		_ = file.Close() // pipes lose nothing on a failed close
	}
}

func cannotStart(command Command, err error) error {
	if lookup := (*exec.Error)(nil); errors.As(err, &lookup) {
		err = lookup.Err
	}
	if path := (*fs.PathError)(nil); errors.As(err, &path) && path.Op != "chdir" {
		err = path.Err
	}
	return fmt.Errorf("cannot start %s: %w", Quote(command.Args[0]), err)
}

// Output is how a program that ran to its end did.
type Output struct {
	Stdout, Stderr string // the last MaxOutput bytes of each
	Problem        string // empty if it ended in time with status 0
}

// MaxOutput is how much of a command's output Run keeps.
const MaxOutput = 1 << 20

// Run runs a program with empty input, for at most a time limit. The error is for one that cannot start.
func Run(ctx context.Context, command Command, limit time.Duration) (Output, error) {
	c, err := start(ctx, command, MaxOutput)
	if err != nil {
		return Output{}, err
	}
	closeAll(c.stdin)
	watchdog := time.AfterFunc(limit, c.kill)
	stdout := tail{size: MaxOutput}
	stdout.drain(c.stdout)
	<-c.exited
	inTime := watchdog.Stop()
	c.stop()

	output := Output{Stdout: stdout.String(), Stderr: c.errTail.String()}
	if !inTime {
		output.Problem = fmt.Sprintf("did not end within %v", limit)
	} else if !c.state.Success() {
		output.Problem = "ended with " + c.state.String()
	}
	return output, nil
}
