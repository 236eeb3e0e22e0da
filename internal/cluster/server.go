package cluster

import (
	"cmp"
	"crypto/rand"
	"crypto/sha256"
	"crypto/subtle"
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	"os"
	"strconv"
	"sync/atomic"

	"github.com/nats-io/nats-server/v2/server"
)

// workerPermissions let a worker take jobs and return results. docs/cluster.md repeats them for outside servers.
// NATS does not hold the reply subject of a request to them, so workers must still doubt what is on the queue.
func workerPermissions() *server.Permissions {
	return &server.Permissions{
		Publish: &server.SubjectPermission{Allow: []string{
			helloSubject, beatPrefix + "*", reportsPrefix + "*",
			"$JS.API.CONSUMER.INFO." + streamName + ".*", "$JS.API.CONSUMER.MSG.NEXT." + streamName + ".*",
			"$JS.ACK." + streamName + ".>", "$JS.ACK.*.*." + streamName + ".>", // servers use either form
		}},
		Subscribe: &server.SubjectPermission{Allow: []string{inboxPrefix + ".>", overPrefix + "*"}},
	}
}

// NewToken returns a secret of 128 random bits.
func NewToken() string { return rand.Text() }

// Verifier returns what recognises a token but cannot stand in for it. That of a NewToken is
// safe to store; that of a secret which a person chose could be guessed from.
func Verifier(token string) string { return fmt.Sprintf("%x", sha256.Sum256([]byte(token))) }

// An Address is where a server listens.
type Address struct {
	Host string
	Port int // 0 for any that is free
}

// ParseAddress reads HOST:PORT, :PORT or PORT. Without a host it is loopback.
func ParseAddress(text string) (Address, error) {
	host, port, err := net.SplitHostPort(text)
	if err != nil {
		host, port = "", text
	}
	number, err := strconv.ParseUint(port, 10, 16)
	if err != nil {
		return Address{}, errors.New("expected HOST:PORT or :PORT, with a port from 0 to 65535")
	}
	return Address{cmp.Or(host, "127.0.0.1"), int(number)}, nil
}

func (a Address) String() string { return net.JoinHostPort(a.Host, strconv.Itoa(a.Port)) }

// A Server is a NATS server inside this process.
type Server struct {
	Address Address // with the port that it got

	nats *server.Server
	gate *gate
}

// Serve starts a server that lets in the workers whose token has a Verifier. The TLS config may be nil.
func Serve(address Address, verifier string, config *tls.Config) (*Server, error) {
	scratch, err := os.MkdirTemp("", "tune-nats-")
	if err != nil {
		return nil, err
	}
	// JetStream wants a folder to start, but keeps our jobs in memory. Gone at once, it cannot outlast a kill.
	defer os.RemoveAll(scratch)
	s := &Server{Address: address, gate: &gate{verifier: verifier, ownToken: NewToken()}}
	s.nats, err = server.NewServer(&server.Options{
		Host: address.Host, Port: cmp.Or(address.Port, server.RANDOM_PORT), NoSigs: true,
		JetStream: true, StoreDir: scratch, JetStreamMaxMemory: 2 * queueBytes, JetStreamMaxStore: 1,
		CustomClientAuthentication: s.gate, AuthTimeout: silence.Seconds(),
		TLSConfig: config, TLSTimeout: silence.Seconds(), PingInterval: silence,
	})
	if err != nil {
		return nil, err
	}
	log := new(fatalLog)
	s.nats.SetLogger(log, false, false)
	s.nats.Start()
	if cause := log.cause.Load(); cause != nil || !s.nats.ReadyForConnections(silence) {
		s.Close()
		return nil, fmt.Errorf("cannot listen on %s: %s", address, *cmp.Or(cause, new("the server did not start")))
	}
	s.Address.Port = s.nats.Addr().(*net.TCPAddr).Port
	return s, nil
}

// Link returns the coordinator's way in, which is not over the network.
func (s *Server) Link() Link { return Link{Token: s.gate.ownToken, inProcess: s.nats} }

// OnWrongToken sets what is called, from any goroutine, with the host of a client that is refused.
func (s *Server) OnWrongToken(refused func(host string)) { s.gate.refused.Store(&refused) }

// Close stops the server, unless it is nil.
func (s *Server) Close() {
	if s != nil {
		s.nats.Shutdown()
		s.nats.WaitForShutdown()
	}
}

// A gate checks who connects. The server's own check would need the workers' token itself.
type gate struct {
	verifier string
	ownToken string // the coordinator's; it never leaves this process
	refused  atomic.Pointer[func(host string)]
}

func (g *gate) Check(client server.ClientAuthentication) bool {
	given := []byte(Verifier(client.GetOpts().Password))
	switch {
	case subtle.ConstantTimeCompare(given, []byte(Verifier(g.ownToken))) == 1:
		client.RegisterUser(&server.User{Username: coordinatorUser})
		return true
	case subtle.ConstantTimeCompare(given, []byte(g.verifier)) == 1:
		client.RegisterUser(&server.User{Username: workerUser, Permissions: workerPermissions()})
		return true
	}
	from, overNetwork := client.RemoteAddress().(*net.TCPAddr)
	if refused := g.refused.Load(); refused != nil && overNetwork {
		(*refused)(from.IP.String())
	}
	return false
}

// A fatalLog keeps why the server could not start, which it tells only to its log.
type fatalLog struct{ cause atomic.Pointer[string] }

func (l *fatalLog) Fatalf(format string, args ...any) {
	cause := fmt.Sprintf(format, args...)
	for _, arg := range args {
		if listening, ok := arg.(*net.OpError); ok {
			cause = listening.Err.Error()
		}
	}
	l.cause.CompareAndSwap(nil, &cause)
}

func (*fatalLog) Noticef(string, ...any) {}
func (*fatalLog) Warnf(string, ...any)   {}
func (*fatalLog) Errorf(string, ...any)  {}
func (*fatalLog) Debugf(string, ...any)  {}
func (*fatalLog) Tracef(string, ...any)  {}
