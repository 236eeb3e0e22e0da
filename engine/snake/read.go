package snake

import (
	"bufio"
	"fmt"
	"io"
)

// Reader reads what the judge sends to a bot. It skips blank lines.
type Reader struct{ lines *bufio.Scanner }

// NewReader returns a Reader that never waits for more than the next line.
func NewReader(in io.Reader) *Reader { return &Reader{bufio.NewScanner(in)} }

// Board reads the header: "n m K", then the K blocked cells.
func (r *Reader) Board() (Board, error) {
	line, err := r.line()
	if err != nil {
		return Board{}, fmt.Errorf("reading the board's size: %w", err)
	}
	var n [3]int
	if !parseNumbers(line, n[:], 0, MaxSide*MaxSide) || n[2] > n[0]*n[1] {
		return Board{}, fmt.Errorf("bad header %.60q: want rows, columns and a count of blocked cells that fits", line)
	}
	board := Board{Rows: n[0], Cols: n[1]}
	for count := n[2]; count > 0; count-- {
		if line, err = r.line(); err != nil {
			return Board{}, fmt.Errorf("reading the blocked cells: %w", err)
		}
		if !parseNumbers(line, n[:2], 1, MaxSide) {
			return Board{}, fmt.Errorf("bad blocked cell %.60q: want a row and a column within 1..%d", line, MaxSide)
		}
		board.Blocked = append(board.Blocked, At(n[0], n[1]))
	}
	return board, board.Check()
}

// Move reads the next move. It returns io.EOF when the input has ended.
func (r *Reader) Move() (Move, error) {
	line, err := r.line()
	if err != nil {
		return Move{}, err
	}
	return ParseMove(line)
}

func (r *Reader) line() ([]byte, error) {
	for r.lines.Scan() {
		if word, _ := cutWord(r.lines.Bytes()); len(word) > 0 {
			return r.lines.Bytes(), nil
		}
	}
	if err := r.lines.Err(); err != nil {
		return nil, err
	}
	return nil, io.EOF
}

// ParseMove parses a line of either side. Like scanf, it accepts any white space
// round the words. Whether the move is legal is the game's concern.
func ParseMove(line []byte) (Move, error) {
	var n [4]int
	word, rest := cutWord(line)
	switch {
	case string(word) == "MOVE" && parseNumbers(rest, n[:4], 1, MaxSide):
		return Move{Kind: Extend, From: At(n[0], n[1]), To: At(n[2], n[3])}, nil
	case string(word) == "NEW" && parseNumbers(rest, n[:2], 1, MaxSide):
		return Move{Kind: Start, To: At(n[0], n[1])}, nil
	case string(word) == "FREEZE" && parseNumbers(rest, n[:1], 1, MaxSide):
		return Move{Kind: Freeze, Turns: int32(n[0])}, nil
	case string(word) == "EXIT" && parseNumbers(rest, nil, 0, 0):
		return Move{Kind: Exit}, nil
	}
	const want = "MOVE x1 y1 x2 y2, NEW x y, FREEZE t or EXIT"
	return Move{}, fmt.Errorf("bad line %.60q: want %s, with numbers within 1..%d", string(line), want, MaxSide)
}

// parseNumbers fills numbers from text, and reports whether the text holds just
// that many, each within low..high.
func parseNumbers(text []byte, numbers []int, low, high int) bool {
	var word []byte
	for i := range numbers {
		word, text = cutWord(text)
		n := 0
		for _, digit := range word {
			if digit < '0' || digit > '9' || n > high {
				return false
			}
			n = n*10 + int(digit-'0')
		}
		if len(word) == 0 || n < low || n > high {
			return false
		}
		numbers[i] = n
	}
	word, _ = cutWord(text)
	return len(word) == 0
}

func cutWord(text []byte) (word, rest []byte) {
	start := 0
	for start < len(text) && isSpace(text[start]) {
		start++
	}
	end := start
	for end < len(text) && !isSpace(text[end]) {
		end++
	}
	return text[start:end], text[end:]
}

func isSpace(b byte) bool { return b == ' ' || (b >= '\t' && b <= '\r') }
