package tuner

import (
	"slices"

	"bottune/engine"
	"bottune/internal/arena"
	"bottune/internal/store"
)

// An Observer is told how things go, from one goroutine.
type Observer interface {
	// Begin starts a stretch of work. It has so many games, or lasts so many seconds, to go.
	Begin(title string, games int, seconds float64)
	// Played counts one game; strength is the running figure, in the game's measure.
	Played(strength float64)
	// Mishap reports a fault or a failure in a job.
	Mishap(job arena.Job, result arena.Result)
	Warn(message string)
}

// A bout is a job with a question: how does the bot in this seat do?
type bout struct {
	arena.Job
	seat     int
	rival    int    // the seat that it is measured against, or everybody
	opponent string // under which name the result is totalled
}

const everybody = -1

// newBout seats a bot among copies of an opponent.
func newBout(venue store.Venue, seed int64, bot arena.Bot, seat int, opponent arena.Bot) bout {
	job := arena.Job{Game: venue.Game.Name, Board: venue.Board, Objective: venue.Objective, Seed: seed}
	job.Seats = slices.Repeat([]arena.Bot{opponent}, venue.Game.Seats)
	job.Seats[seat] = bot
	b := bout{Job: job, seat: seat, rival: everybody}
	if venue.Game.Seats > 1 {
		b.opponent = opponent.Name
	}
	return b
}

func (b bout) names() []string {
	names := make([]string, len(b.Seats))
	for i, bot := range b.Seats {
		names[i] = bot.Name
	}
	return names
}

// value is a lone bot's score, or else its points: the share of rivals that it beat, a draw being half.
func (b bout) value(game engine.Game, scores []float64) float64 {
	if len(scores) == 1 {
		return scores[0]
	}
	points, rivals := 0.0, 0.0
	for seat, score := range scores {
		if seat == b.seat || b.rival != everybody && seat != b.rival {
			continue
		}
		rivals++
		if score == scores[b.seat] {
			points += 0.5
		} else if scores[b.seat] > score != game.Minimize {
			points++
		}
	}
	return points / rivals
}

// is reports whether a logged record is this very game.
func (b bout) is(r store.Record) bool {
	return r.Seed == b.Seed && r.Seat == b.seat && slices.Equal(r.Bots, b.names()) &&
		slices.Equal(r.Weights, b.Seats[b.seat].Weights)
}
