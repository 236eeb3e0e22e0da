package cluster

import (
	"cmp"
	"crypto/ed25519"
	"crypto/rand"
	"crypto/sha256"
	"crypto/tls"
	"crypto/x509"
	"crypto/x509/pkix"
	"errors"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"strings"
	"time"

	"bottune/internal/document"
)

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
		config.RootCAs = x509.NewCertPool()
		if !config.RootCAs.AppendCertsFromPEM(authority) {
			return nil, fmt.Errorf("%s holds no certificate in PEM form", caFile)
		}
	}
	return config, nil
}

// OwnTLS returns a server's config with a certificate that needs no setting up, and the fingerprint by
// which workers know it. Its key stays the same from run to run, so that a worker can serve one after another.
func OwnTLS() (config *tls.Config, fingerprint string, err error) {
	seed := sha256.Sum256(keySeed())
	key := ed25519.NewKeyFromSeed(seed[:])
	template := &x509.Certificate{Subject: pkix.Name{CommonName: "tune"}, NotAfter: time.Now().AddDate(10, 0, 0)}
	der, err := x509.CreateCertificate(rand.Reader, template, template, key.Public(), key)
	if err != nil {
		return nil, "", err
	}
	leaf, err := x509.ParseCertificate(der)
	if err != nil {
		return nil, "", err
	}
	certificate := tls.Certificate{Certificate: [][]byte{der}, PrivateKey: key}
	return &tls.Config{MinVersion: tls.VersionTLS13, Certificates: []tls.Certificate{certificate}},
		fingerprintOf(leaf), nil
}

// keySeed returns this user's secret, which is made on first use. It is kept out of run folders, as people
// share those. Where it cannot be kept at all, each run has a key of its own, which is as safe.
func keySeed() []byte {
	fresh := []byte(NewToken())
	dir, err := os.UserConfigDir()
	if err != nil {
		return fresh
	}
	path := filepath.Join(dir, "tune", "coordinator.key")
	if kept, _ := os.ReadFile(path); len(kept) >= len(fresh) {
		return kept
	}
	_ = os.MkdirAll(filepath.Dir(path), 0o700)
	_ = os.WriteFile(path, fresh, 0o600)
	return fresh
}

// fingerprintOf returns the SHA-256 of a certificate's public key.
func fingerprintOf(certificate *x509.Certificate) string {
	return fmt.Sprintf("%x", sha256.Sum256(certificate.RawSubjectPublicKeyInfo))
}

var errWrongFingerprint = errors.New("its key does not have the fingerprint in --tls-fingerprint")

// pin returns a client's config that trusts one key, whatever its certificate says.
func pin(config *tls.Config, fingerprint string) *tls.Config {
	pinned := cmp.Or(config, new(tls.Config)).Clone()
	pinned.InsecureSkipVerify = true // names and authorities give way to the check below
	pinned.VerifyConnection = func(state tls.ConnectionState) error {
		if !strings.EqualFold(fingerprintOf(state.PeerCertificates[0]), fingerprint) {
			return errWrongFingerprint
		}
		return nil
	}
	return pinned
}

// IsLoopback reports whether a host is this machine's loopback. It asks no resolver, which could answer
// otherwise later.
func IsLoopback(host string) bool {
	return strings.EqualFold(host, "localhost") || net.ParseIP(host).IsLoopback()
}
