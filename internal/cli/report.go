package cli

import (
	"context"

	"github.com/spf13/cobra"

	"bottune/internal/arena"
)

func viewCommands() []*cobra.Command { return nil }

// writeRunReport is called when a run ends or is interrupted. A failure is only a warning.
func (s *subject) writeRunReport(context.Context, string) {}

// replayCommand returns the command that plays a job again, or "" if there is none.
func (s *subject) replayCommand(arena.Job) string { return "" }
