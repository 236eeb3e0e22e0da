package store

import (
	"bytes"
	"encoding/json"
	"fmt"
	"hash/crc32"

	"bottune/internal/arena"
)

// A Checkpoint is a run's state between two generations. All of it follows from the plan and
// the game log; it exists so that resuming need not read a long log again.
type Checkpoint struct {
	Plan        Plan            `json:"plan"`
	Trials      [][]float64     `json:"trials"` // the scores of a few fixed games, to notice a changed bot
	Games       int             `json:"games"`
	Generations int             `json:"generations"`
	Seeds       int             `json:"seeds"`      // how many have been used
	PoolTurns   int             `json:"pool_turns"` // how many groups of games the pool of opponents has played
	Seconds     float64         `json:"seconds"`
	LogBytes    int64           `json:"log_bytes"` // the length of the log that this state accounts for
	Optimizer   json.RawMessage `json:"optimizer"`
	Champions   []arena.Bot     `json:"champions,omitempty"`
	NextCrown   int             `json:"next_champion"` // the number of games at which the next champion is taken
	Strength    float64         `json:"strength"`      // a running mean of recent results against the start
	Tracked     int             `json:"tracked"`       // how many have gone into it
	Totals      Totals          `json:"totals"`
}

// sealed is the checkpoint's file. The checksum catches damage that leaves it valid JSON.
type sealed struct {
	Format   int             `json:"format"`
	Checksum uint32          `json:"crc32"`
	State    json.RawMessage `json:"state"`
}

// SaveCheckpoint writes checkpoint.json.
func (f *Folder) SaveCheckpoint(c Checkpoint) error {
	state, err := json.Marshal(c)
	if err != nil {
		return fmt.Errorf("cannot write %s: %w", f.Path(CheckpointFile), err)
	}
	const envelope = `{"format":%d,"crc32":%d,"state":%s}` + "\n"
	return WriteFile(f.Path(CheckpointFile), fmt.Appendf(nil, envelope, Format, crc32.ChecksumIEEE(state), state))
}

// LoadCheckpoint reads a run's checkpoint. It needs no lock.
func LoadCheckpoint(dir string) (Checkpoint, error) {
	path := (&Folder{Dir: dir}).Path(CheckpointFile)
	file, err := load[sealed](path)
	if err != nil {
		return Checkpoint{}, err
	}
	return file.unseal(path)
}

func (s sealed) unseal(name string) (c Checkpoint, err error) {
	var state bytes.Buffer
	if json.Compact(&state, s.State) != nil || crc32.ChecksumIEEE(state.Bytes()) != s.Checksum {
		return c, fmt.Errorf("%s is damaged: wrong checksum", name)
	}
	if err := json.Unmarshal(state.Bytes(), &c); err != nil {
		return c, fmt.Errorf("%s is damaged: %w", name, err)
	}
	return c, nil
}
