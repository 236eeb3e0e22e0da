package games

import (
	"context"
	"slices"

	"bottune/internal/arena"
)

const transcriptFormat = 1

// A Transcript is all that it takes to play a game again without its bots.
type Transcript struct {
	Format int      `json:"format"`
	Game   string   `json:"game"`
	Seed   int64    `json:"seed,string"`
	Board  string   `json:"board,omitempty"`
	Bots   []string `json:"bots"`
	arena.Result
	// Turns holds, for each turn and seat, the lines that the bot printed, or null if it did not answer.
	Turns [][][]string `json:"turns"`
}

// Record plays one game and returns its transcript.
func (g Game) Record(ctx context.Context, job arena.Job, timeScale float64) (*Transcript, error) {
	t := &Transcript{Format: transcriptFormat, Game: g.Name, Seed: job.Seed, Board: job.Board}
	for _, bot := range job.Seats {
		t.Bots = append(t.Bots, bot.Name)
	}
	var err error
	if t.Result, err = g.NewReferee(timeScale).Play(ctx, job, t); ctx.Err() != nil {
		return nil, ctx.Err()
	}
	return t, err
}

// add appends a turn. It copies the lines, as a bot reuses its buffer.
func (t *Transcript) add(answers ...[]string) {
	turn := make([][]string, len(answers))
	for seat, lines := range answers {
		turn[seat] = slices.Clone(lines)
	}
	t.Turns = append(t.Turns, turn)
}
