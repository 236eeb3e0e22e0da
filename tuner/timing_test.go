package tuner

import (
	"testing"

	"bottune/internal/game"
)

func TestABotIsSlowerOnlyIfItMayNearTheLimit(t *testing.T) {
	for limit, want := range map[float64]bool{0: true, 5: true, 10: false} {
		var watch stopwatch
		for i := range 10 {
			timed := func(seconds float64) Record {
				details := game.Details{Seconds: seconds + float64(i)/100, Limit: limit}
				return Record{Bots: []string{"bot"}, Result: Result{Details: details}}
			}
			watch.add([]Record{timed(3), timed(1)})
		}
		if watch.timing().Slower != want {
			t.Errorf("with a limit of %v s, slower is not %v", limit, want)
		}
	}
}
