package cli

import (
	"testing"
	"time"
)

func TestALiveReportTakesAHundredthOfTheTime(t *testing.T) {
	for _, cost := range []time.Duration{time.Millisecond, 3 * time.Second} {
		now, writes := time.Time{}, 0
		rewrite := nowAndThen(func() time.Time { return now }, func() { now, writes = now.Add(cost), writes+1 })
		for range 3600 {
			now = now.Add(time.Second)
			rewrite()
		}
		if writes < 10 || writes > 720 || time.Duration(writes)*cost > 37*time.Second {
			t.Errorf("%d writes of %v in an hour", writes, cost)
		}
	}
}
