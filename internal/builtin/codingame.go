package builtin

import (
	"bytes"
	"strconv"
	"sync"
)

// A CodinGameLog holds what cgarena's and psyleague's scripts read of a CodinGame referee's log.
// The keys of its maps are the seats, from "0".
type CodinGameLog struct {
	Scores    map[string]float64   `json:"scores,omitempty"`
	Errors    map[string][]*string `json:"errors,omitempty"`    // each turn's stderr, or null
	FailCause string               `json:"failCause,omitempty"` // why there are no scores
}

// CodinGameLog returns the log of a game that has just been recorded.
func (t *Transcript) CodinGameLog() CodinGameLog {
	log := CodinGameLog{Scores: map[string]float64{}, Errors: map[string][]*string{}}
	for seat, score := range t.Scores {
		log.Scores[strconv.Itoa(seat)], log.Errors[strconv.Itoa(seat)] = score, t.stderr[seat].byTurn()
	}
	for _, fault := range t.Faults {
		log.Scores[strconv.Itoa(fault.Seat)] = -1 // the scripts know a fault by its sign, which the snake's 0 lacks
	}
	return log
}

// A stderrLog keeps what a bot prints on stderr, and where each turn ends in it. As that is another
// pipe than the bot's answers, a line may be put down to the next turn.
type stderrLog struct {
	mu   sync.Mutex
	text []byte
	ends []int
	torn int // the length of an unfinished last line, which no turn's end may cut
}

const maxStderrBytes = 16 << 20

func (l *stderrLog) Write(text []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if len(l.text) < maxStderrBytes {
		l.text, l.torn = append(l.text, text...), l.torn+len(text)
		if last := bytes.LastIndexByte(text, '\n'); last >= 0 {
			l.torn = len(text) - last - 1
		}
	}
	return len(text), nil
}

func (l *stderrLog) endTurn() {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.ends = append(l.ends, len(l.text)-l.torn)
}

// byTurn gives the last turn all that came after it. The bot must have ended.
func (l *stderrLog) byTurn() []*string {
	turns, from := make([]*string, len(l.ends)), 0
	for turn, to := range l.ends {
		if turn == len(l.ends)-1 {
			to = len(l.text)
		}
		if to > from {
			turns[turn] = new(string(l.text[from:to]))
		}
		from = to
	}
	return turns
}
