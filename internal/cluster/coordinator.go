package cluster

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"sync"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"bottune/tuner"
)

// ErrNeedsLocal is in the error for a job with a command, when this machine has no players.
var ErrNeedsLocal = errors.New("a command is never sent to workers")

// Options say what a Coordinator plays, and with whom.
type Options struct {
	Link      Link
	Server    *Server // replaces the Link, if set, and is closed with the Coordinator
	Game      Game
	Local     tuner.Pool // this machine's players; may be empty
	TimeScale float64    // for workers that set none
	// Tell and Warn are called only within Run and Close, from their goroutine.
	Tell, Warn func(message string)
}

// A Coordinator is the tuner.Runner for this machine and its workers. It runs one batch at a time.
type Coordinator struct {
	options Options
	conn    *nats.Conn
	queue   queue
	stop    context.CancelFunc
	helpers sync.WaitGroup
	news    chan struct{} // wakes Run
	alarm   *time.Timer   // does so when a game becomes overdue

	mu        sync.Mutex
	work      *sync.Cond // wakes this machine's players
	idle      int        // how many of them wait
	batch     *batch     // nil between batches
	over      int64      // the number of the last batch that has ended
	lastChunk int64
	denied    error // a right that the server has refused
	pace      pace
	roster
}

// Coordinate opens a queue for workers to join.
func Coordinate(ctx context.Context, options Options) (*Coordinator, error) {
	c := &Coordinator{
		options: options, news: make(chan struct{}, 1), alarm: time.NewTimer(beatEvery), roster: newRoster(),
	}
	c.work = sync.NewCond(&c.mu)
	if server := options.Server; server != nil {
		options.Link = server.Link()
		server.OnWrongToken(func(host string) { c.Warn("refused a connection from " + host + ": wrong token") })
	}
	var err error
	c.conn, err = connectUnlessDone(ctx, options.Link, coordinatorUser,
		nats.IgnoreAuthErrorAbort(), nats.NoCallbacksAfterClientClose(),
		onDenial(coordinatorUser, func(err error) { c.update(func() { c.denied = err }) }),
		nats.DisconnectErrHandler(func(*nats.Conn, error) { c.Warn("lost the NATS server; trying to reach it again") }))
	if err != nil {
		options.Server.Close()
		return nil, options.Link.explain(err)
	}
	if err := c.openQueue(ctx); err != nil {
		c.conn.Close()
		options.Server.Close()
		c.update(func() { err = cmp.Or(c.denied, fmt.Errorf("the server needs JetStream: %w", err)) })
		return nil, fmt.Errorf("cannot open a work queue: %w", err)
	}
	ctx, c.stop = context.WithCancel(ctx)
	c.helpers.Go(func() { c.keepHouse(ctx) })
	for _, player := range options.Local {
		c.helpers.Go(func() { c.playHere(ctx, player) })
	}
	return c, nil
}

func (c *Coordinator) openQueue(ctx context.Context) error {
	js, err := jetstream.New(c.conn)
	if err != nil {
		return err
	}
	c.queue = queue{js, rand.Text()}
	if _, err := c.queue.ensure(ctx); err != nil {
		return err
	}
	_, errReports := c.conn.Subscribe(reportsPrefix+c.queue.session, c.onReport)
	_, errBeats := c.conn.Subscribe(beatPrefix+c.queue.session, c.onHello)
	_, errHellos := c.conn.Subscribe(helloSubject, c.onHello)
	// Until the server has the subscriptions, it drops what others send to them.
	return errors.Join(errReports, errBeats, errHellos, c.conn.Flush())
}

// Close ends the session. Its workers wait for the next.
func (c *Coordinator) Close() {
	c.stop()
	c.update(c.work.Broadcast)
	c.helpers.Wait()
	c.queue.remove()
	c.conn.Close()
	c.options.Server.Close()
	c.speak()
}

// update changes the state, and has Run look at it.
func (c *Coordinator) update(change func()) {
	c.mu.Lock()
	defer c.mu.Unlock()
	change()
	c.wake()
}

func (c *Coordinator) wake() {
	select {
	case c.news <- struct{}{}:
	default:
	}
}

