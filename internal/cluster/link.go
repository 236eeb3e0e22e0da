package cluster

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"net"
	"net/url"
	"os"
	"strings"
	"time"

	"github.com/nats-io/nats.go"

	"bottune/internal/document"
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

	inProcess nats.InProcessConnProvider
}

// CheckURL accepts a server's address, or several with commas between. Its errors never repeat
// the text, which may hold a secret.
func CheckURL(text string) error {
	if strings.Contains(text, "@") {
		return errors.New("a URL must not hold a user or a secret, as other programs and the run's files would show it; put the secret in TUNE_TOKEN")
	}
	for address := range strings.SplitSeq(text, ",") {
		if address = strings.TrimSpace(address); !strings.Contains(address, "://") {
			address = "nats://" + address
		}
		u, err := url.Parse(address)
		if err != nil || u.Scheme != "nats" && u.Scheme != "tls" || u.Hostname() == "" || strings.TrimSuffix(address, "/") != u.Scheme+"://"+u.Host {
			return errors.New("expected nats://HOST:PORT or tls://HOST:PORT")
		}
	}
	return nil
}

// LoadTLS reads a certificate to present, with its key, and the authority to trust.
// Any may be left out; without all three it returns nil.
func LoadTLS(certFile, keyFile, caFile string) (*tls.Config, error) {
	if certFile == "" && keyFile == "" && caFile == "" {
		return nil, nil
	}
	if (certFile == "") != (keyFile == "") {
		return nil, errors.New("--tls-cert and --tls-key go together")
	}
	config := &tls.Config{MinVersion: tls.VersionTLS12}
	if certFile != "" {
		pair, err := tls.LoadX509KeyPair(certFile, keyFile)
		if err != nil {
			return nil, fmt.Errorf("cannot use the certificate %s with the key %s: %w", certFile, keyFile, err)
		}
		config.Certificates = []tls.Certificate{pair}
	}
	if caFile != "" {
		authority, err := os.ReadFile(caFile)
		if err != nil {
			return nil, document.PathError(caFile, err)
		}
		if config.RootCAs = x509.NewCertPool(); !config.RootCAs.AppendCertsFromPEM(authority) {
			return nil, fmt.Errorf("%s holds no certificate in PEM form", caFile)
		}
	}
	return config, nil
}

// connect returns a connection that mends itself for as long as it takes.
func (l Link) connect(user string, options ...nats.Option) (*nats.Conn, error) {
	options = append([]nats.Option{
		nats.Name(user), nats.MaxReconnects(-1), nats.ReconnectWait(retryEvery), nats.ReconnectJitter(retryEvery, retryEvery),
		nats.Timeout(silence), nats.PingInterval(silence),
		nats.ReconnectBufSize(-1), // what cannot be sent now is stale by the time that it could
		nats.ErrorHandler(func(*nats.Conn, *nats.Subscription, error) {}), // the default one prints
	}, options...)
	if l.Token != "" { // the server may know users, or only one token
		options = append(options, nats.UserInfo(user, l.Token), nats.Token(l.Token))
	}
	if l.TLS != nil {
		options = append(options, nats.Secure(l.TLS))
	}
	if l.inProcess != nil {
		options = append(options, nats.InProcessServer(l.inProcess))
	}
	return nats.Connect(l.URL, options...)
}

// explain words an error in connecting, with its cure.
func (l Link) explain(err error) error {
	switch {
	case errors.Is(err, nats.ErrAuthorization) && l.Token == "":
		return fmt.Errorf("%s wants a token; set TUNE_TOKEN", l.URL)
	case errors.Is(err, nats.ErrAuthorization):
		return fmt.Errorf("%s refused the token in TUNE_TOKEN", l.URL)
	case errors.As(err, new(x509.UnknownAuthorityError)):
		return fmt.Errorf("cannot trust %s: %w; name its certificate or authority with --tls-ca", l.URL, err)
	case errors.Is(err, nats.ErrNoServers):
		return fmt.Errorf("no NATS server answers at %s", l.URL)
	}
	return fmt.Errorf("cannot connect to %s: %w", l.URL, err)
}

// hopeless reports whether connecting again would fail in the same way.
func hopeless(err error) bool {
	alert := (*net.OpError)(nil)
	return errors.Is(err, nats.ErrAuthorization) || errors.Is(err, nats.ErrSecureConnWanted) ||
		errors.As(err, new(*tls.CertificateVerificationError)) || errors.As(err, &alert) && alert.Op == "remote error"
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
