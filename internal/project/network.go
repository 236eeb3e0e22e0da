package project

import (
	"crypto/tls"
	"net"
	"os"

	"bottune/internal/cluster"
	"bottune/internal/config"
)

// A network is the cluster's settings, checked.
type network struct {
	listen   *cluster.Address
	url      string
	newToken string
	tls      *tls.Config
	caFile   string
}

func (t *Target) network() (n network, err error) {
	listens, connects := t.Given(config.Listen), t.Given(config.NATS)
	if listens && connects { // the config may hold one, and the command line overrule it with the other
		if t.InFile(config.Listen) == t.InFile(config.NATS) {
			return n, t.Errorf(config.NATS, "give either listen or nats, not both")
		}
		listens, connects = t.InFile(config.NATS), t.InFile(config.Listen)
	}
	cert, key := t.Path(config.TLSCert), t.Path(config.TLSKey)
	n.caFile = t.Path(config.TLSCA)

	switch {
	case listens:
		address, err := cluster.ParseAddress(config.Listen.Of(t))
		if err != nil {
			return n, t.Errorf(config.Listen, "%w", err)
		}
		if n.listen = &address; n.caFile != "" && cert == "" {
			return n, t.Errorf(config.TLSCA, "to listen with TLS, give --tls-cert and --tls-key")
		}
	case connects:
		if err := cluster.CheckURL(config.NATS.Of(t)); err != nil {
			return n, t.Errorf(config.NATS, "%w", err)
		}
		n.url = config.NATS.Of(t)
	case config.NoLocal.Of(t):
		return n, t.Errorf(config.NoLocal, "nobody would play; add --listen or --nats")
	default:
		for _, name := range []config.Key{config.TLSCert, config.TLSKey, config.TLSCA} {
			if t.Given(name) && !t.InFile(name) {
				return n, t.Errorf(name, "it has no use without --listen or --nats")
			}
		}
		return n, nil
	}
	n.tls, err = cluster.LoadTLS(cert, key, n.caFile)
	return n, err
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
