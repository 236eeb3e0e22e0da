package cli

import (
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"bottune/internal/cluster"
	"bottune/internal/config"
	"bottune/internal/games"
)

func newWorkerCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "worker --nats URL",
		Short: "Play games for a run on another machine",
		Long: "Worker plays games for a run or a match that was started with --listen or --nats, and then waits\n" +
			"for the next. It reads the secret from " + tokenVariable + ". For your own bot or game, give it a copy of\n" +
			"the config: no command ever comes over the network.",
		Example: "  tune worker --nats nats://desktop:4222\n  tune worker --nats tls://desktop:4222 --tls-ca cert.pem --config tune.toml",
		Args:    cobra.NoArgs,
	}
	cmd.Flags().SortFlags = false
	config.AddFlags(cmd.Flags(), "nats", "game", "workers", "time-scale", "tls-ca", "tls-cert", "tls-key")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		worker, err := newWorker(cmd)
		if err != nil {
			return err
		}
		return failed(worker.Work(cmd.Context()))
	}
	return cmd
}

func newWorker(cmd *cobra.Command) (w cluster.Worker, err error) {
	var file *config.File
	if path := config.Path(cmd.Flags()); path != "" {
		if file, err = config.ReadFile(path); err != nil {
			return w, err
		}
	}
	settings, err := config.Load(cmd.Flags(), file)
	if err != nil {
		return w, err
	}
	if w.Link, err = workerLink(settings); err != nil {
		return w, err
	}
	if w.Games, err = offeredGames(settings); err != nil {
		return w, err
	}
	if settings.Given("time-scale") {
		w.TimeScale = settings.TimeScale
	}
	host, _ := os.Hostname() // the process number will do alone
	w.Name, w.Slots = fmt.Sprintf("%s#%d", host, os.Getpid()), settings.Workers
	w.Tell = func(message string) { fmt.Fprintln(os.Stderr, message) }
	return w, nil
}

func workerLink(s *config.Settings) (link cluster.Link, err error) {
	if s.NATS == "" {
		return link, errors.New("a worker needs --nats URL, as printed by tune --listen")
	}
	if err := cluster.CheckURL(s.NATS); err != nil {
		return link, s.Errorf("nats", "%w", err)
	}
	cert, key := settingPath(s, "tls-cert", s.TLSCert), settingPath(s, "tls-key", s.TLSKey)
	if s.InFile("tls-key") && s.File.Values["listen"] != nil {
		cert, key = "", "" // they are the coordinator's, and its key should not be copied with the config
	}
	link = cluster.Link{URL: s.NATS, Token: os.Getenv(tokenVariable)}
	link.TLS, err = cluster.LoadTLS(cert, key, settingPath(s, "tls-ca", s.TLSCA))
	return link, err
}

// offeredGames returns the game that the settings name, or else every built-in one.
func offeredGames(settings *config.Settings) (offered []cluster.Game, err error) {
	var spec *config.Own
	if settings.File != nil {
		spec = settings.File.Own
	}
	if spec == nil && settings.Game == "" {
		for _, game := range games.All {
			offered = append(offered, cluster.NewGame(game, nil))
		}
		return offered, nil
	}
	s, err := newSubject(settings, spec)
	if err != nil {
		return nil, err
	}
	return []cluster.Game{cluster.NewGame(s.game, spec)}, nil
}
