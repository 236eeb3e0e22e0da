package phrase

import (
	"strings"
	"unicode"
)

// Line puts a user's text on one line, so that it cannot break a table.
func Line(text string) string { return strings.Join(strings.Fields(text), " ") }

// FileName turns a user's text into part of a file's name that means nothing more on any system.
func FileName(text string) string {
	const most = 50 // characters, of up to four bytes
	name := []rune(strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return r
		}
		return '_'
	}, text))
	return string(name[:min(len(name), most)])
}
