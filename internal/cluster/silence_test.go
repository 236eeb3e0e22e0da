package cluster

import (
	"context"
	"errors"
	"testing"
	"time"

	"github.com/nats-io/nats.go/jetstream"

	"bottune/tuner"
)

// Results go in order, so a long match would show nothing if the lost games waited for its end.
func TestTheQueueHandsOnTheChunkOfADeadWorker(t *testing.T) {
	t.Parallel()
	game := toy(func(ctx context.Context, job tuner.Job) (tuner.Result, error) {
		pause(ctx, 100*time.Millisecond) // so that the batch outlasts the test's patience
		return echo(ctx, job)
	})
	server := startServer(t)
	c, _ := startCoordinator(t, server.Link(), game, 0)
	c.update(func() { c.admit(c.member(hello{Worker: "dead"}), 1, time.Now()) })
	ctx, cancel := context.WithTimeout(t.Context(), patience)
	defer cancel()
	delivered := errors.New("the first game has come")
	ended := make(chan error)
	go func() {
		ended <- c.Run(ctx, jobsFor(game, 0, 4000), func(int, tuner.Result) error { return delivered })
	}()

	consumer := must(c.queue.js.Consumer(ctx, streamName, c.queue.session))
	if first := must(game.readChunk(must(consumer.Next(jetstream.FetchContext(ctx))).Data())); first.Jobs[0].Seed != 0 {
		t.Errorf("the first chunk is %v", first)
	}
	startWorker(t, server.workerLink(), "sound", 1, game)
	if err := <-ended; err != delivered {
		t.Error(err)
	}
}

func TestALongGameStaysWithItsWorker(t *testing.T) {
	t.Parallel()
	game := toy(func(ctx context.Context, job tuner.Job) (tuner.Result, error) {
		pause(ctx, silence+2*beatEvery)
		return echo(ctx, job)
	})
	server := startServer(t)
	c, _ := startCoordinator(t, server.Link(), game, 0)
	c.update(func() { c.pace.game = time.Hour })
	startWorker(t, server.workerLink(), "worker", 2, game)
	expectEchoes(t, c, jobsFor(game, 0, 1))
	if info := must(c.queue.js.Consumer(t.Context(), streamName, c.queue.session)).CachedInfo(); info.Delivered.Consumer != 1 {
		t.Errorf("the game was handed out %d times", info.Delivered.Consumer)
	}
}

func TestASilentWorkerIsDroppedUntilItIsHeard(t *testing.T) {
	r := newRoster()
	m, began := r.member(hello{Worker: "w", Name: "lap\x1btop"}), r.reviewed
	r.admit(m, 4, began)
	m.games = 300
	if r.review(began.Add(2 * time.Second)); r.slots() != 4 || m.rate != 150 {
		t.Errorf("%d slots at %v games a second", r.slots(), m.rate)
	}
	if r.review(began.Add(2 * silence)); r.slots() != 0 {
		t.Error("the worker still counts")
	}
	expectText(t, r.notes, "worker laptop has been silent")
	if r.admit(m, 4, began.Add(3*silence)); r.slots() != 4 {
		t.Error("the worker is not taken back")
	}
}
