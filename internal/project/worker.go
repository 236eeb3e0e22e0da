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
	if config.NATS.Of(s) == "" {
		return w, errors.New("a worker needs --nats URL, as printed by tune --listen")
	}
	// A config that listens names the coordinator's key, which should not be copied with it.
	coordinators := s.InFile(config.TLSKey) && s.File.Values[config.Listen.Name()] != nil
	if w.Link, err = link(s, !coordinators); err != nil {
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
	game, err := t.clusterGame(ctx)
	w.Games = []cluster.Game{game}
	return w, err
}
