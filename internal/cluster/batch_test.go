package cluster

import (
	"maps"
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"

	"bottune/tuner"
)

// Whatever is lost, recalled or late, each game counts once, and no command is ever shipped.
func TestEveryGameCountsOnce(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		jobs := jobsFor(toy(echo), 0, rapid.IntRange(1, 80).Draw(t, "games"))
		players := crew{room: 1 << 20, local: rapid.IntRange(0, 2).Draw(t, "local"), remote: rapid.IntRange(1, 6).Draw(t, "remote")}
		if players.local > 0 {
			jobs[0].Seats[0].Command = []string{"./bot"}
		}
		b, p, now := newBatch(t.Context(), 1, jobs), pace{game: 5 * time.Millisecond}, time.Now()
		counted := make([]int, len(jobs))
		finish := func(game int) {
			if b.finish(game, tuner.Result{}) {
				counted[game]++
			}
		}
		var lastID int64
		lost := map[int64]bool{}
		step := func(fate string) {
			for _, c := range b.ship(now, p, players, lastID) {
				lastID = c.ID
				for i, game := range b.sent[c.ID].games {
					if c.Jobs[i].Seed != int64(game) || isProgram(jobs[game].Seats[0]) || b.results[game] != nil {
						t.Fatalf("game %d is shipped as %v", game, c.Jobs[i])
					}
				}
			}
			if players.local > 0 && fate == "played" {
				if game, found := b.takeLocal(now, p); found {
					finish(game)
				}
			}
			open := slices.DeleteFunc(slices.Sorted(maps.Keys(b.sent)), func(id int64) bool { return lost[id] })
			if len(open) == 0 || fate == "late" {
				now = now.Add(time.Hour)
				return
			}
			switch id := rapid.SampledFrom(open).Draw(t, "chunk"); fate {
			case "lost":
				lost[id] = true
			case "recalled":
				b.recall(id)
			case "played":
				for _, game := range b.sent[id].games {
					finish(game)
				}
				delete(b.sent, id)
			}
		}
		for _, fate := range rapid.SliceOfN(rapid.SampledFrom([]string{"played", "lost", "recalled", "late"}), 0, 60).Draw(t, "fates") {
			step(fate)
		}
		for steps := 0; len(b.ready(0)) < len(jobs); steps++ {
			if step("played"); steps > 100*len(jobs) {
				t.Fatalf("stuck with %v fresh and %v out", b.fresh, b.out)
			}
		}
		if !slices.Equal(counted, slices.Repeat([]int{1}, len(jobs))) {
			t.Fatalf("the games counted %v times", counted)
		}
	})
}

func TestAGameIsReplayedOnlyWhenOverdue(t *testing.T) {
	b, p, began := newBatch(t.Context(), 1, jobsFor(toy(echo), 0, 1)), pace{game: time.Second}, time.Now()
	for i, step := range []struct {
		after   time.Duration
		shipped int
	}{{0, 1}, {time.Second, 0}, {3 * time.Second, 1}, {6 * time.Second, 0}, {8 * time.Second, 1}} {
		if chunks := b.ship(began.Add(step.after), p, crew{room: 1 << 20, remote: 4}, int64(i)); len(chunks) != step.shipped {
			t.Errorf("after %v, %d chunks are shipped, want %d", step.after, len(chunks), step.shipped)
		}
	}
}

func TestIdleLocalPlayersComeFirst(t *testing.T) {
	b := newBatch(t.Context(), 1, jobsFor(toy(echo), 0, 5))
	if chunks := b.ship(time.Now(), pace{}, crew{room: 1 << 20, local: 4, idle: 4, remote: 64}, 0); len(chunks) != 1 {
		t.Errorf("%d of 5 games are shipped past 4 idle players", len(chunks))
	}
}
