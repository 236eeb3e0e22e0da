//tune:noexport

package snake

import "fmt"

// AppendHeader appends what the judge sends before the first move: "n m K" and
// a line for each blocked cell.
func AppendHeader(text []byte, b Board) []byte {
	text = fmt.Appendf(text, "%d %d %d\n", b.Rows, b.Cols, len(b.Blocked))
	for _, c := range b.Blocked {
		text = append(appendCell(text, c), '\n')
	}
	return text
}
