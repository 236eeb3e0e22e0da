//go:build unix

package e2e

import (
	"fmt"
	"io"
	"net"
	"strings"
	"testing"
)

// startRelay passes connections on to a port of this machine, and records what the clients send.
// Its address is not loopback's, so a worker takes it for another machine's.
func startRelay(t *testing.T, url string) (address string, sent *syncBuffer) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { listener.Close() })
	sent = new(syncBuffer)
	go func() {
		for client, err := listener.Accept(); err == nil; client, err = listener.Accept() {
			server, err := net.Dial("tcp", "127.0.0.1"+url[strings.LastIndex(url, ":"):])
			if err != nil {
				client.Close()
				continue
			}
			pass := func(to net.Conn, from io.Reader) {
				_, _ = io.Copy(to, from)
				to.Close()
			}
			go pass(server, io.TeeReader(client, sent))
			go pass(client, server)
		}
	}()
	return fmt.Sprint("0.0.0.0:", listener.Addr().(*net.TCPAddr).Port), sent
}

func newListeningFolder(t *testing.T) *folder {
	f := newClusterFolder(t)
	f.env = append(f.env, "HOME="+f.path("home"), "XDG_CONFIG_HOME="+f.path("home"))
	return f
}

func (f *folder) startSharedMatch(flags ...string) *call {
	return f.start("tune", append([]string{"match", "--game", "snake", "writeup", "--games", "4", "--no-local"}, flags...)...)
}

func TestNoTokenCrossesTheNetworkInTheClear(t *testing.T) {
	t.Parallel()
	f := newListeningFolder(t)
	match := f.startSharedMatch("--listen", "0.0.0.0:0")
	fingerprint := match.awaitMatch(`--nats tls://\S+ --tls-fingerprint (\w{64})\s`)
	relay, sent := startRelay(t, match.workerURL())

	f.startWorker("nats://"+relay).exits(1).says("cannot trust", "--tls-fingerprint")
	f.startWorker("tls://"+relay, "--tls-fingerprint", strings.Repeat("0", 64)).exits(1).says("does not have the fingerprint")
	f.startWorker("tls://"+relay, "--tls-fingerprint", fingerprint[1:]).exits(2).says("64 digits")
	f.startWorker("tls://"+relay, "--tls-fingerprint", fingerprint)
	match.ok().says("Played by:")
	if traffic := sent.String(); len(traffic) < 1000 || strings.Contains(traffic, clusterToken) {
		t.Errorf("the relay saw %q", traffic)
	}

	// The key lasts, so the worker that is still waiting serves the next match.
	_, port, _ := net.SplitHostPort(strings.TrimPrefix(match.workerURL(), "tls://"))
	f.startSharedMatch("--listen", "0.0.0.0:"+port).ok().says(fingerprint)
}

func TestAWorkerSendsItsTokenUnencryptedOnlyOnRequest(t *testing.T) {
	t.Parallel()
	f := newListeningFolder(t)
	match := f.startSharedMatch("--listen", "0.0.0.0:0", "--no-tls")
	relay, sent := startRelay(t, match.awaitMatch(`--nats (nats://\S+) --no-tls`))

	f.startWorker("nats://"+relay).exits(1).says("offers no TLS", "--no-tls")
	f.startWorker("tls://"+relay, "--tls-fingerprint", strings.Repeat("0", 64)).exits(1)
	if sent.String() != "" {
		t.Errorf("the relay saw %q", sent)
	}
	f.startWorker("nats://"+relay, "--no-tls")
	match.ok()
	if !strings.Contains(sent.String(), clusterToken) {
		t.Error("the relay cannot see a token even when it is sent")
	}
}

// ownServer starts a NATS server with a config, and returns its URL.
func (f *folder) ownServer(config string) string {
	f.write("nats.conf", "jetstream {}\n"+config)
	_, port := f.startNATS("-1", "--config", "nats.conf")
	return "nats://127.0.0.1:" + port
}

func TestAMissingRightOnAnOwnServerIsNamed(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ user, action, subject string }{
		{"worker", "publish", "tune.report.*"},
		{"worker", "publish", "tune.beat.*"},
		{"worker", "publish", "$JS.API.CONSUMER.MSG.NEXT.>"},
		{"worker", "subscribe", "tune.inbox.>"},
		{"coordinator", "publish", "tune.jobs.*"},
		{"coordinator", "subscribe", "tune.hello"},
	} {
		f := newClusterFolder(t)
		rights := map[string]string{c.user: fmt.Sprintf(", permissions: {%s: {deny: [%q]}}", c.action, c.subject)}
		url := f.ownServer(fmt.Sprintf(`authorization { users = [
			{user: tune-coordinator, password: %q%s}, {user: tune-worker, password: %[1]q%[3]s}]}`,
			clusterToken, rights["coordinator"], rights["worker"]))
		match, worker := f.startSharedMatch("--nats", url), f.startWorker(url)
		if c.user == "coordinator" {
			match.exits(1).says("tune-coordinator lacks a right")
			continue
		}
		worker.exits(1).says("tune-worker lacks a right")
		if c.action == "publish" { // by then it had met the coordinator
			match.awaitMatch("left, as tune-worker lacks a right")
		}
	}
}

func TestJobsAreCutToAnOwnServersPayload(t *testing.T) {
	t.Parallel()
	f := newClusterFolder(t).withToken("")
	source := ""
	for i := range 2000 {
		source += fmt.Sprintf("tune(\"weight_%d\", 1.0, 0, 2);\n", i)
	}
	f.write("bot/bot.c", source)
	f.write("bot/tune.toml", "[bot]\nsource = 'bot.c'\n[referee]\ncommand = 'echo {seed}'")
	match := func(url string) *call {
		f.startWorker(url, "--config", "bot/tune.toml")
		return f.tune("match", "initial", "--config", "bot/tune.toml", "--games", "60", "--nats", url, "--no-local")
	}
	match(f.ownServer("max_payload: 48KB")).ok().says("60 games")
	small := newFolder(t)
	match(small.ownServer("max_payload: 8KB")).exits(1).says("max_payload is 8192")
}

func TestFilesThatEitherSidePrintsToTurnNoWorkerAway(t *testing.T) {
	t.Parallel()
	f := newSoloGame(t, "print seed", "").withToken(clusterToken)
	f.write("worker.txt", "")
	match := f.start("sh", "-c", "exec tune match initial --games 4 --listen :0 --no-local >match.txt")
	worker := f.start("sh", "-c", `exec tune worker --config tune.toml --nats "$0" >worker.txt`, match.workerURL())
	worker.awaitMatch("Joined")
	match.ok()
}
