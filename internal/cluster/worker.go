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
	conn, err := w.reach(ctx)
	if err != nil {
		return err
	}
	defer conn.Close()
	s := &workerConn{Worker: w, conn: conn, id: rand.Text(), refusedBy: map[string]bool{}}
	s.hello = s.introduce()
	for {
		offer, err := s.findRun(ctx)
		if err != nil {
			return err
		}
		if err := s.serve(ctx, offer); err != nil {
			return err
		}
	}
}

func (w Worker) reach(ctx context.Context) (*nats.Conn, error) {
	for told := false; ; told = true {
		conn, err := connectUnlessDone(ctx, w.Link, workerUser, nats.CustomInboxPrefix(inboxPrefix))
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
	served    bool            // it has been let into a run
	refusedBy map[string]bool // sessions
}

func (s *workerConn) introduce() []byte {
	h := hello{Protocol: protocol, Worker: s.id, Name: s.Name, Slots: s.Slots, Games: map[string]played.Record{}}
	for _, game := range s.Games {
		h.Games[game.title()] = game.played
	}
	return encode(h)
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
		case errors.Is(s.conn.LastError(), nats.ErrPermissionViolation):
			return answer{}, fmt.Errorf("%s lacks a right on this server (see docs/cluster.md): %w", workerUser, s.conn.LastError())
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
