package cellbot

import (
	"io"

	"bottune/engine/cellularena"
)

// Clock is a safety stop for a slow machine. Once it has expired, each remaining
// organism looks only one move ahead, and nothing more is rehearsed.
type Clock interface {
	// Start is called as soon as a turn's input begins to arrive.
	Start(firstTurn bool)
	// Expired reports whether the search should stop.
	Expired() bool
}

// Run plays one game over the contest's text protocol, until the input ends.
// With a nil clock its moves are exactly those of Bot.Play.
func Run(in io.Reader, out io.Writer, w Weights, search Search, clock Clock) error {
	bot := New()
	bot.Reset(w, search)
	for _, member := range bot.team() {
		member.clock = clock
	}
	reader := cellularena.NewReader(in)
	var state cellularena.State
	var text []byte

	for firstTurn := true; ; firstTurn = false {
		err := reader.Await()
		if err == io.EOF {
			return nil
		}
		if err != nil {
			return err
		}
		if clock != nil {
			clock.Start(firstTurn)
		}
		if err := reader.ReadTurn(&state); err != nil {
			return err
		}
		text = text[:0]
		for _, command := range bot.Play(&state, 0) {
			text = append(command.Append(text), '\n')
		}
		if _, err := out.Write(text); err != nil {
			return err
		}
	}
}
