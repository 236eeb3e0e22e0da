package project

import (
	"context"
	"errors"
	"net"
	"os"

	"bottune/internal/cluster"
	"bottune/internal/config"
	"bottune/internal/store"
	"bottune/tuner"
)

// TokenVariable holds the secret that workers show.
const TokenVariable = "TUNE_TOKEN"

// A Crew is the workers of a command, and how more can join.
type Crew struct {
	*cluster.Coordinator
	cluster.Link                  // by which workers reach the server
	CAFile       string           // that they need
	NewToken     string           // if one was made just now
	Listen       *cluster.Address // of our own server, if there is one
}

// Run words the coordinator's error in terms of flags.
func (c *Crew) Run(ctx context.Context, jobs []tuner.Job, deliver func(int, tuner.Result) error) error {
	err := c.Coordinator.Run(ctx, jobs, deliver)
	if errors.Is(err, cluster.ErrNeedsLocal) {
		return store.Refuse("%w; leave out --no-local", err)
	}
	return err
}

// link returns the settings' way to a server. A certificate to present may be left out.
func link(s *config.Settings, present bool) (l cluster.Link, err error) {
	l = cluster.Link{
		URL: config.NATS.Of(s), Token: os.Getenv(TokenVariable),
		Fingerprint: config.Fingerprint.Of(s), NoTLS: config.NoTLS.Of(s),
	}
	if err := cluster.CheckURL(l.URL); err != nil && s.Given(config.NATS) {
		return l, s.Errorf(config.NATS, "%w", err)
	}
	var cert, key string
	if present {
		cert, key = s.Path(config.TLSCert), s.Path(config.TLSKey)
	}
	l.TLS, err = cluster.LoadTLS(cert, key, s.Path(config.TLSCA))
	return l, err
}

// newCrew checks the cluster's settings. It returns nil if they ask for no workers.
func (t *Target) newCrew() (crew *Crew, err error) {
	listens, connects := t.Given(config.Listen), t.Given(config.NATS)
	if listens && connects { // the config may hold one, and the command line overrule it with the other
		if t.InFile(config.Listen) == t.InFile(config.NATS) {
			return nil, t.Errorf(config.NATS, "give either listen or nats, not both")
		}
		listens = t.InFile(config.NATS)
	}
	crew = &Crew{CAFile: t.Path(config.TLSCA)}
	switch {
	case listens:
		address, err := cluster.ParseAddress(config.Listen.Of(t))
		if err != nil {
			return nil, t.Errorf(config.Listen, "%w", err)
		}
		if crew.CAFile != "" && t.Path(config.TLSCert) == "" {
			return nil, t.Errorf(config.TLSCA, "it has no use without --tls-cert and --tls-key")
		}
		crew.Listen = &address
	case connects:
	case config.NoLocal.Of(t):
		return nil, t.Errorf(config.NoLocal, "nobody would play; add --listen or --nats")
	default:
		for _, name := range []config.Key{config.TLSCert, config.TLSKey, config.TLSCA, config.NoTLS} {
			if t.Given(name) && !t.InFile(name) {
				return nil, t.Errorf(name, "it has no use without --listen or --nats")
			}
		}
		return nil, nil
	}
	crew.Link, err = link(t.Settings, true)
	return crew, err
}

// serve starts a server of our own for the run in a folder, and notes how workers reach it.
func (c *Crew) serve(dir string) (*cluster.Server, error) {
	state, err := cluster.LoadSavedState(dir)
	if err != nil {
		return nil, err
	}
	verifier := state.Verifier
	if c.Token != "" {
		verifier = cluster.Verifier(c.Token) // nothing of the user's own secret is stored
	} else if verifier == "" {
		c.NewToken = cluster.NewToken()
		verifier = cluster.Verifier(c.NewToken)
		state.Verifier = verifier
	}
	if c.TLS == nil && !c.NoTLS && !cluster.IsLoopback(c.Listen.Host) {
		if c.TLS, c.Fingerprint, err = cluster.OwnTLS(); err != nil {
			return nil, Failed(err)
		}
	}
	server, err := cluster.Serve(*c.Listen, verifier, c.TLS)
	if err != nil {
		return nil, Failed(err)
	}
	state.Listen, c.URL = server.Address.String(), publicURL(server.Address, c.TLS != nil)
	if err := state.Save(dir); err != nil {
		server.Close()
		return nil, Failed(err)
	}
	return server, nil
}

func publicURL(address cluster.Address, secure bool) string {
	if name, err := os.Hostname(); err == nil && net.ParseIP(address.Host).IsUnspecified() {
		address.Host = name
	}
	if secure {
		return "tls://" + address.String()
	}
	return "nats://" + address.String()
}

// clusterGame returns the target's game as workers and their coordinator compare it.
func (t *Target) clusterGame(ctx context.Context) (cluster.Game, error) {
	record, err := t.Played(ctx)
	game := cluster.NewGame(t.Game, record)
	entries, _ := os.ReadDir(t.home()) // its record has just been made
	for _, stream := range []*os.File{os.Stdout, os.Stderr} {
		ours, _ := stream.Stat()
		for _, entry := range entries {
			if info, _ := entry.Info(); os.SameFile(info, ours) {
				game.Outputs = append(game.Outputs, entry.Name())
			}
		}
	}
	return game, err
}
