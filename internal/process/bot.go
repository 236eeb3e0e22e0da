package process

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"sync/atomic"
	"time"

	"bottune/internal/game"
)

// Limits on a bot's output. Beyond them it is flooding.
const (
	MaxLine        = 64 << 10
	maxUnreadLines = 8192
	maxUnreadBytes = 1 << 20
)

// A Bot is a program that answers text with lines, turn after turn.
type Bot struct {
	*child
	lines    chan string // closed at the end of its output
	unread   atomic.Int64
	flooded  atomic.Bool
	late     atomic.Bool
	waited   time.Duration
	answer   []string
	answered bool
}

// StartBot starts a bot. The caller must Close it.
func StartBot(ctx context.Context, command Command) (*Bot, error) {
	c, err := start(ctx, command, tail)
	if err != nil {
		return nil, err
	}
	b := &Bot{child: c, lines: make(chan string, maxUnreadLines)}
	go b.readLines()
	return b, nil
}

// timeOut kills a late bot, which is what unblocks a read or a write on every system.
func (b *Bot) timeOut() {
	b.late.Store(true)
	b.kill()
}

func (b *Bot) readLines() {
	defer close(b.lines)
	scanner := bufio.NewScanner(b.stdout)
	scanner.Buffer(nil, MaxLine)
	flooding := false
	for !flooding && scanner.Scan() {
		line := scanner.Text()
		flooding = b.unread.Add(int64(len(line))) > maxUnreadBytes || len(b.lines) == cap(b.lines)
		if !flooding {
			b.lines <- line
		}
	}
	if flooding || errors.Is(scanner.Err(), bufio.ErrTooLong) {
		b.flooded.Store(true)
		b.kill()
	}
}

// Ask sends input and waits for so many lines, which are valid until the next call.
// A fault, whose seat is left for the caller to fill in, ends the bot.
func (b *Bot) Ask(input []byte, lines int, limit time.Duration) ([]string, *game.Fault) {
	asked := b.watch.Elapsed()
	b.watch.SetAlarm(limit, b.timeOut)
	defer func() {
		b.watch.ClearAlarm()
		b.waited += b.watch.Elapsed() - asked
	}()
	_, _ = b.stdin.Write(input) // a bot that has stopped reading is judged by what it prints
	b.answer = b.answer[:0]
	for len(b.answer) < lines {
		line, open := <-b.lines
		if !open {
			return nil, b.fault(limit)
		}
		b.unread.Add(-int64(len(line)))
		b.answer = append(b.answer, line)
		b.answered = true
	}
	if b.flooded.Load() || b.late.Load() {
		return nil, b.fault(limit)
	}
	return b.answer, nil
}

// Listen sends input, and returns a line if one comes within a short time. Unlike Ask, it takes silence for no fault.
func (b *Bot) Listen(input []byte, wait time.Duration) (line string, spoke bool) {
	_, _ = b.stdin.Write(input)
	select {
	case line, spoke = <-b.lines:
		b.unread.Add(-int64(len(line)))
	case <-time.After(wait):
	}
	return line, spoke
}

// Waited returns how long all calls of Ask have taken together.
func (b *Bot) Waited() time.Duration { return b.waited }

// fault works out why the bot's output ended.
func (b *Bot) fault(limit time.Duration) *game.Fault {
	<-b.exited // at the latest when the alarm rings
	<-b.errDone
	var fault game.Fault
	switch {
	case b.flooded.Load():
		fault = game.Fault{Cause: game.Flood, Detail: "printed far more than it was asked for"}
	case b.late.Load():
		fault = game.Fault{Cause: game.Timeout,
			Detail: fmt.Sprintf("gave no answer within %v", limit.Round(time.Millisecond))}
	case b.answered:
		fault = game.Fault{Cause: game.Crash, Detail: "ended early with " + b.state.String()}
	default:
		fault = game.Fault{Cause: game.NoStart, Detail: "ended before its first answer with " + b.state.String()}
	}
	fault.Detail += Excerpt("stderr", b.errText)
	return &fault
}

// Tell sends input that needs no answer, such as the word that the game is over.
func (b *Bot) Tell(input []byte) {
	const patience = 100 * time.Millisecond
	b.Ask(input, 0, patience)
}

// Close ends the bot and all that it started, and returns the CPU time that it used.
func (b *Bot) Close() time.Duration {
	// A moment to see the end of its input and leave by itself, so that it can flush its own logs.
	const grace = 5 * time.Millisecond
	closeAll(b.stdin)
	b.watch.SetAlarm(grace, b.kill)
	<-b.exited
	b.stop()
	return b.state.UserTime() + b.state.SystemTime()
}
