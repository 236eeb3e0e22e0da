package cluster

import "time"

// A pace is what the coordinator has learnt of how long things take.
type pace struct {
	game time.Duration // a running mean; 0 until a game has ended
	lag  time.Duration // about the least that the way to a worker and back takes
}

const (
	// chunkTime is long enough for a chunk's messages to cost under 1%, and short enough to play again.
	chunkTime = 50 * time.Millisecond
	// firstPatience stands in for a game's length until one is known.
	firstPatience = time.Second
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

// addLag follows a lower sample at once and a higher one slowly, as those include time on the queue.
func (p *pace) addLag(sample time.Duration) {
	const memory = 64 // chunks
	p.lag = min(sample, p.lag+(sample-p.lag)/memory)
}

// chunkSize gives a slot half of its share of what is left. Chunks so shrink as a batch ends, and
// all slots finish together (guided self-scheduling).
func (p pace) chunkSize(left, slots int) int {
	if p.game == 0 {
		return 1
	}
	return max(1, min(left/(2*slots), int(chunkTime/p.game), maxChunk))
}

// patience is how long some games may take before they are worth playing elsewhere too.
func (p pace) patience(games int) time.Duration {
	if p.game == 0 {
		return firstPatience
	}
	return 2*time.Duration(games)*p.game + p.lag + jitter
}
