package cluster

import (
	"errors"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nats.go"
)

func TestAWorkerMayPublishAndSubscribeOnlyToPlay(t *testing.T) {
	s := startServer(t)
	c, _ := startCoordinator(t, s.Link(), toy(echo), 0)
	refusals := make(chan error, 1)
	// Giving the coordinator's name changes nothing.
	conn := must(s.workerLink().connect(coordinatorUser, nats.ErrorHandler(func(_ *nats.Conn, _ *nats.Subscription, err error) { refusals <- err })))
	defer conn.Close()
	expectRefusal := func(subject string) {
		t.Helper()
		select {
		case err := <-refusals:
			if !errors.Is(err, nats.ErrPermissionViolation) || !strings.Contains(err.Error(), subject) {
				t.Errorf("%s: %v", subject, err)
			}
		case <-time.After(patience):
			t.Fatalf("%s is allowed", subject)
		}
	}
	session := c.queue.session
	for _, subject := range []string{
		jobsPrefix + session, overPrefix + session, inboxPrefix + ".other",
		"$JS.API.STREAM.DELETE.TUNE", "$JS.API.STREAM.PURGE.TUNE", "$JS.API.STREAM.UPDATE.TUNE", "$JS.API.STREAM.CREATE.MINE",
		"$JS.API.CONSUMER.DELETE.TUNE." + session, "$JS.API.CONSUMER.CREATE.TUNE.mine",
	} {
		if err := conn.PublishRequest(subject, inboxPrefix+".mine", nil); err != nil {
			t.Fatal(err)
		}
		expectRefusal(subject)
	}
	for _, subject := range []string{">", jobsPrefix + "*", reportsPrefix + "*", helloSubject, "_INBOX.>"} {
		must(conn.SubscribeSync(subject))
		expectRefusal(subject)
	}
	if state := must(c.queue.js.Stream(t.Context(), streamName)).CachedInfo().State; state.LastSeq != 0 || state.Consumers != 1 {
		t.Errorf("the stream has changed: %+v", state)
	}
}

func TestTheCoordinatorAnswersOnlyToInboxes(t *testing.T) {
	s := startServer(t)
	c, _ := startCoordinator(t, s.Link(), toy(echo), 0)
	conn := must(s.workerLink().connect(workerUser, nats.CustomInboxPrefix(inboxPrefix)))
	defer conn.Close()
	if err := conn.PublishRequest(helloSubject, jobsPrefix+c.queue.session, encode(hello{})); err != nil {
		t.Fatal(err)
	}
	must(conn.Request(helloSubject, encode(hello{}), patience)) // so the first has been dealt with
	must(c.queue.js.Publish(t.Context(), jobsPrefix+"marker", nil))
	if state := must(c.queue.js.Stream(t.Context(), streamName)).CachedInfo().State; state.LastSeq != 1 {
		t.Errorf("the answer went onto the queue: %+v", state)
	}
}

func TestAServersAnswerOnTheQueueDoesNoHarm(t *testing.T) {
	s, game := startServer(t), toy(echo)
	c, _ := startCoordinator(t, s.Link(), game, 0)
	conn := must(s.workerLink().connect(workerUser))
	defer conn.Close()
	must(0, conn.PublishRequest("$JS.API.CONSUMER.INFO.TUNE."+c.queue.session, jobsPrefix+c.queue.session, nil))
	await(t, "the answer, which the docs warn of", func() bool {
		return must(c.queue.js.Stream(t.Context(), streamName)).CachedInfo().State.Msgs > 0
	})
	startWorker(t, s.workerLink(), "honest", 1, game)
	expectEchoes(t, c, jobsFor(game, 0, 20))
}

func TestAServerKeepsNoFolderForAKillToLeave(t *testing.T) {
	dir := t.TempDir()
	t.Setenv("TMPDIR", dir)
	s, game := startServer(t), toy(echo)
	c, _ := startCoordinator(t, s.Link(), game, 0)
	startWorker(t, s.workerLink(), "worker", 1, game)
	expectEchoes(t, c, jobsFor(game, 0, 20))
	if files := must(os.ReadDir(dir)); len(files) > 0 {
		t.Errorf("it keeps %v", files)
	}
}

func TestOnlyTheTokenLetsIn(t *testing.T) {
	link := startServer(t).workerLink()
	for _, link.Token = range []string{"", "wrong", Verifier(testToken)} {
		if _, err := link.connect(workerUser); !errors.Is(err, nats.ErrAuthorization) {
			t.Errorf("with the token %q, the error is %v", link.Token, err)
		}
	}
}

func TestTheDocsGiveTheSamePermissions(t *testing.T) {
	t.Setenv("COORDINATOR_TOKEN", "first")
	t.Setenv("WORKER_TOKEN", "second")
	conf := regexp.MustCompile("(?s)```conf(.*?)```").FindSubmatch(must(os.ReadFile("../../docs/cluster.md")))[1]
	var options server.Options
	if err := options.ProcessConfigString(string(conf)); err != nil {
		t.Fatal(err)
	}
	documented := options.Users[slices.IndexFunc(options.Users, func(u *server.User) bool { return u.Username == workerUser })].Permissions
	if ours := workerPermissions(); !slices.Equal(documented.Publish.Allow, ours.Publish.Allow) || !slices.Equal(documented.Subscribe.Allow, ours.Subscribe.Allow) {
		t.Errorf("the docs allow %v and %v", documented.Publish, documented.Subscribe)
	}
}

func TestAddresses(t *testing.T) {
	for text, want := range map[string]string{":4222": "127.0.0.1:4222", "4222": "127.0.0.1:4222", "[::1]:0": "[::1]:0", "desktop:1": "desktop:1"} {
		if address, err := ParseAddress(text); err != nil || address.String() != want {
			t.Errorf("%q is %v, %v", text, address, err)
		}
	}
	for _, text := range []string{"", "desktop", "desktop:", ":65536", ":-1", "nats://desktop:1"} {
		if address, err := ParseAddress(text); err == nil {
			t.Errorf("%q is %v", text, address)
		}
	}
}

func TestURLs(t *testing.T) {
	for _, text := range []string{"nats://a:1", "tls://a", "a:1", "nats://a:1/", "nats://a:1, nats://[::1]:2"} {
		if err := CheckURL(text); err != nil {
			t.Errorf("%q: %v", text, err)
		}
	}
	for _, text := range []string{"", "nats://hush@a", "me:hush@a:1", "nats://a?token=hush", "nats://a/hush", "nats://a:hush", "http://hush", "a,"} {
		if err := CheckURL(text); err == nil || strings.Contains(err.Error(), "hush") {
			t.Errorf("%q: %v", text, err)
		}
	}
}
