package cluster

import "time"

// A pace is what the coordinator has learnt of how long things take.
type pace struct {
	game time.Duration // a running mean; 0 until a game has ended
	// The way to a worker and back: its running mean, and mean deviation.
	lag, lagSpread time.Duration
	// alone is set while one machine plays everything. It gains nothing from racing itself.
	alone bool
}

const (
	// chunkTime is long enough for a chunk's messages, about a millisecond of CPU, to matter little, and short
	// enough to play again.
	chunkTime = 100 * time.Millisecond
	// longPatience is for when a game can only be late by being lost, or no game's length is known yet.
	longPatience = time.Second
	// jitter allows for timers and the scheduler.
	jitter = 2 * time.Millisecond
)

func (p *pace) addGames(count int, took time.Duration) {
	const memory = 32 // games
	if p.game == 0 {
		p.game = max(1, took/time.Duration(count))
		return
	}
	p.game += (took - p.game*time.Duration(count)) / memory
}

func (p *pace) addLag(sample time.Duration) {
	const memory = 16 // chunks
	miss := min(sample, longPatience) - p.lag
	p.lag += miss / memory
	p.lagSpread += (miss.Abs() - p.lagSpread) / memory
}

// chunkSize gives a slot half of its share of what is left. Chunks so shrink as a batch ends, and
// all slots finish together (guided self-scheduling).
func (p pace) chunkSize(left, slots int) int {
	if p.game == 0 {
		return 1
	}
	half := (left + slots) / (2 * slots) // rounded
	return max(1, min(half, int(chunkTime/p.game), maxChunk))
}

// patience is how long some games may take before they are worth playing elsewhere too.
// It allows for the network as TCP does before it sends again.
func (p pace) patience(games int) time.Duration {
	const spreads = 4
	patience := 2*time.Duration(games)*p.game + p.lag + spreads*p.lagSpread + jitter
	if p.game == 0 || p.alone {
		return max(patience, longPatience)
	}
	return patience
}
