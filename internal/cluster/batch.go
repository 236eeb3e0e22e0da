package cluster

import (
	"context"
	"slices"
	"time"

	"bottune/tuner"
)

// A batch keeps track of who was given which of its games. It knows nothing of NATS, locks or the clock.
type batch struct {
	ctx     context.Context // ends with the batch
	number  int64
	jobs    []tuner.Job
	results []*tuner.Result
	err     error // from this machine's players

	// Each game without a result is in one of these three, by its index.
	fresh     []int           // not handed out, in order
	homebound []int           // has a command, so only this machine may play it
	out       map[int]attempt // handed out; homebound games are not followed

	sent map[int64]shipment // chunks that no report has answered, by their ID
}

// An attempt is the latest handing out of a game.
type attempt struct {
	due     time.Time
	replays int
	local   bool
}

// A shipment is the coordinator's record of a chunk.
type shipment struct {
	chunk
	games   []int
	at, due time.Time
	spare   bool // no slot was free for it
}

func newBatch(ctx context.Context, number int64, jobs []tuner.Job) *batch {
	b := &batch{ctx: ctx, number: number, jobs: jobs, results: make([]*tuner.Result, len(jobs)),
		out: map[int]attempt{}, sent: map[int64]shipment{}}
	for i, j := range jobs {
		if slices.ContainsFunc(j.Seats, isProgram) {
			b.homebound = append(b.homebound, i)
		} else {
			b.fresh = append(b.fresh, i)
		}
	}
	return b
}

func isProgram(bot tuner.Bot) bool { return len(bot.Command) > 0 }

// takeLocal picks a game for one of this machine's players: first those that nobody else can play.
func (b *batch) takeLocal(now time.Time, p pace) (game int, found bool) {
	switch {
	case len(b.homebound) > 0:
		game, b.homebound = b.homebound[0], b.homebound[1:]
		return game, true
	case len(b.fresh) > 0:
		game, b.fresh = b.fresh[0], b.fresh[1:]
	default:
		late := slices.DeleteFunc(b.overdue(now), func(game int) bool { return b.out[game].local })
		if len(late) == 0 {
			return 0, false
		}
		game = late[0]
	}
	b.handOut(game, now, p.patience(1), true)
	return game, true
}

// A crew is who there is to play.
type crew struct {
	local, idle int // this machine's players, and those of them that wait for a game
	remote      int // the workers' slots
	room        int // the bytes that a message to them may take
}

// ship returns the chunks to put on the queue now, numbered from lastID+1.
//
// Only a few are out at a time, so that the rest can still go to whoever turns out to be free:
// one for each slot, and a second that waits for it unless this machine would get there first.
func (b *batch) ship(now time.Time, p pace, c crew, lastID int64) (chunks []chunk) {
	busy := 0
	for _, s := range b.sent {
		if s.due.After(now) { // a late one may be lost, and must not block the queue
			busy++
		}
	}
	send := func(games []int, replay bool) {
		lastID++
		busy++
		patience, spare := p.patience(len(games)), busy > c.remote
		if spare {
			patience *= 2 // it waits for its turn
		}
		s := shipment{chunk{ID: lastID, Batch: b.number, Replay: replay}, games, now, now.Add(patience), spare}
		for _, game := range games {
			s.Jobs = append(s.Jobs, pack(b.jobs[game]))
			b.handOut(game, now, patience, false)
		}
		b.sent[s.ID], chunks = s, append(chunks, s.chunk)
	}

	for busy < c.remote && len(b.fresh) > c.idle || busy < 2*c.remote && len(b.fresh) > 2*c.local {
		size := min(p.chunkSize(len(b.fresh), c.local+c.remote), jobsThatFit(b.jobs[b.fresh[0]], c.room))
		send(b.fresh[:size], false)
		b.fresh = b.fresh[size:]
	}
	if len(b.fresh) > 0 || busy >= c.remote {
		return chunks
	}
	for _, game := range b.overdue(now) {
		if c.idle > 0 && !b.out[game].local {
			c.idle-- // this machine will take it
		} else if busy < c.remote {
			send([]int{game}, true)
		}
	}
	return chunks
}

// handOut waits twice as long after each replay, as a game may simply be a long one.
func (b *batch) handOut(game int, now time.Time, patience time.Duration, local bool) {
	const maxDoublings = 10
	a, again := b.out[game]
	if again {
		a.replays++
	}
	b.out[game] = attempt{now.Add(patience << min(a.replays, maxDoublings)), a.replays, local}
}

func (b *batch) overdue(now time.Time) (games []int) {
	for game, a := range b.out {
		if !a.due.After(now) {
			games = append(games, game)
		}
	}
	slices.Sort(games)
	return games
}

// nextDue returns when the next game or chunk will become overdue, or the limit if that is sooner.
func (b *batch) nextDue(now, limit time.Time) time.Time {
	consider := func(due time.Time) {
		if due.After(now) && due.Before(limit) {
			limit = due
		}
	}
	for _, s := range b.sent {
		consider(s.due)
	}
	if len(b.fresh) == 0 { // until then, nothing is replayed
		for _, a := range b.out {
			consider(a.due)
		}
	}
	return limit
}

// recall gives up on a chunk, and puts its games first in line.
func (b *batch) recall(id int64) {
	games := slices.Clone(b.fresh) // shipments share its array
	for _, game := range b.sent[id].games {
		if _, open := b.out[game]; open {
			games = append(games, game)
			delete(b.out, game)
		}
	}
	slices.Sort(games)
	b.fresh = games
	delete(b.sent, id)
}

// finish takes a game's result, and reports whether it is the first and so counts.
func (b *batch) finish(game int, result tuner.Result) bool {
	if b.results[game] != nil {
		return false
	}
	b.results[game] = &result
	delete(b.out, game)
	if i, recalled := slices.BinarySearch(b.fresh, game); recalled {
		b.fresh = slices.Concat(b.fresh[:i], b.fresh[i+1:])
	}
	return true
}

// ready returns the unbroken stretch of results that starts at a game.
func (b *batch) ready(from int) []*tuner.Result {
	end := from
	for end < len(b.results) && b.results[end] != nil {
		end++
	}
	return b.results[from:end]
}
