//go:build unix

package e2e

import (
	"crypto/ed25519"
	"crypto/rand"
	"crypto/x509"
	"encoding/pem"
	"errors"
	"net"
	"os"
	"regexp"
	"strings"
	"testing"
	"time"
)

// writeCertificate makes NAME.pem, self-signed for loopback, and NAME.key.
func (f *folder) writeCertificate(name string) {
	public, private, errKey := ed25519.GenerateKey(nil)
	template := &x509.Certificate{NotAfter: time.Now().Add(time.Hour), IPAddresses: []net.IP{net.IPv4(127, 0, 0, 1)}}
	certificate, errSign := x509.CreateCertificate(rand.Reader, template, template, public, private)
	key, errMarshal := x509.MarshalPKCS8PrivateKey(private)
	if err := errors.Join(errKey, errSign, errMarshal); err != nil {
		f.t.Fatal(err)
	}
	f.write(name+".pem", string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: certificate})))
	f.write(name+".key", string(pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: key})))
}

// startNATS starts a server on loopback, and returns its port. -1 asks for any that is free.
func (f *folder) startNATS(port string, args ...string) (server *call, listening string) {
	program := need(f.t, "nats-server", "/usr/sbin/nats-server")
	server = f.start(program, append([]string{"--addr", "127.0.0.1", "--port", port, "--store_dir", f.path("store")}, args...)...)
	server.awaitMatch("Server is ready")
	return server, server.awaitMatch(`client connections on 127\.0\.0\.1:(\d+)\s`)
}

func TestClusterOverTLS(t *testing.T) {
	t.Parallel()
	f := newClusterFolder(t)
	f.writeCertificate("ours")
	f.writeCertificate("other")
	run := f.startClusterRun("--listen", ":0", "--no-local", "--tls-cert", "ours.pem", "--tls-key", "ours.key")
	url := run.workerURL()
	f.startWorker(url, "--tls-ca", "other.pem").exits(1).says("cannot trust", "--tls-ca")
	f.startWorker(strings.Replace(url, "tls:", "nats:", 1)).exits(1).says("cannot trust") // the server insists
	f.startWorker(url, "--tls-ca", "ours.pem")
	run.ok().says("tls://127.0.0.1:", "Played by:")
	f.expectTheLoneRun()
}

func TestClusterOnAnOutsideServerAsDocumented(t *testing.T) {
	t.Parallel()
	docs, err := os.ReadFile("../../docs/cluster.md")
	if err != nil {
		t.Fatal(err)
	}
	f := newClusterFolder(t)
	f.env = append(f.env, "COORDINATOR_TOKEN="+clusterToken, "WORKER_TOKEN=for-workers")
	f.write("nats.conf", string(regexp.MustCompile("(?s)```conf(.*?)```").FindSubmatch(docs)[1]))
	f.writeCertificate("ours")
	flags := []string{"--config", "nats.conf", "--tls", "--tlscert", "ours.pem", "--tlskey", "ours.key"}
	server, port := f.startNATS("-1", flags...)
	url := "tls://127.0.0.1:" + port

	f.withToken("for-workers").startClusterRun("--nats", url, "--tls-ca", "ours.pem").exits(1).says("refused the token")
	worker := f.withToken("for-workers").startWorker(url, "--tls-ca", "ours.pem")
	worker.awaitMatch("Waiting for a run")
	run := f.startClusterRun("--nats", url, "--tls-ca", "ours.pem", "--no-local")
	f.awaitMoreGames()
	server.kill() // and with it the queue
	restarted, _ := f.startNATS(port, flags...)

	run.ok().says("lost the NATS server", "Played by:")
	f.expectTheLoneRun()
	f.expectNoToken(clusterToken, run, worker)
	if log := server.stderr() + restarted.stderr(); strings.Contains(log, "Violation") {
		t.Errorf("a worker needs more rights than the docs give it:\n%s", log)
	}
}

func TestClusterOnAPlainOutsideServer(t *testing.T) {
	t.Parallel()
	f := newClusterFolder(t)
	bare, port := f.startNATS("-1")
	url := "nats://127.0.0.1:" + port
	f.withToken("").startClusterRun("--nats", url).exits(1).says("needs JetStream")
	bare.kill()
	f.startClusterRun("--nats", url).exits(1).says("no NATS server answers")

	worker := f.startWorker(url)
	worker.awaitMatch("Waiting, as no NATS server answers")
	f.startNATS(port, "--jetstream", "--auth", clusterToken)
	first := f.startClusterRun("--nats", url, "--no-local")
	f.awaitMoreGames()
	first.kill() // its jobs stay on the server
	f.tune("--resume", "run", "--nats", url, "--no-local").ok()
	f.expectTheLoneRun()
}
