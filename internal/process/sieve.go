package process

import (
	"bufio"
	"cmp"
	"io"
	"slices"
	"strings"
)

// A Mark tells lines that may hold a result.
type Mark = func(line []byte) bool

// Sift reads a stream to its end, in bounded memory. It returns all of a short one. Of a long one it keeps,
// in order, the first and the last MaxOutput bytes of all lines, and as much of the lines with each mark.
func Sift(r io.Reader, marks []Mark) string {
	const longestLine = 64 << 10 // a longer one is taken in pieces
	var short strings.Builder
	_, err := io.CopyN(&short, r, 2*MaxOutput)
	if err != nil {
		return short.String()
	}
	marks = append([]Mark{func([]byte) bool { return true }}, marks...)
	windows := make([]window, len(marks))
	lines := bufio.NewReaderSize(io.MultiReader(strings.NewReader(short.String()), r), longestLine)
	for number := 0; err == nil || err == bufio.ErrBufferFull; number++ {
		var text []byte
		text, err = lines.ReadSlice('\n')
		kept := line{number, string(text)}
		for i, mark := range marks {
			if mark(text) {
				windows[i].add(kept)
			}
		}
	}
	var all []line
	for _, w := range windows {
		all = slices.Concat(all, w.first, w.last)
	}
	return join(all)
}

type line struct {
	number int
	text   string
}

// A window keeps the first and the last of some lines.
type window struct {
	first, last           []line
	firstBytes, lastBytes int
}

func (w *window) add(l line) {
	if w.firstBytes < MaxOutput {
		w.first = append(w.first, l)
		w.firstBytes += len(l.text)
		return
	}
	w.last = append(w.last, l)
	w.lastBytes += len(l.text)
	for w.lastBytes > MaxOutput {
		w.lastBytes -= len(w.last[0].text)
		w.last = w.last[1:]
	}
}

func join(lines []line) string {
	slices.SortFunc(lines, func(a, b line) int { return cmp.Compare(a.number, b.number) })
	lines = slices.Compact(lines)
	var text strings.Builder
	for i, l := range lines {
		if i > 0 && l.number != lines[i-1].number+1 && !strings.HasSuffix(lines[i-1].text, "\n") {
			text.WriteByte('\n') // so that no number is made of two
		}
		text.WriteString(l.text)
	}
	return text.String()
}
