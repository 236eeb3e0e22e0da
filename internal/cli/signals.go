package cli

import (
	"context"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"bottune/internal/process"
)

// onInterrupt returns a context that Ctrl-C, SIGTERM or the end of the terminal cancels.
// A second Ctrl-C or SIGTERM exits at once.
func onInterrupt() (context.Context, func()) {
	ctx, cancel := context.WithCancel(context.Background())
	signals, brokenPipes := make(chan os.Signal, 2), make(chan os.Signal, 1)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	if !signal.Ignored(syscall.SIGHUP) { // as it is under nohup
		signal.Notify(signals, syscall.SIGHUP)
	}
	// A write to a closed stderr now only fails. signal.Ignore would do that too, but bots would inherit it.
	signal.Notify(brokenPipes, syscall.SIGPIPE)
	go func() {
		<-signals
		cancel()
		for <-signals == syscall.SIGHUP { // the shell and the system each send one
		}
		fmt.Fprint(os.Stderr, process.Shutdown())
		os.Exit(exitInterrupted)
	}()
	return ctx, func() {
		signal.Stop(signals)
		signal.Stop(brokenPipes)
	}
}
