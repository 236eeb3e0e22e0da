package project

import (
	"context"
	"errors"
	"os"

	"bottune/internal/cluster"
	"bottune/internal/config"
	"bottune/internal/store"
	"bottune/tuner"
)

// TokenVariable holds the secret that workers show.
const TokenVariable = "TUNE_TOKEN"

// players are who plays a command's games, and how the user watches.
type players struct {
	runner tuner.Runner
	hooks  tuner.Hooks
	close  func()
}

// A Crew is the workers of a command, and how more can join.
type Crew struct {
	*cluster.Coordinator
	URL, CAFile string
	OwnServer   bool
	NewToken    string // if one was made just now
}

// Run words the coordinator's error in terms of flags.
func (c *Crew) Run(ctx context.Context, jobs []tuner.Job, deliver func(int, tuner.Result) error) error {
	err := c.Coordinator.Run(ctx, jobs, deliver)
	if errors.Is(err, cluster.ErrNeedsLocal) {
		return store.Refuse("%w; leave out --no-local", err)
	}
	return err
}

// openPlayers returns who plays the games of the run in a folder, or of a match if that is "".
func (t *Target) openPlayers(ctx context.Context, dir string) (p players, err error) {
	n, err := t.network()
	if err != nil {
		return p, err
	}
	if _, err := t.Prepare(ctx); err != nil {
		return p, err
	}
	if n.listen == nil && n.url == "" {
		if before, _ := cluster.LoadSavedState(dir); before.Listen != "" {
			t.console.Tell("note: this run had workers; to have them back, resume it with --listen " + before.Listen)
		}
		p.runner = t.Guard(t.LocalPool())
		p.hooks, p.close = t.console.Watch(t, nil)
		return p, nil
	}

	record, err := t.Played(ctx)
	if err != nil {
		return p, err
	}
	options := cluster.Options{
		Link: cluster.Link{URL: n.url, Token: os.Getenv(TokenVariable), TLS: n.tls},
		Game: cluster.NewGame(t.Game, record), TimeScale: config.TimeScale.Of(t), Tell: t.console.Tell, Warn: t.warn,
	}
	if !config.NoLocal.Of(t) {
		options.Local = t.LocalPool()
	}
	if n.listen != nil {
		if options.Server, err = t.serve(&n, dir); err != nil {
			return p, err
		}
	}
	crew := &Crew{URL: n.url, CAFile: n.caFile, OwnServer: n.listen != nil, NewToken: n.newToken}
	if crew.Coordinator, err = cluster.Coordinate(ctx, options); err != nil {
		return p, Failed(err)
	}
	hooks, done := t.console.Watch(t, crew)
	return players{t.Guard(crew), hooks, func() {
		crew.Close()
		done()
	}}, nil
}

// serve starts a server of our own, and notes in the network how workers reach it.
func (t *Target) serve(n *network, dir string) (*cluster.Server, error) {
	state, err := cluster.LoadSavedState(dir)
	if err != nil {
		return nil, err
	}
	verifier := state.Verifier
	if token := os.Getenv(TokenVariable); token != "" {
		verifier = cluster.Verifier(token) // nothing of the user's own secret is stored
	} else if verifier == "" {
		n.newToken = cluster.NewToken()
		verifier = cluster.Verifier(n.newToken)
		state.Verifier = verifier
	}
	server, err := cluster.Serve(*n.listen, verifier, n.tls)
	if err != nil {
		return nil, Failed(err)
	}
	state.Listen, n.url = server.Address.String(), publicURL(server.Address, n.tls != nil)
	if err := state.Save(dir); err != nil {
		server.Close()
		return nil, Failed(err)
	}
	if n.tls == nil && !server.Loopback() {
		t.warn("without --tls-cert, the token and the weights cross the network in the clear")
	}
	return server, nil
}
