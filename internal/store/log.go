package store

import (
	"bufio"
	"cmp"
	"io"
	"iter"
	"os"

	"bottune/internal/document"
)

const maxLineBytes = 1 << 20

// readLine returns nil at the log's end, which a kill may have torn.
func readLine(path string, lines *bufio.Reader) ([]byte, error) {
	switch line, err := lines.ReadSlice('\n'); err {
	case nil:
		return line, nil
	case io.EOF, bufio.ErrBufferFull:
		return nil, nil
	default:
		return nil, document.PathError(path, err)
	}
}

// Lines yields a log's whole lines, each valid until the next. It needs no lock.
func Lines(path string) iter.Seq2[[]byte, error] {
	return func(yield func([]byte, error) bool) {
		file, err := os.Open(path)
		if err != nil {
			yield(nil, document.PathError(path, err))
			return
		}
		defer file.Close()
		for lines := bufio.NewReaderSize(file, maxLineBytes); ; {
			line, err := readLine(path, lines)
			if line == nil && err == nil || !yield(line, err) || err != nil {
				return
			}
		}
	}
}

// A Log is a file of lines that is first replayed and then appended to.
type Log struct {
	file   *os.File
	unread *bufio.Reader // nil once the replay is over
	offset int64         // the end of the last line that was replayed or appended
}

// OpenLog opens or creates a log, ready to replay it from an offset.
func OpenLog(path string, offset int64) (*Log, error) {
	file, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE, 0o666)
	if err != nil {
		return nil, cannotWrite(path, err)
	}
	rest := io.NewSectionReader(file, offset, 1<<62)
	return &Log{file: file, unread: bufio.NewReaderSize(rest, maxLineBytes), offset: offset}, nil
}

// Path returns the log's path.
func (l *Log) Path() string { return l.file.Name() }

// Replay offers the next line, and reports whether there was one and it was accepted.
// If not, the replay is over, and the log is cut here: that is how a torn line is repaired.
func (l *Log) Replay(accept func(line []byte) (bool, error)) (accepted bool, err error) {
	if l.unread == nil {
		return false, nil
	}
	line, err := readLine(l.Path(), l.unread)
	if line != nil {
		accepted, err = accept(line)
	}
	switch {
	case err != nil:
		return false, err
	case !accepted:
		return false, l.Rewind(l.offset)
	}
	l.offset += int64(len(line))
	return true, nil
}

// Offset returns the length of the log as far as it has been replayed or written.
func (l *Log) Offset() int64 { return l.offset }

// Rewind cuts the log at an earlier Offset.
func (l *Log) Rewind(offset int64) error {
	l.unread, l.offset = nil, offset
	return l.failed(l.file.Truncate(offset))
}

// Append adds a line and its end, once the replay is over.
func (l *Log) Append(line []byte) error {
	n, err := l.file.WriteAt(append(line, '\n'), l.offset)
	err = cmp.Or(err, Fault())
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
	return cannotWrite(l.Path(), err)
}
