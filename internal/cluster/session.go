package cluster

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"sync"
	"sync/atomic"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
	"golang.org/x/sync/errgroup"

	"bottune/internal/phrase"
	"bottune/internal/playable"
	"bottune/tuner"
)

// A workerSession is a worker's time with one session of a coordinator.
type workerSession struct {
	*workerConn
	session string
	game    Game
	played  atomic.Int64
	refused atomic.Int64 // messages on the queue

	mu      sync.Mutex
	over    int64              // the last batch that has ended
	current context.Context    // of the batch after that
	abandon context.CancelFunc // ends it
}

var errCoordinatorGone = errors.New("the coordinator has gone")

// serve plays for a session until it ends. An error ends the worker.
func (s *workerConn) serve(ctx context.Context, offer answer) error {
	offered := slices.IndexFunc(s.Games, func(g Game) bool { return g.title() == offer.Game })
	timeScale := cmp.Or(s.TimeScale, offer.TimeScale)
	if offered < 0 || playable.CheckTimeScale(timeScale) != nil {
		return errors.New("the coordinator's offer is malformed")
	}
	session := &workerSession{workerConn: s, session: offer.Session, game: s.Games[offered], over: offer.Over}
	err := session.work(ctx, session.game.newPool(s.Slots, timeScale))
	if errors.Is(err, errCoordinatorGone) && ctx.Err() == nil {
		s.Tell(fmt.Sprintf("The coordinator has gone, after %s here.", phrase.Games(int(session.played.Load()))))
		pause(ctx, retryEvery)
		return nil
	}
	farewell := report{Leaving: true}
	if cause := cmp.Or(context.Cause(ctx), err); !errors.Is(cause, context.Canceled) {
		farewell.Reason = tidy(cause.Error(), maxText)
	}
	if session.send(farewell) == nil {
		_ = s.conn.FlushTimeout(beatEvery) // failing that, our silence will tell
	}
	return cmp.Or(ctx.Err(), err)
}

func (s *workerSession) work(ctx context.Context, players tuner.Pool) error {
	if err := s.game.try(ctx, players[0]); err != nil {
		return err
	}
	group, ctx := errgroup.WithContext(ctx)
	s.current, s.abandon = context.WithCancel(ctx)
	ends, err := s.conn.Subscribe(overPrefix+s.session, func(message *nats.Msg) {
		if number, err := strconv.ParseInt(string(message.Data), 10, 64); err == nil {
			s.endBatch(ctx, number)
		}
	})
	if err != nil {
		return errCoordinatorGone
	}
	defer ends.Unsubscribe()
	consumer, err := s.findQueue(ctx)
	if err != nil {
		return errCoordinatorGone
	}
	if err := s.beat(ctx); err != nil {
		return err
	}
	s.served = true
	s.Tell(fmt.Sprintf("Joined a run of %s, playing %s at a time.", s.game.title(), phrase.Games(s.Slots)))

	for _, player := range players {
		group.Go(func() error { return (&slot{workerSession: s, player: player}).work(ctx, consumer) })
	}
	group.Go(func() error {
		for pause(ctx, beatEvery) {
			if err := s.beat(ctx); err != nil {
				return err
			}
		}
		return ctx.Err()
	})
	return group.Wait()
}

func (s *workerSession) findQueue(ctx context.Context) (jetstream.Consumer, error) {
	js, err := jetstream.New(s.conn)
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(ctx, silence)
	defer cancel()
	return js.Consumer(ctx, streamName, s.session)
}

// beat tells the coordinator that we are here. Taking it for gone by mistake costs little: we find it again.
func (s *workerSession) beat(ctx context.Context) error {
	waiting, cancel := context.WithTimeout(ctx, silence)
	defer cancel()
	var a answer
	believed := s.lastOver()
	message, err := s.conn.RequestWithContext(waiting, beatPrefix+s.session, s.heartbeat)
	switch {
	case err != nil || json.Unmarshal(message.Data, &a) != nil:
		return errCoordinatorGone
	case a.Refusal != "":
		return turnedAway(a)
	}
	if a.Over < believed { // a false chunk has made us skip batches
		s.mu.Lock()
		s.over = a.Over
		s.mu.Unlock()
	}
	s.endBatch(ctx, a.Over)
	return nil
}

func (s *workerSession) lastOver() int64 {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.over
}

// refuse tells both sides of the first few messages on the queue that are no jobs of our game.
func (s *workerSession) refuse(cause error) {
	const told = 3
	if s.refused.Add(1) <= told {
		reason := tidy(cause.Error(), maxText)
		s.Tell("Dropped a message from the queue: " + reason)
		_ = s.send(report{Reason: reason})
	}
}

// send fails only on a report that can never be sent. The coordinator asks again for one that is lost.
func (s *workerSession) send(r report) error {
	r.Worker = s.id
	message := encode(r)
	if err := s.conn.Publish(reportsPrefix+s.session, message); errors.Is(err, nats.ErrMaxPayload) {
		return tooLarge(s.conn, "a report of results", message)
	}
	return nil
}

// endBatch stops the games of a batch, and of all before it.
func (s *workerSession) endBatch(ctx context.Context, number int64) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if number > s.over {
		s.abandon()
		s.over = number
		s.current, s.abandon = context.WithCancel(ctx)
	}
}

// during returns a context that ends with a batch, unless that is over already.
func (s *workerSession) during(ctx context.Context, batch int64) (_ context.Context, wanted bool) {
	s.endBatch(ctx, batch-1)
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.current, batch > s.over
}
