package cellularena

import "strconv"

// Verb is the first word of a command.
type Verb uint8

// The verbs.
const (
	Wait Verb = iota
	Grow
	Spore
)

// Command is one line of a player's output. Unlike a Move it may be illegal, or
// name a far target. The zero Command waits.
type Command struct {
	Verb   Verb
	ID     int // the organ to grow or spore from
	X, Y   int
	Type   OrganType // Grow only
	Facing Direction // Grow only
}

// Command returns the command that asks for a move in this position.
func (s *State) Command(m Move) Command {
	if m.Type == NoOrgan {
		return Command{}
	}
	c := Command{Verb: Spore, ID: int(s.organs[m.From].ID)}
	c.X, c.Y = m.To.XY()
	if m.Type != Root {
		c.Verb, c.Type, c.Facing = Grow, m.Type, m.Facing
	}
	return c
}

// Append adds the command's text to dst, without a line end.
func (c Command) Append(dst []byte) []byte {
	switch c.Verb {
	case Grow:
		dst = appendNumbers(append(dst, "GROW "...), c.ID, c.X, c.Y)
		dst = append(append(dst, ' '), c.Type.String()...)
		return append(append(dst, ' '), c.Facing.String()...)
	case Spore:
		return appendNumbers(append(dst, "SPORE "...), c.ID, c.X, c.Y)
	default:
		return append(dst, "WAIT"...)
	}
}

// String returns the command's text.
func (c Command) String() string {
	return string(c.Append(nil))
}

// appendNumbers adds numbers with a space between each two.
func appendNumbers(dst []byte, numbers ...int) []byte {
	for i, n := range numbers {
		if i > 0 {
			dst = append(dst, ' ')
		}
		dst = strconv.AppendInt(dst, int64(n), 10)
	}
	return dst
}

// organTypeNamed returns the type with that name in the protocol, or NoOrgan.
func organTypeNamed(name string) OrganType {
	for t := Basic; t <= Root; t++ {
		if name == organNames[t] {
			return t
		}
	}
	return NoOrgan
}
