package snakebot

import (
	"bytes"
	"errors"
	"io"
	"slices"
	"strings"
	"testing"

	"bottune/engine/snake"
)

// textJudge answers each line that is written to it, to be read back.
type textJudge struct {
	bytes.Buffer
	game  snake.Game
	moves []snake.Move
}

func (j *textJudge) Write(line []byte) (int, error) {
	m, err := snake.ParseMove(line)
	if err == nil {
		err = j.game.Play(m)
	}
	if err != nil {
		return 0, err
	}
	if m.Kind != snake.Exit {
		j.moves = append(j.moves, m)
	}
	j.Buffer.Write(snake.AppendMove(nil, j.game.Reply()))
	return len(line), nil
}

func TestRunPlaysTheSameMovesAsTheBot(t *testing.T) {
	m := newMatch()
	for seed := range int64(6) {
		judge := new(textJudge)
		judge.game.Reset(seed, snake.Small)
		judge.Buffer.Write(snake.AppendHeader(nil, judge.game.Board()))
		if err := Run(judge, judge, initial()); err != nil {
			t.Fatal(err)
		}
		m.start(seed, snake.Small, initial())
		if !slices.Equal(judge.moves, m.record(t)) {
			t.Errorf("seed %d: the moves differ", seed)
		}
	}
}

var badInputs = map[string]string{
	"":                      "board's size",
	"5000 5000 0\n":         "within 1..1000",
	"3 3 0\nhello\n":        "bad line",
	"3 3 0\nNEW 9 9\n":      "(9, 9) is not an empty cell",
	"3 3 1\n1 1\nNEW 1 1\n": "(1, 1) is not an empty cell",
}

func TestRunNamesBadInput(t *testing.T) {
	for input, want := range badInputs {
		if err := Run(strings.NewReader(input), io.Discard, initial()); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: error %v, want %q", input, err, want)
		}
	}
}

func TestRunReportsAClosedOutput(t *testing.T) {
	reader, writer := io.Pipe()
	reader.Close()
	if err := Run(strings.NewReader("3 3 0\n"), writer, initial()); !errors.Is(err, io.ErrClosedPipe) {
		t.Errorf("error %v", err)
	}
}

func FuzzRun(f *testing.F) {
	f.Add("3 4 1\n1 1\nMOVE 9 9 1 2\nFREEZE 2\nNEW 1 4\nEXIT\n")
	for input := range badInputs {
		f.Add(input)
	}
	f.Fuzz(func(t *testing.T, input string) {
		var out bytes.Buffer
		if err := Run(strings.NewReader(input), &out, initial()); err == nil && out.Len() == 0 {
			t.Error("neither a move nor an error")
		}
		for line := range bytes.Lines(out.Bytes()) {
			if _, err := snake.ParseMove(line); err != nil {
				t.Error(err)
			}
		}
	})
}
