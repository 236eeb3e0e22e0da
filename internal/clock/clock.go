// Package clock measures time without the pauses in which this process was stopped, as by Ctrl-Z,
// or the machine slept.
//
// No system has a clock that leaves out both. So a running Stopwatch looks at the time often, and
// takes a long gap between two looks for a pause.
package clock

import (
	"sync"
	"time"
)

const (
	tick = 25 * time.Millisecond
	// shortestPause is more than a busy machine delays a tick by, and less than a person pauses for.
	shortestPause = 200 * time.Millisecond
)

// A Stopwatch counts the time for which the process has been awake. Any goroutine may use it.
type Stopwatch struct {
	mu              sync.Mutex
	timer           *time.Timer // nil once stopped
	looked          time.Time
	elapsed, paused time.Duration
	alarm           func() // nil if none is set
	alarmAt         time.Duration
}

// Start returns a running Stopwatch. The caller must Stop it.
func Start() *Stopwatch {
	s := &Stopwatch{looked: time.Now()}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.timer = time.AfterFunc(tick, s.onTick)
	return s
}

// Elapsed returns the time since Start, less the pauses.
func (s *Stopwatch) Elapsed() time.Duration {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.look()
	return s.elapsed
}

// Paused returns the length of the pauses since Start.
func (s *Stopwatch) Paused() time.Duration {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.look()
	return s.paused
}

// SetAlarm calls ring, in a goroutine of its own, once so much more time has elapsed.
// It replaces an earlier alarm.
func (s *Stopwatch) SetAlarm(after time.Duration, ring func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.look()
	s.alarm, s.alarmAt = ring, s.elapsed+after
	if s.timer != nil && after < tick {
		s.timer.Reset(after)
	}
}

// ClearAlarm cancels the alarm, and reports whether it had yet to ring.
func (s *Stopwatch) ClearAlarm() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	pending := s.alarm != nil
	s.alarm = nil
	return pending
}

// Stop ends the count. An alarm no longer rings.
func (s *Stopwatch) Stop() {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.timer != nil {
		s.look()
		s.timer.Stop()
		s.timer = nil
	}
}

func (s *Stopwatch) onTick() {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.timer == nil {
		return
	}
	s.look()
	next := tick
	if left := s.alarmAt - s.elapsed; s.alarm != nil && left > 0 {
		next = min(tick, left)
	} else if s.alarm != nil {
		go s.alarm()
		s.alarm = nil
	}
	s.timer.Reset(next)
}

func (s *Stopwatch) look() {
	if s.timer == nil {
		return
	}
	now := time.Now()
	// On Linux and macOS only the wall clock, which Round(0) selects, goes on while the machine sleeps.
	gap, wallGap := now.Sub(s.looked), now.Round(0).Sub(s.looked.Round(0))
	if longer := max(gap, wallGap); longer >= shortestPause {
		s.paused += longer
	} else {
		s.elapsed += gap
	}
	s.looked = now
}
