package store

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"iter"
	"os"
	"path/filepath"

	"bottune/internal/arena"
	"bottune/internal/document"
)

// A Record is one line of a game log.
type Record struct {
	Format     int      `json:"format"`
	Generation int      `json:"generation,omitempty"` // from 1; none in a check
	Seed       int64    `json:"seed"`
	Bots       []string `json:"bots"` // by seat
	Seat       int      `json:"seat"` // of the bot being judged
	Opponent   string   `json:"opponent,omitempty"`
	// Value is the judged bot's result: its score when it plays alone, and otherwise its
	// points, from 0 to 1. A failed game has none.
	Value *float64 `json:"result"`
	arena.Result
	Weights []float64 `json:"weights,omitempty"` // of the bot being judged
}

const maxRecordBytes = 1 << 20

// errTorn is for a line that is not a whole record.
var errTorn = errors.New("not a whole record")

// readRecord returns the next record and its length in bytes, or io.EOF, errTorn or a Refusal.
func readRecord(name string, lines *bufio.Reader) (Record, int, error) {
	line, err := lines.ReadSlice('\n')
	if len(line) == 0 && err == io.EOF {
		return Record{}, 0, io.EOF
	}
	if err != nil && err != io.EOF && err != bufio.ErrBufferFull {
		return Record{}, 0, document.PathError(name, err)
	}
	var r Record
	if err != nil || json.Unmarshal(line, &r) != nil {
		return Record{}, 0, errTorn
	}
	if r.Format > Format {
		return Record{}, 0, newerFormat(name, r.Format)
	}
	if !r.whole() {
		return Record{}, 0, errTorn
	}
	return r, len(line), nil
}

func (r Record) whole() bool {
	for _, fault := range r.Faults {
		if fault.Seat < 0 || fault.Seat >= len(r.Bots) {
			return false
		}
	}
	scored := r.Failure == "" && r.Value != nil && len(r.Scores) == len(r.Bots)
	failed := r.Failure != "" && r.Value == nil
	return r.Format >= 1 && 0 <= r.Seat && r.Seat < len(r.Bots) && (scored || failed)
}

// Records yields a log's records, up to a torn line. It needs no lock, so it serves a run still going.
func Records(dir, name string) iter.Seq2[Record, error] {
	return func(yield func(Record, error) bool) {
		path := filepath.Join(dir, name)
		file, err := os.Open(path)
		if err != nil {
			yield(Record{}, document.PathError(path, err))
			return
		}
		defer file.Close()
		lines := bufio.NewReaderSize(file, maxRecordBytes)
		for {
			record, _, err := readRecord(path, lines)
			if err == io.EOF || err == errTorn || !yield(record, err) || err != nil {
				return
			}
		}
	}
}

// A Log is a game log that is first replayed and then appended to.
type Log struct {
	file   *os.File
	unread *bufio.Reader // nil once the replay is over
	offset int64         // the end of the last record that was replayed or appended
}

// OpenLog opens or creates a log, ready to replay it from an offset.
func (f *Folder) OpenLog(name string, offset int64) (*Log, error) {
	file, err := os.OpenFile(f.Path(name), os.O_RDWR|os.O_CREATE, 0o666)
	if err != nil {
		return nil, fmt.Errorf("cannot write %w", document.PathError(f.Path(name), err))
	}
	rest := io.NewSectionReader(file, offset, 1<<62)
	return &Log{file: file, unread: bufio.NewReaderSize(rest, maxRecordBytes), offset: offset}, nil
}

// Size returns the length of one of the run's files, or 0 if it is missing.
func (f *Folder) Size(name string) int64 {
	info, err := os.Stat(f.Path(name))
	if err != nil {
		return 0
	}
	return info.Size()
}

// Replay returns the next logged record, if there is one and it is the expected game.
// Otherwise the replay is over, and the log is cut here: that is how a torn line is repaired.
func (l *Log) Replay(expected func(Record) bool) (record Record, found bool, err error) {
	if l.unread == nil {
		return Record{}, false, nil
	}
	record, size, err := readRecord(l.file.Name(), l.unread)
	switch {
	case err == nil && expected(record):
		l.offset += int64(size)
		return record, true, nil
	case err == nil || err == io.EOF || err == errTorn:
		return Record{}, false, l.Rewind(l.offset)
	}
	return Record{}, false, err
}

// Offset returns the length of the log as far as it has been replayed or written.
func (l *Log) Offset() int64 { return l.offset }

// Rewind cuts the log at an earlier Offset.
func (l *Log) Rewind(offset int64) error {
	l.unread, l.offset = nil, offset
	return l.failed(l.file.Truncate(offset))
}

// Append adds a record, once the replay is over.
func (l *Log) Append(r Record) error {
	r.Format = Format
	line, err := json.Marshal(r)
	if err != nil {
		return l.failed(err)
	}
	n, err := l.file.WriteAt(append(line, '\n'), l.offset)
	if err != nil {
		_ = l.file.Truncate(l.offset) // on a full disk; if this fails too, the next replay repairs it
		return l.failed(err)
	}
	l.offset += int64(n)
	return nil
}

// Sync makes the log durable. A checkpoint must never account for more than that.
func (l *Log) Sync() error { return l.failed(l.file.Sync()) }

// Close closes the log.
func (l *Log) Close() { _ = l.file.Close() } // what matters has been synced

func (l *Log) failed(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("cannot write %w", document.PathError(l.file.Name(), err))
}
