package process

import (
	"context"
	"fmt"
	"io"
	"time"
)

// Output is how a program that ran to its end did.
type Output struct {
	Stdout, Stderr string // as Sift keeps them
	Problem        string // empty if it ended in time with status 0
}

// MaxOutput is how much Run keeps of each end of a long output.
const MaxOutput = 1 << 20

// Run runs a program, with empty input unless it has a file, for at most a time limit.
// The error is for one that cannot start.
//
// A program that was running when we paused runs once more: its own clock may have counted the
// pause, and so have timed out a bot or cut a search short.
func Run(ctx context.Context, command Command, limit time.Duration) (Output, error) {
	const harmless = time.Second // a busy machine can stall for so long
	output, paused, err := runOnce(ctx, command, limit)
	if err == nil && paused > harmless {
		output, _, err = runOnce(ctx, command, limit)
	}
	return output, err
}

func runOnce(ctx context.Context, command Command, limit time.Duration) (_ Output, paused time.Duration, _ error) {
	sift := func(r io.Reader) string { return Sift(r, command.Marks) }
	c, err := start(ctx, command, sift)
	if err != nil {
		return Output{}, 0, err
	}
	closeAll(c.stdin)
	c.watch.SetAlarm(limit, c.kill)
	stdout := sift(c.stdout)
	<-c.exited
	inTime := c.watch.ClearAlarm()
	c.stop()

	output := Output{Stdout: stdout, Stderr: c.errText}
	if !inTime {
		output.Problem = fmt.Sprintf("did not end within %v", limit)
	} else if !c.state.Success() {
		output.Problem = "ended with " + c.state.String()
	}
	return output, c.watch.Paused(), nil
}
