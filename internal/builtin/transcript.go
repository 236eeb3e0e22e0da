package builtin

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"

	"bottune/internal/document"
	"bottune/internal/game"
	"bottune/internal/playable"
	"bottune/internal/process"
)

const transcriptFormat = 1

// A Transcript is all that it takes to play a game again without its bots.
type Transcript struct {
	Format int      `json:"format"`
	Game   string   `json:"game"`
	Seed   int64    `json:"seed,string"`
	Board  string   `json:"board,omitempty"`
	Bots   []string `json:"bots"`
	game.Result
	// Turns holds, for each turn and seat, the lines that the bot printed, or null if it did not answer.
	Turns [][][]string `json:"turns"`
	// Ours holds the built-in bot's weights for each seat in which it played. A log does not keep them.
	Ours [][]float64 `json:"-"`

	stderr []stderrLog // by seat, while it is recorded
}

// RecordWith is Record with a program in each seat that has one.
func (h *Host) RecordWith(ctx context.Context, job game.Job, programs []*process.Command, timeScale float64) (*Transcript, error) {
	t := &Transcript{Format: transcriptFormat, Game: h.Game.Name, Seed: job.Seed, Board: job.Board, Ours: make([][]float64, len(job.Seats))}
	t.stderr = make([]stderrLog, len(job.Seats))
	for seat, bot := range job.Seats {
		if t.Bots = append(t.Bots, bot.Name); programs[seat] == nil {
			t.Ours[seat] = bot.Weights
		} else {
			programs[seat].Stderr = &t.stderr[seat]
		}
	}
	job.Objective = h.contestObjective
	var err error
	if t.Result, err = h.newEngine(timeScale).Play(ctx, job, programs, t); ctx.Err() != nil {
		return nil, ctx.Err()
	}
	t.Details = game.Details{} // so that a game always has the same log
	return t, err
}

// add appends a turn. It copies the lines, as a bot reuses its buffer.
func (t *Transcript) add(answers ...[]string) {
	turn := make([][]string, len(answers))
	for seat, lines := range answers {
		turn[seat] = slices.Clone(lines)
		t.stderr[seat].endTurn()
	}
	t.Turns = append(t.Turns, turn)
}

// MaxTranscriptBytes is several times the log of the longest game.
const MaxTranscriptBytes = 64 << 20

// ParseTranscript reads a log, and checks all but its moves, which only the game's rules can judge.
func ParseTranscript(data []byte) (*Transcript, error) {
	text, err := document.Decode(data)
	if err != nil {
		return nil, err
	}
	t := new(Transcript)
	err = json.Unmarshal([]byte(text), t)
	switch {
	case t.Format > transcriptFormat:
		return nil, fmt.Errorf("format %d is newer than this tune reads (%d); upgrade tune", t.Format, transcriptFormat)
	case err != nil:
		return nil, fmt.Errorf("not a log of tune referee -l, or a damaged one: %w", err)
	case t.Format < 1 || t.Turns == nil:
		return nil, errors.New("not a log of tune referee -l: it lacks a format number or turns")
	}
	game, err := Find(t.Game)
	if err != nil {
		return nil, err
	}
	t.Game = game.Game.Name
	return t, t.check(game.Game)
}

func (t *Transcript) check(game playable.Game) error {
	seats := game.Seats
	if len(t.Bots) != seats || len(t.Scores) != seats {
		return fmt.Errorf("the log has %d bots and %d scores, but %s takes %d", len(t.Bots), len(t.Scores), game.Name, seats)
	}
	if t.Board != "" && !slices.Contains(game.Boards, t.Board) {
		return fmt.Errorf("%s has no board %q", game.Name, document.Clip(t.Board))
	}
	for _, fault := range t.Faults {
		if fault.Seat < 0 || fault.Seat >= seats {
			return fmt.Errorf("the log has a fault in seat %d, which %s lacks", fault.Seat, game.Name)
		}
	}
	for i, turn := range t.Turns {
		if len(turn) != seats {
			return fmt.Errorf("turn %d has the answers of %d bots, not %d", i+1, len(turn), seats)
		}
	}
	return nil
}

// LooksLikeTranscript tells a log, even a damaged one, from a weights file, where "turns" would be a number.
func LooksLikeTranscript(data []byte) bool { return turnsKey.Match(data) }

var turnsKey = regexp.MustCompile(`"turns"\s*:\s*\[`)
