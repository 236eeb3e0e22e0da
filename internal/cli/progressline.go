package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/rivo/uniseg"
)

// A progressLine says how far a stretch of games has come. Its gain and crew may be empty.
type progressLine struct {
	done                           float64 // from 0 to 1
	title, gain, count, rate, left string
	crew                           string
}

// String returns all of the line but the bar.
func (l progressLine) String() string {
	return joinParts("; ", joinParts(": ", l.title, joinParts(", ", l.gain, l.count, l.rate, l.left)), l.crew)
}

func joinParts(separator string, parts ...string) string {
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), separator)
}

// fit returns the line with its bar, less what matters least, in so many columns.
func (l progressLine) fit(columns int) string {
	const barWidth = 12
	filled := min(int(l.done*barWidth), barWidth)
	percent := fmt.Sprintf("%3d%%", min(int(l.done*100), 99))
	bar := "|" + strings.Repeat("█", filled) + strings.Repeat(" ", barWidth-filled) + "|"
	for _, part := range []*string{&l.rate, &bar, &l.crew, &l.count, &l.title, &percent, &l.gain, &l.left} {
		line := joinParts(" ", percent, bar, l.String())
		if uniseg.StringWidth(line) <= columns {
			return line
		}
		*part = ""
	}
	return ""
}
