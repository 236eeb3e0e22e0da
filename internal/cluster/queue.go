package cluster

import (
	"context"
	"errors"
	"time"

	"github.com/nats-io/nats.go/jetstream"
)

const (
	queueBytes = 64 << 20
	// abandonedAfter is when an outside server drops the jobs and the consumer of a coordinator that was killed.
	abandonedAfter = 10 * time.Minute
	// maxFetches is how many slots can wait for a chunk at once. The server's default is 512.
	maxFetches = 1 << 16
)

// A queue is one session's part of the stream. It lives in memory, as the batch is the true
// record: whatever the queue loses is sent again.
type queue struct {
	js      jetstream.JetStream
	session string
}

// ensure makes the queue unless it is there, and reports whether it had to.
func (q queue) ensure(ctx context.Context) (made bool, err error) {
	ctx, cancel := context.WithTimeout(ctx, silence)
	defer cancel()
	_, err = q.js.Consumer(ctx, streamName, q.session)
	if !errors.Is(err, jetstream.ErrConsumerNotFound) && !errors.Is(err, jetstream.ErrStreamNotFound) {
		return false, err
	}
	_, err = q.js.CreateStream(ctx, jetstream.StreamConfig{
		Name: streamName, Subjects: []string{jobsPrefix + "*"}, Retention: jetstream.WorkQueuePolicy,
		Storage: jetstream.MemoryStorage, MaxBytes: queueBytes, MaxAge: abandonedAfter,
	})
	if err != nil && !errors.Is(err, jetstream.ErrStreamNameAlreadyInUse) {
		return false, err
	}
	_, err = q.js.CreateConsumer(ctx, streamName, jetstream.ConsumerConfig{
		Durable: q.session, FilterSubject: jobsPrefix + q.session,
		AckPolicy: jetstream.AckExplicitPolicy, AckWait: silence,
		MaxAckPending: -1, MaxWaiting: maxFetches, InactiveThreshold: abandonedAfter, MemoryStorage: true,
	})
	return err == nil, err
}

// remove clears up if it can do so at once. Otherwise the server will, later.
func (q queue) remove() {
	ctx, cancel := context.WithTimeout(context.Background(), beatEvery)
	defer cancel()
	if stream, err := q.js.Stream(ctx, streamName); err == nil {
		_ = stream.DeleteConsumer(ctx, q.session)
		_ = stream.Purge(ctx, jetstream.WithPurgeSubject(jobsPrefix+q.session))
	}
}
