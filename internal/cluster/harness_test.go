package cluster

import (
	"context"
	"fmt"
	"strings"
	"sync"
	"testing"
	"time"

	"bottune/internal/game"
	"bottune/internal/playable"
	"bottune/internal/played"
	"bottune/tuner"
	"bottune/weights"
)

const (
	testToken = "a token for tests"
	patience  = 2 * time.Minute // only turns a hang into a failure
)

// A simulation hosts a game with a player of the test's.
type simulation struct {
	playable.Host
	play tuner.Player
}

func (s simulation) NewPlayer(float64) game.Player { return s.play }
func (s simulation) Played() played.Record         { return played.Record{} }

// echo scores a game with its seed, which shows a result that is matched to the wrong job.
func echo(_ context.Context, job tuner.Job) (tuner.Result, error) {
	return tuner.Result{Scores: []float64{float64(job.Seed)}}, nil
}

func simulated(name string, table weights.Table, play tuner.Player) Game {
	return NewGame(playable.Game{Host: simulation{play: play}, Game: tuner.Game{Name: name, Seats: 1}, Weights: table, InProcess: true}, nil)
}

func toy(play tuner.Player) Game { return simulated("toy", weights.Table{{Name: "a", Max: 1}}, play) }

func jobsFor(game Game, firstSeed, count int) []tuner.Job {
	jobs := make([]tuner.Job, count)
	for i := range jobs {
		bot := tuner.Bot{Name: "candidate", Weights: game.Weights.Initial(), Search: playable.Fast}
		jobs[i] = tuner.Job{Game: game.Name, Seed: int64(firstSeed + i), Seats: []tuner.Bot{bot}}
	}
	return jobs
}

func poolOf(game Game, players int) tuner.Pool {
	return game.newPool(players, 1)
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func startServer(t testing.TB) *Server {
	s := must(Serve(Address{Host: "127.0.0.1"}, Verifier(testToken), nil))
	t.Cleanup(s.Close)
	return s
}

func (s *Server) workerLink() Link { return Link{URL: s.Address.String(), Token: testToken} }

// A diary collects messages from any goroutine.
type diary struct {
	mu   sync.Mutex
	text strings.Builder
}

func (d *diary) write(message string) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.text.WriteString(message + "\n")
}

func (d *diary) String() string {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.text.String()
}

func startCoordinator(t testing.TB, link Link, game Game, players int) (*Coordinator, *diary) {
	said := new(diary)
	c := must(Coordinate(t.Context(), Options{Link: link, Game: game, Local: poolOf(game, players), TimeScale: 1, Tell: said.write, Warn: said.write}))
	t.Cleanup(c.Close)
	return c, said
}

// startWorker returns a function that waits for the worker's end.
func startWorker(t testing.TB, link Link, name string, slots int, game Game) (wait func() error) {
	ended := make(chan error, 1)
	go func() {
		ended <- Worker{Link: link, Name: name, Slots: slots, Games: []Game{game}, Tell: func(string) {}}.Work(t.Context())
	}()
	wait = sync.OnceValue(func() error { return <-ended })
	t.Cleanup(func() { _ = wait() })
	return wait
}

func await(t testing.TB, what string, happened func() bool) {
	t.Helper()
	for deadline := time.Now().Add(patience); !happened(); time.Sleep(time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting for %s", what)
		}
	}
}

func (c *Coordinator) awaitSlots(t testing.TB, slots int) {
	t.Helper()
	await(t, "workers to join", func() bool {
		c.mu.Lock()
		defer c.mu.Unlock()
		return c.slots() == slots
	})
}

// expectEchoes runs a batch, and checks that each job's own result comes once, in order.
func expectEchoes(t testing.TB, runner tuner.Runner, jobs []tuner.Job) {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), patience)
	defer cancel()
	next := 0
	err := runner.Run(ctx, jobs, func(i int, result tuner.Result) error {
		if i != next || len(result.Scores) != 1 || result.Scores[0] != float64(jobs[i].Seed) {
			t.Errorf("delivery %d is %v for job %d, of seed %d", next, result, i, jobs[i].Seed)
		}
		next++
		return nil
	})
	if err != nil || next != len(jobs) {
		t.Errorf("%d of %d results, and the error %v", next, len(jobs), err)
	}
}

func expectText(t testing.TB, got any, want string) {
	t.Helper()
	if text := fmt.Sprint(got); !strings.Contains(text, want) {
		t.Errorf("%q does not say %q", text, want)
	}
}
