package cli

import (
	"cmp"
	"fmt"
	"io"
	"regexp"
	"sync"
)

// An output is stdout or stderr. Users' text reaches it in many ways, such as a name in a config or a
// bot's answer, so it is here that text is kept from acting on a terminal.
type output struct {
	w      io.Writer
	mu     sync.Mutex
	failed error // the first write's that did
}

// control matches the characters that move the cursor, begin a terminal's commands or reorder text.
var control = regexp.MustCompile(`\r\n|[\x00-\x08\x0b-\x1f\x7f-\x9f\x{202a}-\x{202e}\x{2066}-\x{2069}]`)

// Write spells out control characters as JSON does, so that JSON keeps its meaning.
func (o *output) Write(text []byte) (int, error) {
	o.mu.Lock() // several programs' output may come at once
	defer o.mu.Unlock()
	_, err := o.w.Write(control.ReplaceAllFunc(text, func(match []byte) []byte {
		if string(match) == "\r\n" {
			return match
		}
		return fmt.Appendf(nil, `\u%04x`, []rune(string(match))[0])
	}))
	if err == nil {
		return len(text), nil
	}
	o.failed = cmp.Or(o.failed, err)
	return 0, err
}
