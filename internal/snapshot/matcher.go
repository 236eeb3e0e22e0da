package snapshot

import (
	"bufio"
	"bytes"
	"io"
	"os"
)

// A matcher finds names in streams of any length.
type matcher struct {
	starts  [256]bool
	byStart [256][][]byte
	found   map[string]bool
	window  *bufio.Reader
}

func newMatcher(names []string) *matcher {
	m := &matcher{found: map[string]bool{}, window: bufio.NewReaderSize(nil, 64<<10)}
	for _, name := range names {
		m.starts[name[0]] = true
		m.byStart[name[0]] = append(m.byStart[name[0]], []byte(name))
	}
	return m
}

// scanFile takes a file for a binary.
func (m *matcher) scanFile(path string) {
	content, err := os.Open(path)
	if err == nil {
		m.scan(content, true)
		_ = content.Close()
	}
}

// scan finds whole words in a text. A compiler packs its strings together, so in a binary
// a name counts anywhere, unless it is short enough to occur by chance.
func (m *matcher) scan(content io.Reader, binary bool) {
	const longestName, shortestInBinary = 256, 4
	m.window.Reset(content)
	before := byte(' ')
	for {
		chunk, err := m.window.Peek(m.window.Size())
		end := len(chunk)
		if err == nil {
			end -= longestName
		}
		for i, first := range chunk[:end] {
			if !m.starts[first] {
				continue
			}
			if i > 0 {
				before = chunk[i-1]
			}
			for _, name := range m.byStart[first] {
				rest, starts := bytes.CutPrefix(chunk[i:], name)
				isWord := !inWord(before) && (len(rest) == 0 || !inWord(rest[0]))
				if starts && (binary && len(name) >= shortestInBinary || !binary && isWord) {
					m.found[string(name)] = true
				}
			}
		}
		if err != nil {
			return
		}
		before = chunk[end-1]
		_, _ = m.window.Discard(end)
	}
}

func inWord(c byte) bool {
	return c == '_' || '0' <= c && c <= '9' || 'A' <= c && c <= 'Z' || 'a' <= c && c <= 'z'
}
