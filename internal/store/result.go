package store

import (
	"path/filepath"

	"bottune/internal/arena"
	"bottune/internal/stats"
)

// The verdicts of a match on its first bot.
const (
	Better    = "better"
	Worse     = "worse"
	Undecided = "undecided"
)

// A Result is the content of result.json: what a finished run found.
type Result struct {
	Format  int     `json:"format"`
	Game    string  `json:"game"`
	Games   int     `json:"games"` // played in tuning; the check's come on top
	Seconds float64 `json:"seconds"`
	// Verdict is the answer's match against the start, on unseen seeds.
	Verdict Outcome `json:"verdict"`
	// Others are its matches against the shipped weights and the run's opponents.
	Others []Outcome `json:"others,omitempty"`
	Totals Totals    `json:"totals"`
}

// An Outcome is what a match found. Its figures are for the first bot.
type Outcome struct {
	Result   string `json:"result,omitempty"` // a verdict, unless one bot played alone
	Bot      string `json:"bot"`
	Opponent string `json:"opponent,omitempty"`
	Games    int    `json:"games"`
	Figure          // the game's measure

	// For games of several seats.
	Tally *Tally  `json:"tally,omitempty"`
	Elo   *Figure `json:"elo,omitempty"`

	// For games of one seat.
	Tenth  *float64 `json:"tenth_percentile,omitempty"`
	Second *Figure  `json:"second,omitempty"` // the other bot's measure on the same seeds
	Gain   *Figure  `json:"gain,omitempty"`   // over the other bot, seed by seed; above 0 is better

	SPRT *SPRT `json:"sprt,omitempty"`
	Mishaps
}

// A Figure is a mean with its 95% interval.
type Figure struct {
	Mean float64 `json:"mean"`
	Low  float64 `json:"low"`
	High float64 `json:"high"`
}

// FigureOf converts an interval.
func FigureOf(i stats.Interval) Figure { return Figure{Mean: i.Mean, Low: i.Low, High: i.High} }

// A Tally counts games by how they ended.
type Tally struct {
	Wins   int `json:"wins"`
	Draws  int `json:"draws"`
	Losses int `json:"losses"`
}

// SPRT is where a sequential test stopped.
type SPRT struct {
	Low      float64 `json:"low"`
	High     float64 `json:"high"`
	LLR      float64 `json:"llr"`
	Accepted string  `json:"accepted"` // "high", "low", or "neither" if the games ran out
}

// Totals sums up a run's game log.
type Totals struct {
	Opponents []OpponentTotal `json:"opponents,omitempty"`
	Mishaps
}

// An OpponentTotal is how the candidates did against one opponent.
type OpponentTotal struct {
	Name   string  `json:"name"`
	Games  int     `json:"games"`
	Points float64 `json:"points"`
}

// Mishaps counts the games that did not end normally.
type Mishaps struct {
	Faults   []FaultCount `json:"faults,omitempty"`
	Failures int          `json:"failures,omitempty"`
}

// A FaultCount is how often one bot misbehaved in one way, and where it first did.
type FaultCount struct {
	Bot   string      `json:"bot"`
	Cause arena.Cause `json:"cause"`
	Games int         `json:"games"`
	Seed  int64       `json:"first_seed"`
	Seat  int         `json:"first_seat"`
}

// Count adds a game's mishaps.
func (m *Mishaps) Count(r Record) {
	if r.Failure != "" {
		m.Failures++
	}
	for _, fault := range r.Faults {
		i := 0
		for i < len(m.Faults) && (m.Faults[i].Bot != r.Bots[fault.Seat] || m.Faults[i].Cause != fault.Cause) {
			i++
		}
		if i == len(m.Faults) {
			m.Faults = append(m.Faults, FaultCount{Bot: r.Bots[fault.Seat], Cause: fault.Cause, Seed: r.Seed, Seat: fault.Seat})
		}
		m.Faults[i].Games++
	}
}

// Count adds a game to the totals.
func (t *Totals) Count(r Record) {
	t.Mishaps.Count(r)
	if r.Opponent == "" || r.Value == nil {
		return
	}
	i := 0
	for i < len(t.Opponents) && t.Opponents[i].Name != r.Opponent {
		i++
	}
	if i == len(t.Opponents) {
		t.Opponents = append(t.Opponents, OpponentTotal{Name: r.Opponent})
	}
	t.Opponents[i].Games++
	t.Opponents[i].Points += *r.Value
}

// SaveResult writes result.json.
func (f *Folder) SaveResult(r Result) error {
	r.Format = Format
	return save(f.Path(ResultFile), r)
}

// LoadResult reads what a finished run found. It needs no lock.
func LoadResult(dir string) (Result, error) {
	return load[Result](filepath.Join(dir, ResultFile))
}
