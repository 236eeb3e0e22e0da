package cli

import (
	"context"

	"github.com/spf13/cobra"

	"bottune/internal/arena"
)

// clusterOptions are the settings of a command that can spread its games over machines.
var clusterOptions []string

func clusterCommands() []*cobra.Command { return nil }

// openRunner returns what plays the games of the run in a folder, or of a match if that is "".
func (s *subject) openRunner(context.Context, string, *progress) (runner arena.Runner, stop func(), err error) {
	return s.localPool(), func() {}, nil
}
