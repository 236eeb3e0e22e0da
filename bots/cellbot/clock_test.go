package cellbot

import (
	"testing"
	"testing/synctest"
	"time"
)

func TestWallClockExpires(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		clock := NewWallClock()
		for firstTurn, allowed := range map[bool]time.Duration{true: 900 * time.Millisecond, false: 35 * time.Millisecond} {
			clock.Start(firstTurn)
			time.Sleep(allowed - time.Millisecond)
			early := clock.Expired()
			time.Sleep(2 * time.Millisecond)
			if early || !clock.Expired() {
				t.Errorf("first turn %v: the clock does not expire at %v", firstTurn, allowed)
			}
		}
	})
}
