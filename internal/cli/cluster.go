package cli

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	"os"

	"github.com/spf13/cobra"

	"bottune/internal/arena"
	"bottune/internal/cluster"
	"bottune/internal/config"
	"bottune/internal/process"
	"bottune/internal/store"
)

// clusterOptions are the settings of a command that can spread its games over machines.
var clusterOptions = []string{"listen", "nats", "no-local", "tls-cert", "tls-key", "tls-ca"}

const tokenVariable = "TUNE_TOKEN"

func clusterCommands() []*cobra.Command { return []*cobra.Command{newWorkerCommand()} }

// A network is the cluster's settings, checked.
type network struct {
	listen  *cluster.Address
	url     string
	noLocal bool
	tls     *tls.Config
	caFile  string
}

// openRunner returns what plays the games of the run in a folder, or of a match if that is "".
func (s *subject) openRunner(ctx context.Context, dir string, progress *progress) (runner arena.Runner, stop func(), err error) {
	n, err := s.network()
	if err != nil {
		return nil, nil, err
	}
	if n.listen == nil && n.url == "" {
		if before, _ := cluster.LoadMemo(dir); before.Listen != "" {
			fmt.Fprintf(os.Stderr, "note: this run had workers; to have them back, resume it with --listen %s\n", before.Listen)
		}
		return s.localPool(), func() {}, nil
	}

	options := cluster.Options{
		Link: cluster.Link{URL: n.url, Token: os.Getenv(tokenVariable), TLS: n.tls},
		Game: cluster.NewGame(s.game, s.own), TimeScale: s.TimeScale, Tell: progress.tell, Warn: progress.Warn,
	}
	if !n.noLocal {
		options.Local = s.localPool()
	}
	if n.listen != nil {
		return s.listen(ctx, n, options, dir, progress)
	}
	coordinator, err := cluster.Coordinate(ctx, options)
	if err != nil {
		return nil, nil, failed(err)
	}
	s.invite(n, "")
	runner, stop = newSpread(coordinator, progress)
	return runner, stop, nil
}

// listen is openRunner on a server of our own.
func (s *subject) listen(ctx context.Context, n network, options cluster.Options, dir string, progress *progress) (arena.Runner, func(), error) {
	memo, err := cluster.LoadMemo(dir)
	if err != nil {
		return nil, nil, err
	}
	var newToken string
	if options.Link.Token == "" && memo.Verifier == "" {
		newToken = cluster.NewToken()
		memo.Verifier = cluster.Verifier(newToken)
	}
	verifier := memo.Verifier
	if options.Link.Token != "" { // nothing of the user's own secret is stored
		verifier = cluster.Verifier(options.Link.Token)
	}
	server, err := cluster.Serve(*n.listen, verifier, n.tls)
	if err != nil {
		return nil, nil, failed(err)
	}
	memo.Listen, options.Link = server.Address.String(), server.Link()
	var coordinator *cluster.Coordinator
	if err = memo.Save(dir); err == nil {
		coordinator, err = cluster.Coordinate(ctx, options)
	}
	if err != nil {
		server.Close()
		return nil, nil, failed(err)
	}
	server.OnWrongToken(func(host string) { coordinator.Warn("refused a connection from " + host + ": wrong token") })

	if n.tls == nil && !server.Loopback() {
		progress.Warn("without --tls-cert, the token and the weights cross the network in the clear")
	}
	n.url = publicURL(server.Address, n.tls != nil)
	s.invite(n, newToken)
	runner, stop := newSpread(coordinator, progress)
	return runner, func() {
		stop()
		server.Close()
		if ctx.Err() == nil {
			cluster.ForgetUnplayed(dir)
		}
	}, nil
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

// invite prints the command for workers. This is the only place that ever shows a token.
func (s *subject) invite(n network, newToken string) {
	words := []string{"tune", "worker", "--nats", n.url}
	if n.caFile != "" {
		words = append(words, "--tls-ca", n.caFile)
	}
	if s.own != nil {
		words = append(words, s.selector()...)
	}
	command, secret := process.Quote(words...), ""
	switch given := os.Getenv(tokenVariable) != ""; {
	case newToken != "":
		command, secret = tokenVariable+"="+newToken+" "+command, " (the token is shown only this once)"
	case n.listen != nil && given:
		secret = ", with the same " + tokenVariable
	case n.listen != nil:
		secret = ", with the " + tokenVariable + " that was shown when the run began"
	case given:
		secret = ", with the workers' " + tokenVariable
	}
	fmt.Fprintf(os.Stderr, "To add a worker%s:\n  %s\n", secret, command)
}

// A spread is a coordinator whose errors speak of flags.
type spread struct{ *cluster.Coordinator }

func newSpread(coordinator *cluster.Coordinator, progress *progress) (runner arena.Runner, stop func()) {
	progress.workers = coordinator.Rates
	return spread{coordinator}, func() {
		coordinator.Close()
		if shares := coordinator.Shares(); shares != "" {
			progress.tell("Played by: " + shares + ".")
		}
	}
}

func (s spread) Run(ctx context.Context, jobs []arena.Job, deliver func(int, arena.Result) error) error {
	err := s.Coordinator.Run(ctx, jobs, deliver)
	if errors.Is(err, cluster.ErrNeedsLocal) {
		return store.Refuse("%w; leave out --no-local", err)
	}
	return err
}

func (s *subject) network() (n network, err error) {
	listens, connects := s.Given("listen"), s.Given("nats")
	if listens && connects { // the config may hold one, and the command line overrule it with the other
		if s.InFile("listen") == s.InFile("nats") {
			return n, s.Errorf("nats", "give either listen or nats, not both")
		}
		listens, connects = s.InFile("nats"), s.InFile("listen")
	}
	n.noLocal = s.NoLocal
	cert, key := settingPath(s.Settings, "tls-cert", s.TLSCert), settingPath(s.Settings, "tls-key", s.TLSKey)
	n.caFile = settingPath(s.Settings, "tls-ca", s.TLSCA)

	switch {
	case listens:
		address, err := cluster.ParseAddress(s.Listen)
		if err != nil {
			return n, s.Errorf("listen", "%w", err)
		}
		if n.listen = &address; n.caFile != "" && cert == "" {
			return n, s.Errorf("tls-ca", "to listen with TLS, give --tls-cert and --tls-key")
		}
	case connects:
		if err := cluster.CheckURL(s.NATS); err != nil {
			return n, s.Errorf("nats", "%w", err)
		}
		n.url = s.NATS
	case n.noLocal:
		return n, s.Errorf("no-local", "nobody would play; add --listen or --nats")
	default:
		for _, name := range []string{"tls-cert", "tls-key", "tls-ca"} {
			if s.Given(name) && !s.InFile(name) {
				return n, s.Errorf(name, "it has no use without --listen or --nats")
			}
		}
		return n, nil
	}
	n.tls, err = cluster.LoadTLS(cert, key, n.caFile)
	return n, err
}

func settingPath(settings *config.Settings, name, path string) string {
	if path == "" {
		return ""
	}
	return config.Resolve(settings.Dir(name), path)
}
