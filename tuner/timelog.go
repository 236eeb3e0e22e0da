package tuner

import (
	"encoding/json"

	"bottune/internal/store"
)

// A timeRecord is one line of a run's log of times. They have a log of their own, as the same seed
// must give the same game log.
type timeRecord struct {
	Format      int       `json:"format"`
	Stage       Stage     `json:"stage"`
	Generation  int       `json:"generation,omitempty"`
	Seed        int64     `json:"seed"`
	Case        string    `json:"case,omitempty"`
	Bots        []string  `json:"bots"`
	Seconds     float64   `json:"seconds"`
	SeatSeconds []float64 `json:"seat_seconds,omitempty"`
}

// openTimes opens the folder's log of times at its last whole line.
func openTimes(folder *Folder) (*store.Log, error) {
	log, err := store.OpenLog(folder.Path(store.TimesFile), 0)
	for more := true; more && err == nil; {
		more, err = log.Replay(func([]byte) (bool, error) { return true, nil })
	}
	return log, err
}

func (g *gameRunner) logTime(stage Stage, r Record) error {
	if g.times == nil {
		return nil
	}
	line, err := json.Marshal(timeRecord{
		store.Format, stage, r.Generation, r.Seed, r.Case, r.Bots, r.Details.Seconds, r.Details.SeatSeconds,
	})
	if err != nil {
		return err
	}
	return g.times.Append(line)
}
