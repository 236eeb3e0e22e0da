package cellbot

import "time"

// The contest allows 1,000 ms and 50 ms. The rest is a margin for its stalls.
const (
	firstTurnTime = 900 * time.Millisecond
	laterTurnTime = 35 * time.Millisecond
)

type wallClock struct {
	deadline time.Time
}

// NewWallClock returns a Clock that keeps to the contest's time limits.
func NewWallClock() Clock {
	return new(wallClock)
}

func (c *wallClock) Start(firstTurn bool) {
	allowed := laterTurnTime
	if firstTurn {
		allowed = firstTurnTime
	}
	c.deadline = time.Now().Add(allowed)
}

func (c *wallClock) Expired() bool {
	return time.Now().After(c.deadline)
}
