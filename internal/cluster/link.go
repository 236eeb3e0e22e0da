package cluster

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/nats-io/nats.go"
)

// The users under which tune logs in to a NATS server.
const (
	coordinatorUser = "tune-coordinator"
	workerUser      = "tune-worker"
)

// retryEvery is the pause between attempts to reach a server or a run.
const retryEvery = 250 * time.Millisecond

// A Link is the way to a NATS server.
type Link struct {
	URL   string      // one that CheckURL accepts
	Token string      // empty for a server that asks for none
	TLS   *tls.Config // nil for the system's authorities, if the server wants TLS
	// Fingerprint, if set, is that of the only key that the server may have.
	Fingerprint string
	// NoTLS lets the token go to another machine unencrypted.
	NoTLS bool

	inProcess nats.InProcessConnProvider
}

// CheckURL accepts a server's address, or several with commas between. Its errors never repeat
// the text, which may hold a secret.
func CheckURL(text string) error {
	_, err := hostsOf(text)
	return err
}

func hostsOf(text string) (hosts []string, _ error) {
	if strings.Contains(text, "@") {
		return nil, errors.New("a URL must not hold a user or a secret, as other programs and the run's files " +
			"would show it; put the secret in TUNE_TOKEN")
	}
	for address := range strings.SplitSeq(text, ",") {
		address = strings.TrimSuffix(strings.TrimSpace(address), "/")
		if !strings.Contains(address, "://") {
			address = "nats://" + address
		}
		u, err := url.Parse(address)
		if err != nil || u.Hostname() == "" || address != "nats://"+u.Host && address != "tls://"+u.Host {
			return nil, errors.New("expected nats://HOST:PORT or tls://HOST:PORT")
		}
		hosts = append(hosts, u.Hostname())
	}
	return hosts, nil
}

// leavesMachine reports whether any of the link's servers is on another machine.
func (l Link) leavesMachine() bool {
	hosts, _ := hostsOf(l.URL) // a link within the process has none
	return slices.ContainsFunc(hosts, func(host string) bool { return !IsLoopback(host) })
}

// connect returns a connection that mends itself for as long as it takes.
func (l Link) connect(user string, options ...nats.Option) (*nats.Conn, error) {
	options = append([]nats.Option{
		nats.Name(user), nats.MaxReconnects(-1), nats.ReconnectWait(retryEvery),
		nats.ReconnectJitter(retryEvery, retryEvery),
		nats.Timeout(silence), nats.PingInterval(silence),
		nats.ReconnectBufSize(-1), // what cannot be sent now is stale by the time that it could
		nats.ErrorHandler(func(*nats.Conn, *nats.Subscription, error) {}), // the default one prints
	}, options...)
	if l.Token != "" { // the server may know users, or only one token
		options = append(options, nats.UserInfo(user, l.Token), nats.Token(l.Token))
	}
	switch {
	case l.Fingerprint != "":
		options = append(options, nats.Secure(pin(l.TLS, l.Fingerprint)))
	case l.TLS != nil:
		options = append(options, nats.Secure(l.TLS))
	case l.Token == "" || l.NoTLS:
	case l.leavesMachine():
		options = append(options, nats.Secure())
	default: // a server on this machine may name others that are not
		options = append(options, nats.IgnoreDiscoveredServers())
	}
	if l.inProcess != nil {
		options = append(options, nats.InProcessServer(l.inProcess))
	}
	return nats.Connect(l.URL, options...)
}

// explain words an error in connecting, with its cure.
func (l Link) explain(err error) error {
	askedForTLS := l.TLS != nil || l.Fingerprint != "" || strings.Contains(l.URL, "tls:")
	switch {
	case errors.Is(err, nats.ErrAuthorization) && l.Token == "":
		return fmt.Errorf("%s wants a token; set TUNE_TOKEN", l.URL)
	case errors.Is(err, nats.ErrAuthorization):
		return fmt.Errorf("%s refused the token in TUNE_TOKEN", l.URL)
	case errors.Is(err, errWrongFingerprint):
		return fmt.Errorf("cannot trust %s: %w; paste the line that the coordinator printed",
			l.URL, errWrongFingerprint)
	case errors.As(err, new(*tls.CertificateVerificationError)):
		return fmt.Errorf("cannot trust %s: %w; give the --tls-fingerprint that the coordinator printed, "+
			"or name the certificate or its authority with --tls-ca", l.URL, err)
	case errors.Is(err, nats.ErrSecureConnWanted) && !askedForTLS:
		return fmt.Errorf("%s offers no TLS, so the token was not sent; on a network that you trust, give --no-tls",
			l.URL)
	case errors.Is(err, nats.ErrNoServers):
		return fmt.Errorf("no NATS server answers at %s", l.URL)
	}
	return fmt.Errorf("cannot connect to %s: %w", l.URL, err)
}

// hopeless reports whether connecting again would fail in the same way.
func hopeless(err error) bool {
	alert, isNet := errors.AsType[*net.OpError](err)
	return errors.Is(err, nats.ErrAuthorization) || errors.Is(err, nats.ErrSecureConnWanted) ||
		errors.Is(err, errWrongFingerprint) || errors.As(err, new(*tls.CertificateVerificationError)) ||
		isNet && alert.Op == "remote error"
}

// onDenial has a function told when the server denies a user a right. Only this callback hears of it.
func onDenial(user string, denied func(error)) nats.Option {
	return nats.ErrorHandler(func(_ *nats.Conn, _ *nats.Subscription, err error) {
		if errors.Is(err, nats.ErrPermissionViolation) {
			denied(fmt.Errorf("%s lacks a right on this server (see docs/cluster.md): %w", user, err))
		}
	})
}

// tooLarge words the error for a message that the server will not take.
func tooLarge(conn *nats.Conn, what string, message []byte) error {
	return fmt.Errorf("%s takes %d bytes, and the NATS server's max_payload is %d; raise that",
		what, len(message), conn.MaxPayload())
}

// connectUnlessDone is connect that Ctrl-C can cut short, which dialling a mute host otherwise is not.
func connectUnlessDone(ctx context.Context, l Link, user string, options ...nats.Option) (*nats.Conn, error) {
	type outcome struct {
		conn *nats.Conn
		err  error
	}
	outcomes := make(chan outcome)
	go func() {
		conn, err := l.connect(user, options...)
		select {
		case outcomes <- outcome{conn, err}:
		case <-ctx.Done():
			conn.Close() // fine on nil
		}
	}()
	select {
	case o := <-outcomes:
		return o.conn, o.err
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}
