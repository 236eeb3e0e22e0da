//tune:noexport

package cellularena

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
)

// AppendHeader adds the line that both players read once, before the first turn.
func (s *State) AppendHeader(dst []byte) []byte {
	return append(appendNumbers(dst, s.Width, s.Height), '\n')
}

// AppendTurn adds the input that a player reads at the start of a turn.
func (s *State) AppendTurn(dst []byte, player int) []byte {
	filled := s.board.Without(s.Free).Or(s.Sources)
	dst = append(appendNumbers(dst, filled.Count()), '\n')
	for y := range s.Height {
		for x := range s.Width {
			if c := CellAt(x, y); filled.Has(c) {
				dst = append(appendNumbers(dst, x, y), ' ')
				dst = append(s.appendContent(dst, c, player), '\n')
			}
		}
	}
	for _, stock := range [2]Stock{s.Stock[player], s.Stock[1-player]} {
		dst = append(appendNumbers(dst, int(stock[0]), int(stock[1]), int(stock[2]), int(stock[3])), '\n')
	}
	return append(appendNumbers(dst, s.Organisms(player)), '\n')
}

func (s *State) appendContent(dst []byte, c Cell, player int) []byte {
	const notAnOrgan = " -1 0 X 0 0"
	if s.Walls.Has(c) {
		return append(dst, "WALL"+notAnOrgan...)
	}
	if s.Sources.Has(c) {
		return append(append(dst, s.proteins[c].String()...), notAnOrgan...)
	}
	o := s.organs[c]
	isReaders := 0
	if int(o.Owner) == player {
		isReaders = 1
	}
	dst = append(append(dst, o.Type.String()...), ' ')
	dst = append(appendNumbers(dst, isReaders, int(o.ID)), ' ')
	dst = append(append(dst, o.Facing.String()...), ' ')
	return appendNumbers(dst, int(s.organs[o.Parent].ID), int(o.RootID))
}

// ParseOrders reads the lines that a player printed in one turn. A malformed
// line disqualifies the player while its other lines still count, so the Orders
// are to be played even with an error, which describes the first such line.
func ParseOrders(lines []string) (Orders, error) {
	var orders Orders
	var first error
	for _, line := range lines {
		c, err := ParseCommand(line)
		if err == nil {
			orders.Commands = append(orders.Commands, c)
		} else if first == nil {
			orders.Disqualified, first = true, err
		}
	}
	return orders, first
}

// ParseCommand reads one line of a player's output. It accepts what the official
// referee accepts, and drops any message that follows the command.
func ParseCommand(line string) (Command, error) {
	c, err := parseWords(strings.TrimFunc(line, func(r rune) bool { return r <= ' ' }))
	if err != nil {
		return Command{}, fmt.Errorf("malformed command %.60q: %w", line, err)
	}
	return c, nil
}

func parseWords(text string) (Command, error) {
	next := func() (word string) {
		word, text, _ = strings.Cut(text, " ")
		return word
	}
	var c Command
	switch next() {
	case "WAIT":
		return c, nil
	case "GROW", "GROWTH":
		c.Verb = Grow
	case "SPORE", "SPOR":
		c.Verb = Spore
	default:
		return c, errors.New("it must start with GROW, SPORE or WAIT")
	}

	var numbers [3]int
	for i, name := range [...]string{"the organ id", "x", "y"} {
		word := next()
		n, err := strconv.ParseInt(word, 10, 32)
		if err != nil || word[0] == '+' {
			return c, fmt.Errorf("%s is %.20q, not a 32-bit integer after a single space", name, word)
		}
		numbers[i] = int(n)
	}
	c.ID, c.X, c.Y = numbers[0], numbers[1], numbers[2]
	if c.Verb == Spore {
		return c, nil
	}

	name := next()
	if c.Type = organTypeNamed(name); c.Type == NoOrgan {
		return c, fmt.Errorf("the type is %.20q, not BASIC, HARVESTER, TENTACLE, SPORER or ROOT", name)
	}
	if i := letterIndex("NESWnesw", []byte(next())); i >= 0 {
		c.Facing = Direction(i % len(directionLetters))
	}
	return c, nil
}

// String draws the board, three characters to a cell: # is a wall, a to d a
// source, and an organ is its owner, its type's initial and its facing.
func (s *State) String() string {
	var text strings.Builder
	fmt.Fprintf(&text, "turn %d, stocks %v, incomes %v\n", s.Turn, s.Stock, s.Income)
	for y := range s.Height {
		for x := range s.Width {
			text.WriteString(s.drawCell(CellAt(x, y)))
		}
		text.WriteByte('\n')
	}
	return text.String()
}

func (s *State) drawCell(c Cell) string {
	o := s.organs[c]
	switch {
	case s.Walls.Has(c):
		return "###"
	case s.Sources.Has(c):
		return " " + strings.ToLower(s.proteins[c].String()) + " "
	case o.Type == NoOrgan:
		return " . "
	case o.Type == Basic || o.Type == Root:
		return fmt.Sprintf("%d%.1s ", o.Owner, o.Type)
	default:
		return fmt.Sprintf("%d%.1s%c", o.Owner, o.Type, "^>v<"[o.Facing])
	}
}
