package cli

import (
	"fmt"
	"os"
	"strconv"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"bottune/internal/arena"
	"bottune/internal/phrase"
)

// A progress shows a bar on a terminal, and a plain line now and then anywhere else.
type progress struct {
	subject  *subject
	terminal bool
	bar      *progressbar.ProgressBar

	title            string
	games, played    int
	seconds          float64
	began, lastShown time.Time
	// workers, if set, tells who is playing, for the end of the line.
	workers  func() string
	reported map[string]int // mishaps so far, by bot and cause
}

const (
	barEvery     = 100 * time.Millisecond
	lineEvery    = 10 * time.Second
	barSteps     = 1000
	mishapsShown = 3 // of each kind; the rest are only counted
)

func (s *subject) newProgress() *progress {
	return &progress{subject: s, terminal: term.IsTerminal(int(os.Stderr.Fd())), reported: map[string]int{}}
}

func (p *progress) Begin(title string, games int, seconds float64) {
	p.finish()
	p.title, p.games, p.seconds, p.played = title, games, seconds, 0
	p.began, p.lastShown = time.Now(), time.Now()
	if p.terminal {
		p.bar = progressbar.NewOptions(barSteps, progressbar.OptionSetWriter(os.Stderr), progressbar.OptionSetWidth(12),
			progressbar.OptionSetPredictTime(false), progressbar.OptionSetElapsedTime(false), progressbar.OptionShowDescriptionAtLineEnd())
	}
}

func (p *progress) Played(strength float64) {
	p.played++
	if since := time.Since(p.lastShown); since < barEvery || !p.terminal && since < lineEvery {
		return
	}
	p.lastShown = time.Now()
	elapsed := time.Since(p.began).Seconds()
	done, count := 0.0, phrase.Count(p.played)
	if p.games > 0 {
		done, count = float64(p.played)/float64(p.games), count+"/"+phrase.Count(p.games)
	} else if p.seconds > 0 {
		done = min(1, elapsed/p.seconds)
	}
	left := time.Duration(elapsed * (1/max(done, 1e-6) - 1) * float64(time.Second)).Round(time.Second)
	rate := strconv.FormatFloat(float64(p.played)/elapsed, 'f', 1, 64)
	status := fmt.Sprintf("%s, %s/s, %v left", count, rate, left)
	if game := p.subject.venue.Game; strength != 0 {
		status = phrase.Measure(game, strength) + ", " + status
	}
	if p.workers != nil {
		status += "; " + p.workers()
	}
	if p.bar == nil {
		fmt.Fprintf(os.Stderr, "%s: %s\n", p.title, status)
		return
	}
	p.bar.Describe(fitLine(p.title + ": " + status))
	_ = p.bar.Set(min(int(done*barSteps), barSteps-1))
}

// fitLine keeps the end of a description, as a bar that wraps leaves a trail of lines.
func fitLine(text string) string {
	const barWidth = 23
	columns, _, err := term.GetSize(int(os.Stderr.Fd()))
	if runes, room := []rune(text), columns-barWidth; err == nil && room > 1 && len(runes) > room {
		return "…" + string(runes[len(runes)-room+1:])
	}
	return text
}

// finish takes the bar off the screen.
func (p *progress) finish() {
	if p.bar != nil {
		_ = p.bar.Clear()
		p.bar = nil
	}
}

func (p *progress) Warn(message string) { p.tell("warning: " + message) }

// tell prints a line without leaving a piece of the bar beside it.
func (p *progress) tell(message string) {
	if p.bar != nil {
		_ = p.bar.Clear()
	}
	fmt.Fprintln(os.Stderr, message)
}

func (p *progress) Mishap(job arena.Job, result arena.Result) {
	if result.Failure != "" {
		p.warnOf("failure", fmt.Sprintf("no result on seed %d: %s", job.Seed, result.Failure))
	}
	for _, fault := range result.Faults {
		message := describeFault(job, fault)
		if fault.Cause == arena.Timeout {
			message += "\n  A busy machine causes time-outs too: try fewer --workers or a larger --time-scale."
		}
		if again := p.subject.replayCommand(job); again != "" {
			message += "\n  To play it again: " + again
		}
		p.warnOf(job.Seats[fault.Seat].Name+string(fault.Cause), message)
	}
}

func (p *progress) warnOf(kind, message string) {
	if p.reported[kind]++; p.reported[kind] <= mishapsShown {
		p.Warn(message)
	}
}
