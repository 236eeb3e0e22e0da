package process

import (
	"io"
	"strings"
	"sync"
	"unicode"
)

// A tail keeps the end of a stream, however long that is.
type tail struct {
	size int
	kept []byte
}

var chunks = sync.Pool{New: func() any { return new([32 << 10]byte) }}

// drain reads to the end, so that the writer never blocks.
func (t *tail) drain(r io.Reader) {
	chunk := chunks.Get().(*[32 << 10]byte)
	defer chunks.Put(chunk)
	for {
		n, err := r.Read(chunk[:])
		if len(t.kept) > 2*t.size {
			t.kept = append(t.kept[:0], t.kept[len(t.kept)-t.size:]...)
		}
		t.kept = append(t.kept, chunk[:n]...)
		if err != nil {
			return
		}
	}
}

func (t *tail) String() string {
	return string(t.kept[max(0, len(t.kept)-t.size):])
}

// Excerpt gives the last few lines of a program's output, indented under a title and safe to
// print on a terminal. It is empty if the output is.
func Excerpt(title, output string) string {
	const maxLines, maxBytes = 8, 1000
	output = strings.TrimSpace(output)
	if output == "" {
		return ""
	}
	lines := strings.Split(output[max(0, len(output)-maxBytes):], "\n")
	excerpt := "; its " + title + " ends:"
	for _, line := range lines[max(0, len(lines)-maxLines):] {
		excerpt += "\n    " + strings.Map(printable, line)
	}
	return excerpt
}

func printable(r rune) rune {
	if unicode.IsControl(r) && r != '\t' {
		return -1
	}
	return r
}
