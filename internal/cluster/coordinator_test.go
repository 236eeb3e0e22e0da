package cluster

import (
	"context"
	"errors"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/nats-io/nats.go"

	"bottune/tuner"
	"bottune/weights"
)

// stuck returns a game that never ends by itself, and counts those under way.
func stuck(playing *atomic.Int64) Game {
	return toy(func(ctx context.Context, _ tuner.Job) (tuner.Result, error) {
		playing.Add(1)
		defer playing.Add(-1)
		<-ctx.Done()
		return tuner.Result{Scores: []float64{-1}}, nil
	})
}

func TestResultsComeInOrderFromEverybody(t *testing.T) {
	server, game := startServer(t), toy(sleeper(time.Millisecond))
	c, _ := startCoordinator(t, server.Link(), game, 1)
	startWorker(t, server.workerLink(), "left", 2, game)
	startWorker(t, server.workerLink(), "right", 3, game)
	c.awaitSlots(t, 5)
	for _, size := range []int{0, 1, 7, 500, 20} {
		expectEchoes(t, c, jobsFor(game, 1000*size, size))
	}
	for _, name := range []string{"this machine ", "left ", "right "} {
		expectText(t, c.Shares(), name)
		expectText(t, c.Rates(), name)
	}
}

func TestAStuckWorkerHoldsNothingUp(t *testing.T) {
	t.Parallel()
	for name, local := range map[string]int{"replayed here": 1, "replayed by a worker": 0} {
		t.Run(name, func(t *testing.T) {
			var playing atomic.Int64
			var caught atomic.Bool
			// The sound players wait until the other has taken a game.
			game := toy(func(ctx context.Context, job tuner.Job) (tuner.Result, error) {
				for !caught.Load() && pause(ctx, time.Millisecond) {
					caught.Store(playing.Load() > 0)
				}
				return echo(ctx, job)
			})
			server := startServer(t)
			c, _ := startCoordinator(t, server.Link(), game, local)
			startWorker(t, server.workerLink(), "stuck", 2, stuck(&playing))
			if local == 0 {
				startWorker(t, server.workerLink(), "sound", 1, game)
			}
			c.awaitSlots(t, 3-local)
			expectEchoes(t, c, jobsFor(game, 0, 20))
			await(t, "the stuck games to be called off", func() bool { return playing.Load() == 0 })
		})
	}
}

func TestACancelledBatchIsNotMatchedToTheNext(t *testing.T) {
	server, game := startServer(t), toy(sleeper(time.Millisecond))
	c, _ := startCoordinator(t, server.Link(), game, 0)
	startWorker(t, server.workerLink(), "worker", 4, game)
	enough := errors.New("enough")
	for round := range 10 {
		err := c.Run(t.Context(), jobsFor(game, -5000, 4000), func(int, tuner.Result) error { return enough })
		if err != enough {
			t.Fatalf("the batch ended with %v", err)
		}
		expectEchoes(t, c, jobsFor(game, 100*round, 30))
	}
}

func TestRunsShareAServer(t *testing.T) {
	server := startServer(t)
	other := simulated("other", weights.Table{{Name: "b", Max: 1}}, echo)
	first, _ := startCoordinator(t, server.Link(), toy(echo), 0)
	second, _ := startCoordinator(t, server.Link(), toy(echo), 0)
	third, _ := startCoordinator(t, server.Link(), other, 0)
	startWorker(t, server.workerLink(), "one", 1, toy(echo))
	await(t, "a worker", func() bool { return first.Rates() != second.Rates() })
	startWorker(t, server.workerLink(), "two", 1, toy(echo)) // it picks the run that has nobody
	startWorker(t, server.workerLink(), "three", 1, other)

	var runs sync.WaitGroup
	for i, c := range []*Coordinator{first, second, third} {
		runs.Go(func() { expectEchoes(t, c, jobsFor(c.options.Game, 1000*i, 200)) })
	}
	runs.Wait()
}

func TestALostQueueIsMadeAgain(t *testing.T) {
	server, game := startServer(t), toy(echo)
	c, _ := startCoordinator(t, server.Link(), game, 0)
	startWorker(t, server.workerLink(), "worker", 1, game)
	c.awaitSlots(t, 1)
	if err := c.queue.js.DeleteStream(t.Context(), streamName); err != nil {
		t.Fatal(err)
	}
	expectEchoes(t, c, jobsFor(game, 0, 50))
}

