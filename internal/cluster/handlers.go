package cluster

import (
	"encoding/json"
	"strings"
	"time"

	"github.com/nats-io/nats.go"
)

// maxStrikes is how many malformed reports get a worker turned away.
const maxStrikes = 3

// onHello answers a worker that looks for a run, and takes on one that has chosen this run.
func (c *Coordinator) onHello(message *nats.Msg) {
	var h hello
	unreadable := json.Unmarshal(message.Data, &h) != nil && h.Protocol == protocol
	// Answering on any other subject would let a worker publish with our rights.
	if unreadable || !strings.HasPrefix(message.Reply, inboxPrefix+".") {
		return
	}
	var refusal error
	if message.Subject == helloSubject {
		refusal = c.options.Game.checkHello(h)
	}
	reply := answer{Session: c.queue.session, Game: c.options.Game.title(), TimeScale: c.options.TimeScale}
	c.update(func() {
		m := c.member(h)
		switch {
		case m.refusal != "":
		case h.Leaving != "":
			c.farewell(m, tidy(h.Leaving, maxText))
		case refusal != nil:
			c.turnAway(m, refusal.Error())
		case message.Subject == helloSubject:
			m.offered = h.Slots
		case m.offered == 0:
			c.turnAway(m, "it has not asked to join")
		default:
			c.admit(m, m.offered, time.Now())
		}
		reply.Refusal, reply.Slots, reply.Over = m.refusal, c.slots(), c.over
	})
	_ = message.Respond(encode(reply)) // it will ask again
}

func (c *Coordinator) onReport(message *nats.Msg) {
	var r report
	err := json.Unmarshal(message.Data, &r)
	c.update(func() {
		switch m := c.members[r.Worker]; {
		case err != nil || m == nil:
			c.warnOnce("refused a result that is unreadable or from no known worker; its games are played again")
		case m.refusal != "":
			if c.batch != nil {
				c.batch.recall(r.Chunk)
			}
		case r.Leaving:
			c.farewell(m, tidy(r.Reason, maxText))
		case r.Reason != "":
			c.warnOnce("worker " + m.name + " dropped a message from the queue: " + tidy(r.Reason, maxText))
		case c.batch != nil:
			c.takeResults(m, r)
		}
	})
}

func (c *Coordinator) takeResults(m *member, r report) {
	b := c.batch
	shipped, wanted := b.sent[r.Chunk]
	if !wanted { // it is of an earlier batch, or has been answered
		return
	}
	results, err := c.options.Game.readResults(r.Results, shipped.Jobs)
	if err != nil {
		b.recall(r.Chunk)
		c.note(true, "refused a malformed result from worker %s (%s); its games are played again", m.name,
			tidy(err.Error(), maxText))
		m.strikes++
		if m.strikes == maxStrikes {
			c.turnAway(m, "it keeps sending malformed results")
		}
		return
	}
	delete(b.sent, r.Chunk)
	counted := 0
	for i, game := range shipped.games {
		if b.finish(game, results[i]) {
			counted++
		}
	}
	m.games += counted
	if counted > 0 { // a slot that was overtaken would only teach us to wait longer for it
		away := time.Since(shipped.at)
		took := min(max(0, r.Took), away)
		c.pace.addGames(len(results), took)
		if !shipped.spare {
			c.pace.addLag(away - took)
		}
	}
}
