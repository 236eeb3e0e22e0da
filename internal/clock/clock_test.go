package clock

import (
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"
)

// pause makes it look as if no tick had come for a while.
func (s *Stopwatch) pause(length time.Duration) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.look()
	s.looked = s.looked.Add(-length)
}

func TestAPauseIsNotCounted(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := Start()
		time.Sleep(3 * time.Second)
		s.pause(time.Hour)
		time.Sleep(2 * time.Second)
		s.Stop()
		time.Sleep(tick)
		if lost := 5*time.Second - s.Elapsed(); lost < 0 || lost > tick || s.Paused() != time.Hour+lost {
			t.Errorf("%v elapsed and %v paused", s.Elapsed(), s.Paused())
		}
	})
}

func TestAnAlarmRingsOnTime(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := Start()
		defer s.Stop()
		for _, after := range []time.Duration{0, time.Millisecond, tick, 2*tick + 1, time.Minute} {
			began, rang := time.Now(), make(chan time.Time)
			s.SetAlarm(after, func() { rang <- time.Now() })
			if took := (<-rang).Sub(began); took != after || s.ClearAlarm() {
				t.Errorf("an alarm in %v rang in %v", after, took)
			}
		}
	})
}

func TestAnAlarmWaitsOutAPause(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := Start()
		defer s.Stop()
		var rang atomic.Bool
		s.SetAlarm(time.Second, func() { rang.Store(true) })
		s.pause(time.Hour)
		time.Sleep(time.Second - tick)
		if !s.ClearAlarm() {
			t.Error("the pause set it off")
		}
		if time.Sleep(time.Minute); rang.Load() {
			t.Error("it rang after it was cleared")
		}
	})
}
