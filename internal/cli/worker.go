package cli

import (
	"github.com/spf13/cobra"

	"bottune/internal/config"
	"bottune/internal/project"
)

func (a app) workerCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "worker --nats URL",
		Short: "Play games for a run on another machine",
		Long: "Worker plays games for a run or a match that was started with --listen or --nats, and then waits\n" +
			"for the next. It reads the secret from " + project.TokenVariable +
			". For your own bot or game, give it a copy of\n" +
			"the config: no command ever comes over the network.",
		Example: "  tune worker --nats tls://desktop:4222 --tls-fingerprint HASH\n" +
			"  tune worker --nats tls://desktop:4222 --tls-ca cert.pem --config tune.toml",
		Args: cobra.NoArgs,
	}
	config.AddFlags(cmd.Flags(), "worker")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		given, err := config.Load(cmd.Flags())
		if err != nil {
			return err
		}
		worker, err := project.NewWorker(cmd.Context(), given, a)
		if err != nil {
			return err
		}
		if given.ConfigPath() == "" {
			a.ignore(cmd, noTimeLimit, "time-scale")
		}
		return project.Failed(worker.Work(cmd.Context()))
	}
	return cmd
}
