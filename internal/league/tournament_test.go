package league

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"bottune/tuner"
)

// newTournament has bots, named by letters, that play as a function says. Warnings fail the test.
func newTournament(t *testing.T, seats int, names string, play func(tuner.Job) tuner.Result) Tournament {
	n := Tournament{
		Dir: t.TempDir(), Game: tuner.Game{Seats: seats, Relative: seats == 1}, Key: "game", Budget: fixed(20), Limit: 1, Runner: tuner.Parallel(play),
		Job: func(gameCase int) tuner.Job { return tuner.Job{Seed: Seed(gameCase)} },
		Hooks: tuner.Hooks{
			Begin: func(string, int, float64) {}, Played: func(float64) {}, Fault: func(tuner.Job, tuner.Result) {},
			Scored: func(tuner.Job, tuner.Record) {},
			Warn:   func(message string) { t.Error(message) },
		},
	}
	for _, name := range strings.Split(names, "") {
		n.Entrants = append(n.Entrants, Entrant{tuner.Bot{Name: name}, name})
	}
	return n
}

func laterLetterWins(job tuner.Job) (r tuner.Result) {
	for _, bot := range job.Seats {
		r.Scores = append(r.Scores, float64(bot.Name[0]))
	}
	return r
}

func expectPlayed(t *testing.T, n Tournament, want int) Table {
	t.Helper()
	table, err := n.Play(context.Background())
	if err != nil || table.Played != want {
		t.Fatalf("played %d games, want %d: %v", table.Played, want, err)
	}
	return table
}

func TestGamesAreKeptByKey(t *testing.T) {
	n := newTournament(t, 2, "ab", laterLetterWins)
	expectPlayed(t, n, 20)
	n.Entrants = []Entrant{{tuner.Bot{Name: "renamed"}, "b"}, n.Entrants[0]}
	if table := expectPlayed(t, n, 0); table.Bots[0].Name != "renamed" || table.Bots[0].Against[1].Wins != 20 {
		t.Errorf("got %+v", table)
	}
	n.Entrants[0].Key = "edited"
	expectPlayed(t, n, 20)
	n.Key = "another referee"
	expectPlayed(t, n, 20)
	n.Key, n.Entrants[0].Key = "game", "b"
	expectPlayed(t, n, 0)
}

func TestInputsAreKeptByContent(t *testing.T) {
	n := newTournament(t, 1, "ab", laterLetterWins)
	n.Inputs = []string{"x", "y", "z"}
	expectPlayed(t, n, 6)
	n.Inputs = []string{"new", "z", "x"}
	if table := expectPlayed(t, n, 2); table.Bots[0].Games != 3 {
		t.Errorf("got %+v", table)
	}
}

func TestDamageCostsOnlyItsOwnGames(t *testing.T) {
	n := newTournament(t, 2, "ab", laterLetterWins)
	expectPlayed(t, n, 20)
	path := filepath.Join(n.Dir, LogFile)
	log, _ := os.ReadFile(path)
	write := func(text string) {
		if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	write(string(log[:len(log)-9]))
	expectPlayed(t, n, 1)

	var warning string
	n.Hooks.Warn = func(message string) { warning = message }
	write(strings.Replace(string(log), `"scores":[`, `"scores":[1,`, 1))
	if expectPlayed(t, n, 1); !strings.Contains(warning, "games.jsonl:1 is damaged") {
		t.Errorf("got the warning %q", warning)
	}
	write(strings.Replace(string(log), `"format":1`, `"format":2`, 1))
	if _, err := n.Play(context.Background()); err == nil || !strings.Contains(err.Error(), "format 2 is newer") {
		t.Errorf("got %v", err)
	}
}

func TestABrokenRefereeLeavesNothingInTheLog(t *testing.T) {
	for _, games := range []int{2, 100} {
		n := newTournament(t, 1, "ab", func(tuner.Job) tuner.Result { return tuner.Result{Failure: "no java"} })
		n.Budget = fixed(games)
		if _, err := n.Play(context.Background()); err == nil || !strings.Contains(err.Error(), "no java") {
			t.Errorf("got %v", err)
		}
		n.Runner = tuner.Parallel(laterLetterWins)
		expectPlayed(t, n, 2*games)
	}
}

func TestFailedGamesCountUntilTheLimitIsRaised(t *testing.T) {
	n := newTournament(t, 1, "ab", func(job tuner.Job) tuner.Result {
		if job.Seats[0].Name == "b" && job.Seed%2 == 0 {
			return tuner.Result{Failure: "timed out"}
		}
		return laterLetterWins(job)
	})
	var warning string
	n.Hooks.Warn = func(message string) { warning = message }
	expectPlayed(t, n, 40)
	if !strings.Contains(warning, "goes on: they follow the weights of b") {
		t.Errorf("got the warning %q", warning)
	}
	if b := expectPlayed(t, n, 0).Bots[1]; b.Name != "b" || b.Failures != 10 || b.Games != 20 || b.Mean < 0.499 || b.Mean > 0.501 {
		t.Errorf("got %+v", b)
	}
	n.Limit, n.Runner = 2, tuner.Parallel(laterLetterWins)
	if b := expectPlayed(t, n, 10).Bots[0]; b.Name != "b" || b.Mean != 1 {
		t.Errorf("got %+v", b)
	}
	n.Limit = 1 // the later result still stands
	if b := expectPlayed(t, n, 0).Bots[0]; b.Name != "b" || b.Mean != 1 {
		t.Errorf("got %+v", b)
	}
}
