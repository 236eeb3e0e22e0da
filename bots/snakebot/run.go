package snakebot

import (
	"fmt"
	"io"

	"bottune/engine/snake"
)

// Run plays one game by the contest's protocol, with one read and one write a move,
// so out should not be buffered. It returns nil when either side has sent EXIT or
// the judge has closed the input.
func Run(in io.Reader, out io.Writer, w Weights) error {
	judge := snake.NewReader(in)
	board, err := judge.Board()
	if err != nil {
		return err
	}
	bot := New()
	bot.Reset(board, w)
	var line []byte
	for {
		ours := bot.Move()
		line = snake.AppendMove(line[:0], ours)
		_, err := out.Write(line)
		if ours.Kind == snake.Exit {
			return nil // The board is full, so the judge need not be listening.
		}
		if err != nil {
			return fmt.Errorf("sending a move: %w", err)
		}
		reply, err := judge.Move()
		switch {
		case err == io.EOF || err == nil && reply.Kind == snake.Exit:
			return nil
		case err != nil:
			return fmt.Errorf("reading Chef's move: %w", err)
		case reply.Kind != snake.Freeze && !(board.Contains(reply.To) && bot.grid.empty(reply.To)):
			return fmt.Errorf("bad move by Chef %q: %v is not an empty cell of the board", reply, reply.To)
		}
		bot.Observe(reply)
	}
}
