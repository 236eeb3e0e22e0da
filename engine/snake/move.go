package snake

import "strconv"

// Kind says which line of the protocol a Move is.
type Kind uint8

const (
	Exit   Kind = iota // EXIT: the game is over
	Start              // NEW: start a snake at To
	Extend             // MOVE: extend the end at From to To
	Freeze             // FREEZE: Chef passes for Turns turns, this one included
)

// Move is one turn of either side. Fields that its Kind does not use are zero.
type Move struct {
	Kind     Kind
	From, To Cell
	Turns    int32
}

// AppendMove appends the move's line, with its newline, to text.
func AppendMove(text []byte, m Move) []byte {
	switch m.Kind {
	case Start:
		text = appendCell(append(text, "NEW "...), m.To)
	case Extend:
		text = appendCell(append(text, "MOVE "...), m.From)
		text = appendCell(append(text, ' '), m.To)
	case Freeze:
		text = strconv.AppendInt(append(text, "FREEZE "...), int64(m.Turns), 10)
	default:
		text = append(text, "EXIT"...)
	}
	return append(text, '\n')
}

func appendCell(text []byte, c Cell) []byte {
	text = strconv.AppendInt(text, int64(c.Row()), 10)
	return strconv.AppendInt(append(text, ' '), int64(c.Col()), 10)
}

// String returns the move's line, without a newline.
func (m Move) String() string {
	line := AppendMove(nil, m)
	return string(line[:len(line)-1])
}
