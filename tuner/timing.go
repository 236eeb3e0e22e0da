package tuner

import (
	"bottune/internal/stats"
)

// A Timing says how long a match's games took. Those that were read from a log do not count.
type Timing struct {
	// Bot and Opponent are each one's own time in a game. Where the Runner cannot tell the seats
	// apart, there is only Game.
	Bot      *Seconds `json:"bot,omitempty"`
	Opponent *Seconds `json:"opponent,omitempty"`
	Game     *Seconds `json:"game,omitempty"`
	// Slower is set if the bot clearly takes over a fifth more time than its opponent, unless all
	// its games are known to have taken under half of the contest's limit.
	Slower bool `json:"slower,omitempty"`
}

// Seconds sums up some games' times.
type Seconds struct {
	Mean    float64 `json:"mean"`
	Slowest float64 `json:"slowest"`
}

type stopwatch struct {
	bot, opponent, game times
	excess              stats.Sample // of the bot's time over what would be tolerated, round by round
	nearLimit           bool         // or the limit is not known
}

type times struct {
	stats.Sample
	slowest float64
}

func (t *times) add(seconds float64) float64 {
	if seconds > 0 {
		t.Add(seconds)
		t.slowest = max(t.slowest, seconds)
	}
	return seconds
}

func (t times) seconds() *Seconds {
	if t.Count() == 0 {
		return nil
	}
	return &Seconds{t.Mean(), t.slowest}
}

func (w *stopwatch) add(round []Record) {
	const tolerated = 1.2
	var ours, theirs float64
	for i, r := range round {
		own := 0.0
		switch bySeat := r.Details.SeatSeconds; {
		case len(r.Bots) == 1 && i == 0:
			own = w.bot.add(r.Details.Alone())
		case len(r.Bots) == 1:
			theirs = w.opponent.add(r.Details.Alone())
		case len(bySeat) == len(r.Bots):
			own = w.bot.add(bySeat[r.Seat])
			theirs += w.opponent.add(bySeat[(r.Seat+1)%len(bySeat)])
		default:
			w.game.add(r.Details.Seconds)
		}
		ours += own
		w.nearLimit = w.nearLimit || 2*own > r.Details.Limit
	}
	if ours > 0 && theirs > 0 {
		w.excess.Add(ours - tolerated*theirs)
	}
}

func (w *stopwatch) timing() Timing {
	slower := w.nearLimit && w.excess.Interval().Low > 0
	return Timing{w.bot.seconds(), w.opponent.seconds(), w.game.seconds(), slower}
}
