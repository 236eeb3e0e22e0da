package cellularena

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"
)

// maxInputNumber is far above any real id or stock, and leaves room to add to one.
const maxInputNumber = 1 << 24

// Reader is the bot's side of the protocol. The input names no seat and no
// turn, so the reader is always player 0, and the Reader counts the turns.
type Reader struct {
	in            *bufio.Reader
	width, height int
	turn          int
	parentIDs     [NumCells]int32

	lineNumber int
	rest       []byte // what is unread of the line
	err        error  // the first failure; after it nothing more is read
}

// NewReader returns a Reader at the start of a game's input.
func NewReader(in io.Reader) *Reader {
	const holdsAnyTurn = 1 << 14
	return &Reader{in: bufio.NewReaderSize(in, holdsAnyTurn)}
}

// Await blocks until more input has arrived, which is when a turn's time starts
// to run. It returns io.EOF if the input has ended.
func (r *Reader) Await() error {
	_, err := r.in.Peek(1)
	return err
}

// ReadTurn reads one turn's input into s, and before the first turn the header.
// It returns io.EOF if the input ends between two turns.
func (r *Reader) ReadTurn(s *State) error {
	if r.err != nil {
		return r.err
	}
	if err := r.Await(); err != nil {
		return err
	}
	if r.turn == 0 {
		r.readHeader()
	}
	if r.err != nil {
		return r.err
	}
	s.wipe(r.width, r.height)
	s.Turn = r.turn
	r.turn++

	r.nextLine()
	for n := r.number("number of cells", 0, r.width*r.height); n > 0 && r.err == nil; n-- {
		r.readCell(s)
	}
	r.linkParents(s)
	for player := range s.Stock {
		r.nextLine()
		for p := range s.Stock[player] {
			s.Stock[player][p] = int32(r.number("stock", 0, maxInputNumber))
		}
	}
	r.nextLine()
	if n, roots := r.number("number of organisms", 0, NumCells), s.Organisms(0); n != roots {
		r.fail(fmt.Errorf("%d organisms are announced, but %d are on the board", n, roots))
	}
	r.endLine()
	return r.err
}

func (r *Reader) readHeader() {
	r.nextLine()
	r.width = r.number("width", 1, MaxWidth)
	r.height = r.number("height", 1, MaxHeight)
}

// readCell reads a line "x y type owner id facing parentId rootId".
func (r *Reader) readCell(s *State) {
	r.nextLine()
	x := r.number("x", 0, r.width-1)
	y := r.number("y", 0, r.height-1)
	kind := r.word("type")
	owner := r.number("owner", -1, 1)
	id := r.number("id", 0, maxInputNumber)
	facing := letterIndex(directionLetters, r.word("facing"))
	parentID := r.number("parent id", 0, maxInputNumber)
	rootID := r.number("root id", 0, maxInputNumber)

	c := CellAt(x, y)
	protein := letterIndex(proteinLetters[:NumProteins], kind)
	organType := organTypeNamed(string(kind))
	switch {
	case r.err != nil:
	case !s.Free.Has(c) || s.Sources.Has(c):
		r.fail(fmt.Errorf("cell (%d, %d) is listed twice", x, y))
	case string(kind) == "WALL":
		s.putWall(c)
	case protein >= 0:
		s.putSource(c, Protein(protein))
	case organType == NoOrgan:
		r.fail(fmt.Errorf("unknown type %q", string(kind)))
	case owner < 0 || facing < 0:
		r.fail(errors.New("an organ needs an owner (0 or 1) and a facing (N, E, S or W)"))
	default:
		r.parentIDs[c] = int32(parentID)
		s.putOrgan(c, Organ{
			ID: int32(id), RootID: int32(rootID), Parent: NoCell,
			Type: organType, Facing: Direction(facing), Owner: uint8(1 - owner),
		})
		if int32(id) > s.lastID {
			s.lastID = int32(id)
		}
	}
}

// linkParents turns parent ids into cells. A parent must be older than its
// child, which rules out cycles.
func (r *Reader) linkParents(s *State) {
	for cells := s.Owned[0].Or(s.Owned[1]); !cells.Empty(); {
		c := cells.Pop()
		o := &s.organs[c]
		if o.Type == Root {
			if o.RootID != o.ID {
				r.fail(fmt.Errorf("root %d names %d as its root", o.ID, o.RootID))
			}
			continue
		}
		for _, next := range c.Neighbours() {
			p := &s.organs[next]
			if s.Owned[o.Owner].Has(next) && p.ID == r.parentIDs[c] && p.ID < o.ID && p.RootID == o.RootID {
				s.hash ^= organKey(c, o)
				o.Parent = next
				s.hash ^= organKey(c, o)
			}
		}
		if o.Parent == NoCell {
			r.fail(fmt.Errorf("the parent of organ %d is not an older neighbour in its organism", o.ID))
		}
	}
}

// letterIndex returns the place of a one-letter word among letters, or -1.
func letterIndex(letters string, word []byte) int {
	if len(word) != 1 {
		return -1
	}
	return strings.IndexByte(letters, word[0])
}

func (r *Reader) fail(err error) {
	if r.err == nil {
		r.err = fmt.Errorf("input line %d: %w", r.lineNumber, err)
	}
}

func (r *Reader) nextLine() {
	r.endLine()
	if r.err != nil {
		return
	}
	r.lineNumber++
	line, err := r.in.ReadSlice('\n')
	r.rest = line
	switch {
	case err == io.EOF && len(line) == 0:
		r.fail(io.ErrUnexpectedEOF)
	case err == bufio.ErrBufferFull:
		r.fail(errors.New("the line is too long"))
	case err != nil && err != io.EOF:
		r.fail(err)
	}
}

func (r *Reader) endLine() {
	if extra := r.cutWord(); len(extra) > 0 {
		r.fail(fmt.Errorf("unexpected %q at the end", extra))
	}
}

func (r *Reader) cutWord() []byte {
	start := 0
	for start < len(r.rest) && r.rest[start] <= ' ' {
		start++
	}
	end := start
	for end < len(r.rest) && r.rest[end] > ' ' {
		end++
	}
	word := r.rest[start:end]
	r.rest = r.rest[end:]
	return word
}

func (r *Reader) word(name string) []byte {
	word := r.cutWord()
	if len(word) == 0 {
		r.fail(fmt.Errorf("the %s is missing", name))
	}
	return word
}

// number reads an integer from low to high. After a failure it returns low.
func (r *Reader) number(name string, low, high int) int {
	word := r.word(name)
	n, err := strconv.Atoi(string(word))
	if err != nil || n < low || n > high {
		r.fail(fmt.Errorf("the %s is %q, not a number from %d to %d", name, word, low, high))
		return low
	}
	return n
}