func TestACommandNeverTravels(t *testing.T) {
	server, game := startServer(t), toy(sleeper(time.Millisecond))
	overheard := new(diary)
	listener := must(server.Link().connect(coordinatorUser))
	defer listener.Close()
	must(listener.Subscribe("tune.>", func(message *nats.Msg) { overheard.write(string(message.Data)) }))
	if err := listener.Flush(); err != nil {
		t.Fatal(err)
	}
	c, _ := startCoordinator(t, server.Link(), game, 1)
	startWorker(t, server.workerLink(), "worker", 2, game)
	c.awaitSlots(t, 2)

	jobs := jobsFor(game, 0, 40)
	for i := range jobs {
		if jobs[i].Seats[0].Name = "cmd:private"; i%2 == 0 {
			jobs[i].Seed = 777_000 + int64(i)
			jobs[i].Seats[0] = tuner.Bot{Name: "cmd:private", Command: []string{"private"}, Dir: "private"}
		}
	}
	expectEchoes(t, c, jobs)
	await(t, "a job to be overheard", func() bool { return strings.Contains(overheard.String(), `"seats"`) })
	if text := overheard.String(); strings.Contains(text, "private") || strings.Contains(text, `"seed":7770`) {
		t.Errorf("a program's game went over the network:\n%s", text)
	}

	remoteOnly, _ := startCoordinator(t, server.Link(), game, 0)
	if err := remoteOnly.Run(t.Context(), jobs, nil); !errors.Is(err, ErrNeedsLocal) {
		t.Errorf("without local players, the error is %v", err)
	}
}

func TestABadMessageOnTheQueueEndsNoWorker(t *testing.T) {
	t.Parallel()
	server, game := startServer(t), toy(echo)
	c, said := startCoordinator(t, server.Link(), game, 0)
	startWorker(t, server.workerLink(), "worker", 1, toy(func(ctx context.Context, job tuner.Job) (tuner.Result, error) {
		if job.Seed == 666 {
			t.Error("the job with a command was played")
		}
		return echo(ctx, job)
	}))
	c.awaitSlots(t, 1)
	const seat = `{"weights":"AAAAAAAAAAA=","search":"fast"`
	for _, text := range []string{
		`{"id":1,"batch":1,"jobs":[{"game":"toy","seed":666,"seats":[` + seat + `,"command":["true"]}]}]}`,
		"", "{", "null", `{"type":"a server's answer"}`,
		`{"id":-1,"batch":1000000,"jobs":[{"game":"toy","seed":1,"seats":[` + seat + `}]}]}`, // it calls off every real batch
	} {
		must(c.queue.js.Publish(t.Context(), jobsPrefix+c.queue.session, []byte(text)))
	}
	expectEchoes(t, c, jobsFor(game, 0, 20))
	expectText(t, said, `worker worker dropped a message from the queue: a job holds a game, a seed and weights, and never a command`)
}

func TestAnUnreadableReportIsRefused(t *testing.T) {
	server, game := startServer(t), toy(echo)
	c, said := startCoordinator(t, server.Link(), game, 1)
	conn := must(server.workerLink().connect(workerUser))
	defer conn.Close()
	for _, text := range []string{"{", "null", `{"worker":"stranger","chunk":1,"results":[{"scores":[5]}]}`} {
		if err := conn.Publish(reportsPrefix+c.queue.session, []byte(text)); err != nil {
			t.Fatal(err)
		}
	}
	await(t, "the refusal", func() bool {
		expectEchoes(t, c, jobsFor(game, 0, 3))
		return strings.Contains(said.String(), "unreadable or from no known worker")
	})
}

func TestAnErrorStopsTheRunOnlyIfItIsLocal(t *testing.T) {
	server := startServer(t)
	broken := toy(func(context.Context, tuner.Job) (tuner.Result, error) { panic("a bug") })
	c, said := startCoordinator(t, server.Link(), toy(echo), 0)
	wait := startWorker(t, server.workerLink(), "broken", 1, broken)
	var run sync.WaitGroup
	run.Go(func() { expectEchoes(t, c, jobsFor(broken, 0, 10)) })
	expectText(t, wait(), "a bug")
	c.awaitSlots(t, 0)
	startWorker(t, server.workerLink(), "sound", 1, toy(echo))
	run.Wait()
	expectText(t, said, "worker broken left, as the worker cannot play")

	here, _ := startCoordinator(t, server.Link(), broken, 1)
	expectText(t, here.Run(t.Context(), jobsFor(broken, 0, 10), nil), "a bug")
}
