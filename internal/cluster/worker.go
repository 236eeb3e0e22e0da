package cluster

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"

	"bottune/internal/played"

	"github.com/nats-io/nats.go"
)

// A Worker plays games for one run after another.
type Worker struct {
	Link      Link
	Name      string
	Slots     int
	Games     []Game  // those that it offers to play
	TimeScale float64 // 0 for the coordinator's
	Tell      func(message string)
}

// Work goes on until the context ends, or the worker is turned away or cannot play.
// It waits for a server or a coordinator that is not there, however long.
func (w Worker) Work(ctx context.Context) error {
	allowed, deny := context.WithCancelCause(ctx)
	defer deny(nil)
	conn, err := w.reach(ctx, onDenial(workerUser, deny))
	if err != nil {
		return err
	}
	defer conn.Close()
	s := &workerConn{Worker: w, conn: conn, id: rand.Text(), refusedBy: map[string]bool{}}
	s.introduce()
	for err == nil {
		var offer answer
		if offer, err = s.findRun(allowed); err == nil {
			err = s.serve(allowed, offer)
		}
	}
	if ctx.Err() == nil && allowed.Err() != nil {
		err = context.Cause(allowed)
		// The right that it lacks may be the one to report, so it says farewell here too.
		farewell := hello{Worker: s.id, Name: s.Name, Leaving: err.Error()}
		_ = conn.PublishRequest(helloSubject, conn.NewInbox(), encode(farewell))
		_ = conn.FlushTimeout(beatEvery)
	}
	return err
}

func (w Worker) reach(ctx context.Context, denial nats.Option) (*nats.Conn, error) {
	for told := false; ; told = true {
		conn, err := connectUnlessDone(ctx, w.Link, workerUser, nats.CustomInboxPrefix(inboxPrefix), denial)
		switch {
		case err == nil:
			return conn, nil
		case hopeless(err) || ctx.Err() != nil:
			return nil, w.Link.explain(err)
		case !told:
			w.Tell(fmt.Sprintf("Waiting, as %v.", w.Link.explain(err)))
		}
		pause(ctx, retryEvery)
	}
}

// A workerConn is a connected Worker.
type workerConn struct {
	Worker
	conn      *nats.Conn
	id        string
	hello     []byte
	heartbeat []byte
	served    bool            // it has been let into a run
	refusedBy map[string]bool // sessions
}

func (s *workerConn) introduce() {
	h := hello{Protocol: protocol, Worker: s.id, Name: s.Name, Slots: s.Slots, Keys: map[string]string{}}
	records := map[string]played.Record{}
	for _, game := range s.Games {
		h.Keys[game.title()], records[game.title()] = game.key, game.played
		h.Outputs = append(h.Outputs, game.Outputs...)
	}
	s.heartbeat = encode(h)
	h.Games = records
	s.hello = encode(h)
	if int64(len(s.hello)) > s.conn.MaxPayload() {
		s.hello = s.heartbeat
	}
}

// findRun waits for runs that want this worker, and picks the one with the fewest slots.
func (s *workerConn) findRun(ctx context.Context) (answer, error) {
	for told := false; ; told = true {
		answers := s.ask(ctx)
		offers := slices.DeleteFunc(slices.Clone(answers), func(a answer) bool { return a.Refusal != "" })
		switch {
		case ctx.Err() != nil:
			return answer{}, ctx.Err()
		case s.conn.IsClosed(): // the server came back, and no longer knows our token
			return answer{}, s.Link.explain(cmp.Or(s.conn.LastError(), nats.ErrConnectionClosed))
		case len(offers) > 0:
			return slices.MinFunc(offers, func(a, b answer) int { return cmp.Compare(a.Slots, b.Slots) }), nil
		case len(answers) > 0 && !s.served:
			return answer{}, turnedAway(answers[0])
		case !told:
			s.Tell("Waiting for a run.")
		}
		// On a shared server, the run that we served may be restarting while others refuse us.
		for _, a := range answers {
			if !s.refusedBy[a.Session] {
				s.refusedBy[a.Session] = true
				s.Tell(fmt.Sprintf("Still waiting, as this worker was %v.", turnedAway(a)))
			}
		}
		pause(ctx, retryEvery)
	}
}

func turnedAway(a answer) error { return errors.New("turned away: " + tidy(a.Refusal, maxText)) }

// ask gathers the answers of all coordinators on the server. Without a connection there are none.
func (s *workerConn) ask(ctx context.Context) (answers []answer) {
	const stragglers = 100 * time.Millisecond // how long after one answer another may come
	inbox, err := s.conn.SubscribeSync(s.conn.NewInbox())
	if err != nil {
		return nil
	}
	defer inbox.Unsubscribe()
	if s.conn.PublishRequest(helloSubject, inbox.Subject, s.hello) != nil {
		return nil
	}
	for wait := silence; ; wait = stragglers {
		waiting, cancel := context.WithTimeout(ctx, wait)
		message, err := inbox.NextMsgWithContext(waiting)
		cancel()
		if err != nil {
			return answers
		}
		var a answer
		if json.Unmarshal(message.Data, &a) == nil && a.Session != "" {
			answers = append(answers, a)
		}
	}
}
