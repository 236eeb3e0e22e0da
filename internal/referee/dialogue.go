package referee

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"time"

	"bottune/internal/clock"
	"bottune/internal/document"
	"bottune/internal/game"
	"bottune/internal/process"
	"bottune/internal/scores"
)

// A dialogue is one game in cg-brutaltester's old protocol, where we start the bots and pass
// lines between them and the referee:
//
//	we:       ###Seed N, ###Start SEATS
//	referee:  ###Input K      the lines up to the next ### are for bot K, from 0
//	          ###Output K N   it wants N lines of bot K
//	          ###Error K why  bot K has failed; this line may also come on stderr
//	          ###End 1 02     groups of seats, best first; each group is a tie
type dialogue struct {
	referee *process.Bot
	seats   []dialogueSeat
	limit   time.Duration // for all of the referee's and the bots' turns
	watch   *clock.Stopwatch
	reply   []byte // not yet sent to the referee
	faults  []game.Fault
	echo    io.Writer
	testing bool // whether the referee knows ###Seed
}

type dialogueSeat struct {
	bot         *process.Bot
	input       []byte // is sent when an answer is due, so that the bot's time starts then
	limit, turn time.Duration
	gone        bool // it crashed, hung or flooded
}

func (d *dialogue) close() {
	for _, seat := range d.seats {
		seat.bot.Close()
	}
	if d.referee != nil {
		d.referee.Close()
	}
}

func (d *dialogue) result(places []int) (result game.Result) {
	result.Faults = d.faults
	for seat, place := range places {
		if d.seats[seat].gone {
			place = len(places)
		}
		result.Scores = append(result.Scores, float64(len(places)-place))
		result.Details.SeatSeconds = append(result.Details.SeatSeconds, d.seats[seat].bot.Waited().Seconds())
	}
	result.Details.Read = scores.List(result.Scores...) + " from the order of the seats in ###End"
	return result
}

// run plays to the end, and returns each seat's place, from 0. Its error reads on from "the referee".
func (d *dialogue) run() (places []int, err error) {
	var listener *dialogueSeat
	for d.standing() > 1 {
		line, err := d.nextLine()
		if err != nil {
			return nil, err
		}
		if !strings.HasPrefix(line, "###") {
			if listener != nil && !listener.gone {
				listener.input = append(append(listener.input, line...), '\n')
			}
			continue
		}
		listener = nil
		words := append(strings.Fields(line), "", "")
		seat, badSeat := strconv.Atoi(words[1])
		count, badCount := strconv.Atoi(words[2])
		switch known := badSeat == nil && 0 <= seat && seat < len(d.seats); {
		case words[0] == "###End":
			return readPlaces(line, len(d.seats))
		case words[0] == "###Input" && known:
			listener = &d.seats[seat]
		case words[0] == "###Output" && known && badCount == nil && 0 <= count && count <= maxAnswerLines:
			d.relay(seat, count)
			if d.testing && count > 0 && d.isAhead() {
				return nil, errOneLineAhead
			}
		case words[0] == "###Error" && known:
			d.report(seat, line)
		default:
			return nil, fmt.Errorf("printed %q, which is no command for a game of %d seats", document.Clip(line),
				len(d.seats))
		}
	}
	return make([]int, len(d.seats)), nil // the last bot standing has won
}

// maxAnswerLines is far more than any game asks of a bot in one turn.
const maxAnswerLines = 10_000

func (d *dialogue) standing() (count int) {
	for _, seat := range d.seats {
		if !seat.gone {
			count++
		}
	}
	return count
}

// nextLine sends the referee what is due, and waits for a line within what is left of the game's time.
func (d *dialogue) nextLine() (string, error) {
	left := d.limit - d.watch.Elapsed()
	_, _ = d.echo.Write(d.reply)
	lines, fault := d.referee.Ask(d.reply, 1, max(0, left))
	d.reply = d.reply[:0]
	switch {
	case left <= 0 || fault != nil && fault.Cause == game.Timeout:
		return "", fmt.Errorf("did not end within %v", d.limit)
	case fault != nil && fault.Cause == game.NoStart:
		return "", errors.New(fault.Detail + "\nIf it does not know ###Seed, set send_seed = false in the [referee].")
	case fault != nil:
		return "", errors.New(fault.Detail)
	}
	fmt.Fprintln(d.echo, lines[0])
	return lines[0], nil
}

// relay passes on a bot's answer. A bot that is gone answers with empty lines, so that the others play on.
func (d *dialogue) relay(seat, count int) {
	s, lines := &d.seats[seat], make([]string, count)
	if !s.gone {
		// Within half the game's time, a bot that hangs is blamed before the referee is.
		if answer, fault := s.bot.Ask(s.input, count, min(s.limit, d.limit/2)); fault != nil {
			s.gone = true
			d.blame(seat, *fault)
		} else {
			lines = answer
		}
		s.input, s.limit = s.input[:0], s.turn
	}
	for _, line := range lines {
		d.reply = append(append(d.reply, line...), '\n')
	}
}

// isAhead sends all but the last line that is due, and reports whether the referee goes on without it.
func (d *dialogue) isAhead() bool {
	const patience = 500 * time.Millisecond // it is running by now, and has only to read a move
	d.testing = false
	last := bytes.LastIndexByte(d.reply[:len(d.reply)-1], '\n') + 1
	input := d.reply[:last]
	d.reply = d.reply[last:]
	_, _ = d.echo.Write(input)
	began := d.watch.Elapsed()
	defer func() { d.limit += d.watch.Elapsed() - began }()
	for d.watch.Elapsed()-began < patience {
		line, spoke := d.referee.Listen(input, patience)
		if !spoke || strings.HasPrefix(line, "###") {
			return spoke
		}
		input = nil
	}
	return false
}

func (d *dialogue) report(seat int, line string) {
	detail := fmt.Sprintf("failed, says the referee: %q", document.Clip(line))
	d.blame(seat, game.Fault{Cause: game.Reported, Detail: detail})
}

// blame keeps each seat's first fault, which is the cause of any others.
func (d *dialogue) blame(seat int, fault game.Fault) {
	fault.Seat = seat
	if !slices.ContainsFunc(d.faults, func(f game.Fault) bool { return f.Seat == seat }) {
		d.faults = append(d.faults, fault)
	}
}

// readPlaces reads the line ###End. Seats that it leaves out share the last place.
func readPlaces(line string, seats int) ([]int, error) {
	groups := strings.Fields(line)[1:]
	places := slices.Repeat([]int{len(groups)}, seats)
	for place, group := range groups {
		for _, digit := range group {
			seat := int(digit - '0')
			if seat < 0 || seat >= seats || places[seat] != len(groups) {
				return nil, fmt.Errorf("printed %q, which is no ranking of the seats 0 to %d", document.Clip(line),
					seats-1)
			}
			places[seat] = place
		}
	}
	if len(groups) == 0 {
		return nil, errors.New("printed ###End with no ranking")
	}
	return places, nil
}
