// Package cli is the tune command: it reads what the user asks for, has it done, and words the result.
package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"runtime/debug"
	"slices"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"bottune/internal/document"
	"bottune/internal/process"
	"bottune/internal/store"
)

// Exit statuses.
const (
	exitDone        = 0
	exitFailed      = 1
	exitBadInput    = 2
	exitInterrupted = 130
)

// A failure is an error that came up in the work itself. Every other is in what the user asked for.
type failure struct{ error }

func (f failure) Unwrap() error { return f.error }

// failed marks an error from the work, unless it is a folder's refusal of what was asked.
func failed(err error) error {
	if err == nil || errors.As(err, new(store.Refusal)) {
		return err
	}
	return failure{err}
}

// Main runs the command and returns its exit status.
func Main(args []string) int {
	defer process.Shutdown()
	ctx, stopListening := onInterrupt()
	defer stopListening()

	root := newRootCommand()
	root.SetArgs(args)
	err := root.ExecuteContext(ctx)
	switch {
	case err == nil:
		return exitDone
	case ctx.Err() != nil:
		return exitInterrupted
	}
	fmt.Fprintln(os.Stderr, "tune:", err)
	if errors.As(err, new(failure)) {
		return exitFailed
	}
	return exitBadInput
}

// onInterrupt returns a context that the first Ctrl-C cancels. The second exits at once.
func onInterrupt() (context.Context, func()) {
	ctx, cancel := context.WithCancel(context.Background())
	signals := make(chan os.Signal, 2)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	go func() {
		<-signals
		cancel()
		<-signals
		process.Shutdown()
		os.Exit(exitInterrupted)
	}()
	return ctx, func() { signal.Stop(signals) }
}

const botHelp = `A BOT is one of:
  initial        every weight at its declared starting value
  writeup        the same, with whatever the contest write-up lacks switched off
  shipped        the tuned weights built into this program
  FILE           a weights file
  cmd:COMMAND    a program that speaks the contest's protocol
Add @contest or @fast to set one bot's search size.`

func newRootCommand() *cobra.Command {
	root := newRunCommand()
	root.Version = version()
	root.SilenceErrors, root.SilenceUsage = true, true
	root.CompletionOptions.HiddenDefaultCmd = true
	root.AddCommand(newMatchCommand(), newExportCommand(), newRefereeCommand(), newWeightsCommand())
	root.AddCommand(slices.Concat(setupCommands(), viewCommands(), clusterCommands())...)
	root.Args = func(cmd *cobra.Command, args []string) error {
		if len(args) == 0 {
			return nil
		}
		var known []string
		for _, sub := range cmd.Commands() {
			if sub.IsAvailableCommand() {
				known = append(known, sub.Name())
			}
		}
		_, err := document.Choose("command", args[0], known)
		if err == nil {
			err = fmt.Errorf("unknown command %q (commands are in lower case)", args[0])
		}
		return err
	}
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return fmt.Errorf("%s; see %s --help", strings.TrimSpace(err.Error()), cmd.CommandPath())
	})
	return root
}

// release is set by make dist.
var release string

func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && release == "" {
		return info.Main.Version
	}
	return release
}
