package cluster

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"bottune/internal/phrase"
)

// A roster is who plays, and what the user has yet to be told of them. The Coordinator's lock guards it.
type roster struct {
	here     member
	members  map[string]*member // by the worker's random name
	reviewed time.Time

	notes   []note
	warned  map[string]bool
	waiting bool
}

type member struct {
	name    string
	slots   int // 0 while it is away
	offered int // the slots in its hello, once that has been checked
	heard   time.Time
	left    bool
	refusal string
	strikes int

	games, gamesReviewed int     // those that counted
	rate                 float64 // of late, in games a second
}

type note struct {
	message string
	warning bool
}

func newRoster() roster {
	return roster{
		here: member{name: "this machine"}, members: map[string]*member{}, reviewed: time.Now(),
		warned: map[string]bool{},
	}
}

func (r *roster) member(h hello) *member {
	const maxName = 40
	if r.members[h.Worker] == nil {
		r.members[h.Worker] = &member{name: strings.Join(strings.Fields(tidy(h.Name, maxName)), " ")}
	}
	return r.members[h.Worker]
}

func (r *roster) slots() (total int) {
	for _, m := range r.members {
		total += m.slots
	}
	return total
}

func (r *roster) connected() (workers int) {
	for _, m := range r.members {
		workers += min(1, m.slots)
	}
	return workers
}

func (r *roster) admit(m *member, slots int, now time.Time) {
	if m.left { // a heartbeat can arrive after the farewell
		return
	}
	if m.slots == 0 {
		r.note(false, "Worker %s joined, playing %s at a time.", m.name, phrase.Games(slots))
	}
	m.slots, m.heard = slots, now
}

func (r *roster) turnAway(m *member, reason string) {
	m.slots, m.refusal = 0, reason
	r.note(true, "turned away worker %s: %s", m.name, reason)
}

func (r *roster) farewell(m *member, reason string) {
	if m.left {
		return
	}
	m.slots, m.left = 0, true
	if reason == "" {
		r.note(false, "Worker %s left.", m.name)
	} else {
		r.note(true, "worker %s left, as %s", m.name, reason)
	}
}

// review updates the rates, and drops the workers that have gone silent.
func (r *roster) review(now time.Time) {
	elapsed := now.Sub(r.reviewed).Seconds()
	r.reviewed = now
	r.here.measure(elapsed)
	for _, m := range r.members {
		m.measure(elapsed)
		if m.slots > 0 && now.Sub(m.heard) > silence {
			m.slots = 0
			r.note(true, "worker %s has been silent for %v; others play its games", m.name, silence)
		}
	}
}

func (m *member) measure(seconds float64) {
	const memory = 4 // reviews
	latest := float64(m.games-m.gamesReviewed) / seconds
	if m.gamesReviewed == 0 {
		m.rate = latest
	}
	m.rate += (latest - m.rate) / memory
	m.gamesReviewed = m.games
}

func (r *roster) note(warning bool, format string, args ...any) {
	r.notes = append(r.notes, note{fmt.Sprintf(format, args...), warning})
}

func (r *roster) warnOnce(message string) {
	const most = 100 // anybody who can reach the port can cause one
	if !r.warned[message] && len(r.warned) < most {
		r.warned[message] = true
		r.note(true, "%s", message)
	}
}

func (r *roster) noteWaiting(nobody bool) {
	if nobody && !r.waiting {
		r.note(false, "Waiting for a worker to join.")
	}
	r.waiting = nobody
}

// Warn has a warning shown once, in turn with the Coordinator's own. Any goroutine may call it.
func (c *Coordinator) Warn(message string) { c.update(func() { c.warnOnce(message) }) }

func (c *Coordinator) speak() {
	c.mu.Lock()
	notes := c.notes
	c.notes = nil
	c.mu.Unlock()
	for _, n := range notes {
		if n.warning {
			c.options.Warn(n.message)
		} else {
			c.options.Tell(n.message)
		}
	}
}

// Rates says who is connected, and how many games a second each plays.
func (c *Coordinator) Rates() string {
	const named = 4
	connected := c.listed(func(m *member) bool { return m.slots > 0 })
	if len(connected) == 0 {
		return "no workers"
	}
	var parts []string
	for _, m := range connected[:min(named, len(connected))] {
		parts = append(parts, fmt.Sprintf("%s %v/s", m.name, math.Round(10*m.rate)/10))
	}
	if len(connected) > named {
		parts = append(parts, fmt.Sprintf("%d more", len(connected)-named))
	}
	return strings.Join(parts, ", ")
}

// Shares says how many of the games that counted each has played. It is empty if no worker played any.
func (c *Coordinator) Shares() string {
	var parts []string
	for _, m := range c.listed(func(m *member) bool { return m.games > 0 }) {
		parts = append(parts, m.name+" "+phrase.Games(m.games))
	}
	return strings.Join(parts, ", ")
}

// listed returns copies of some workers, busiest first, after this machine if it plays. Without workers it is empty.
func (c *Coordinator) listed(wanted func(*member) bool) (list []member) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, m := range c.members {
		if wanted(m) {
			list = append(list, *m)
		}
	}
	slices.SortFunc(list, func(a, b member) int {
		return cmp.Or(cmp.Compare(b.games, a.games), cmp.Compare(a.name, b.name))
	})
	if len(list) > 0 && len(c.options.Local) > 0 {
		list = slices.Insert(list, 0, c.here)
	}
	return list
}
