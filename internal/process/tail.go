package process

import (
	"io"
	"strings"
	"unicode"
)

// tail returns the end of a stream. It reads all of it, so that the writer never blocks.
func tail(r io.Reader) string {
	const size = 4 << 10
	var kept []byte
	for chunk := make([]byte, 2*size); ; {
		n, err := r.Read(chunk)
		kept = append(kept, chunk[:n]...)
		kept = append(kept[:0], kept[max(0, len(kept)-size):]...)
		if err != nil {
			return string(kept)
		}
	}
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