// Run implements tuner.Runner.
func (c *Coordinator) Run(ctx context.Context, jobs []tuner.Job, deliver func(int, tuner.Result) error) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	b := newBatch(ctx, c.over+1, jobs)
	if len(b.homebound) > 0 && len(c.options.Local) == 0 {
		seats := jobs[b.homebound[0]].Seats
		return fmt.Errorf("%s can play only on this machine: %w",
			seats[slices.IndexFunc(seats, isProgram)].Name, ErrNeedsLocal)
	}
	c.update(func() { c.batch = b })
	defer c.end(b)

	for delivered := 0; delivered < len(jobs); {
		select {
		case <-c.news:
		case <-c.alarm.C:
		case <-ctx.Done():
			return ctx.Err()
		}
		ready, err := c.advance(b, delivered)
		c.speak()
		if err != nil {
			return err
		}
		for _, result := range ready {
			if err := deliver(delivered, *result); err != nil {
				return err
			}
			delivered++
		}
	}
	return nil
}

// advance gives everybody something to play, and returns the results that are next in order.
func (c *Coordinator) advance(b *batch, delivered int) ([]*tuner.Result, error) {
	c.mu.Lock()
	players := crew{local: len(c.options.Local), idle: c.idle, remote: c.slots(), room: int(c.conn.MaxPayload())}
	if players.remote == 0 {
		c.recallAll()
	}
	c.noteWaiting(players.local+players.remote == 0)
	c.pace.alone = min(1, players.local)+c.connected() <= 1
	now := time.Now()
	chunks := b.ship(now, c.pace, players, c.lastChunk)
	// The limit is for games that this machine's players are about to take.
	c.alarm.Reset(b.nextDue(now, now.Add(c.pace.patience(1))).Sub(now))
	c.lastChunk += int64(len(chunks))
	ready, err := b.ready(delivered), cmp.Or(b.err, c.denied)
	c.work.Broadcast()
	c.mu.Unlock()

	for _, chunk := range chunks {
		// A chunk that is lost with the connection becomes overdue. One that is too large would stay so.
		message := encode(chunk)
		if err := c.conn.Publish(jobsPrefix+c.queue.session, message); errors.Is(err, nats.ErrMaxPayload) {
			return nil, tooLarge(c.conn, "one game", message)
		}
	}
	return ready, err
}

func (c *Coordinator) recallAll() {
	if c.batch != nil {
		for id := range c.batch.sent {
			c.batch.recall(id)
		}
	}
}

// end frees the slots that still play games of a batch, or would take them from the queue.
func (c *Coordinator) end(b *batch) {
	c.update(func() { c.batch, c.over = nil, b.number })
	if len(b.sent) > 0 {
		_ = c.conn.Publish(overPrefix+c.queue.session, strconv.AppendInt(nil, b.number, 10)) // heartbeats tell it too
	}
}

// playHere is one of this machine's players. Its games never touch the network.
func (c *Coordinator) playHere(ctx context.Context, player tuner.Player) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for ctx.Err() == nil {
		b, began := c.batch, time.Now()
		game, found := 0, false
		if b != nil && b.err == nil {
			game, found = b.takeLocal(began, c.pace)
		}
		if !found {
			c.idle++
			c.work.Wait()
			c.idle--
			continue
		}
		c.mu.Unlock()
		result, err := player.Play(b.ctx, b.jobs[game])
		c.mu.Lock()
		if err != nil && b.err == nil {
			b.err = err
		} else if err == nil && b.finish(game, result) {
			c.here.games++
			if !slices.ContainsFunc(b.jobs[game].Seats, isProgram) { // a program's pace is not that of workers' games
				c.pace.addGames(1, time.Since(began))
			}
		}
		c.wake()
	}
}

// keepHouse notices workers that have gone, and a queue that has, as after a restart of the server.
func (c *Coordinator) keepHouse(ctx context.Context) {
	for pause(ctx, beatEvery) {
		c.update(func() { c.review(time.Now()) })
		if made, _ := c.queue.ensure(ctx); made { // after an error, the next round tries again
			c.update(c.recallAll)
		}
	}
}

// pause waits, and reports whether the context has lasted.
func pause(ctx context.Context, duration time.Duration) bool {
	select {
	case <-time.After(duration):
		return true
	case <-ctx.Done():
		return false
	}
}
