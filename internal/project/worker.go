package project

import (
	"context"
	"errors"
	"fmt"
	"os"

	"bottune/internal/builtin"
	"bottune/internal/cluster"
	"bottune/internal/config"
)

// NewWorker returns a worker that offers the game that the settings name, or else every built-in one.
func NewWorker(ctx context.Context, given *config.Settings, console Console) (w cluster.Worker, err error) {
	s, spec, err := withConfig(given, given.ConfigPath())
	if err != nil {
		return w, err
	}
	w.Link = cluster.Link{URL: config.NATS.Of(s), Token: os.Getenv(TokenVariable)}
	if w.Link.URL == "" {
		return w, errors.New("a worker needs --nats URL, as printed by tune --listen")
	} else if err := cluster.CheckURL(w.Link.URL); err != nil {
		return w, s.Errorf(config.NATS, "%w", err)
	}
	cert, key := s.Path(config.TLSCert), s.Path(config.TLSKey)
	if s.InFile(config.TLSKey) && s.File.Values[config.Listen.Name()] != nil {
		cert, key = "", "" // they are the coordinator's, and its key should not be copied with the config
	}
	if w.Link.TLS, err = cluster.LoadTLS(cert, key, s.Path(config.TLSCA)); err != nil {
		return w, err
	}
	if s.Given(config.TimeScale) {
		w.TimeScale = config.TimeScale.Of(s)
	}
	host, _ := os.Hostname() // the process number will do alone
	w.Name, w.Slots, w.Tell = fmt.Sprintf("%s#%d", host, os.Getpid()), config.Workers.Of(s), console.Tell

	if spec == nil && !s.Given(config.Game) {
		for _, host := range builtin.All {
			w.Games = append(w.Games, cluster.NewGame(host.Game, host.Played()))
		}
		return w, nil
	}
	t, err := NewTarget(s, spec, console)
	if err != nil {
		return w, err
	}
	record, err := t.Played(ctx)
	w.Games = []cluster.Game{cluster.NewGame(t.Game, record)}
	return w, err
}
