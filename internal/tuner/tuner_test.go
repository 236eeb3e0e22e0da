package tuner

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"bottune/cmaes"
	"bottune/engine"
	"bottune/internal/arena"
	"bottune/internal/stats"
	"bottune/internal/store"
	"bottune/weights"
)

// A toy is a game in which a bot's strength, in Elo, is a known function of its weights.
type toy func(w []float64) float64

func (elo toy) Play(_ context.Context, job arena.Job) (arena.Result, error) {
	stream := uint64(0)
	for _, bot := range job.Seats {
		for _, w := range bot.Weights {
			stream = stream*1_000_003 + math.Float64bits(w)
		}
	}
	luck := rand.New(rand.NewPCG(uint64(job.Seed), stream))
	ours := elo(job.Seats[0].Weights)
	if len(job.Seats) == 1 {
		return arena.Result{Scores: []float64{stats.Rate(ours) + 0.05*luck.NormFloat64()}}, nil
	}
	const firstSeatEdge = 100
	if luck.Float64() < stats.Rate(ours+firstSeatEdge-elo(job.Seats[1].Weights)) {
		return arena.Result{Scores: []float64{1, 0}}, nil
	}
	return arena.Result{Scores: []float64{0, 1}}, nil
}

var toyTable = weights.Table{
	{Name: "plain", Initial: 0.2, Max: 1},
	{Name: "ratio", Initial: 1, Min: 0.01, Max: 100, Log: true},
	{Name: "whole", Initial: 1, Max: 4, Integer: true},
	{Name: "fixed", Initial: 0.123456789, Max: 1, Frozen: true},
}

func bowl(w []float64) float64 {
	return -800*math.Pow(w[0]-0.7, 2) - 60*math.Pow(math.Log10(w[1])-1, 2) - 60*math.Abs(w[2]-3) - 500*w[3]
}

func flat([]float64) float64 { return 0 }

type quiet struct{ warnings []string }

func (*quiet) Begin(string, int, float64)     {}
func (*quiet) Played(float64)                 {}
func (*quiet) Mishap(arena.Job, arena.Result) {}
func (q *quiet) Warn(message string)          { q.warnings = append(q.warnings, message) }

func venue(seats int) store.Venue {
	return store.Venue{Game: engine.Game{Name: "toy", Seats: seats, Share: true}}
}

func newTuning(t testing.TB, elo toy, seats, games int) Tuning {
	folder, err := store.Create(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(folder.Close)
	plan := store.Plan{Venue: venue(seats), Seed: 1, Duels: seats > 1, Horizon: games, Weights: toyTable, Start: arena.Bot{Weights: toyTable.Initial()}}
	return Tuning{
		Folder: folder, Runner: arena.Pool{elo, elo}, Observer: new(quiet),
		Settings: store.Settings{Plan: plan, Budget: store.Budget{Games: games, CheckGames: 200}, TimeScale: 1},
	}
}

func finish(t testing.TB, tuning Tuning) store.Result {
	t.Helper()
	result, err := tuning.Run(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func vectorIn(t *testing.T, tuning Tuning, name string) []float64 {
	t.Helper()
	file, err := toyTable.Read("toy", tuning.Folder.Path(name))
	if err != nil {
		t.Fatal(err)
	}
	return file.Vector
}

func TestEveryOptimizerFindsTheOptimum(t *testing.T) {
	for _, method := range cmaes.Methods() {
		for seats := 1; seats <= 2; seats++ {
			tuning := newTuning(t, bowl, seats, 6000)
			tuning.Settings.Plan.Optimizer = string(method)
			result := finish(t, tuning)
			w := vectorIn(t, tuning, store.WeightsFile)
			lost := bowl([]float64{0.7, 10, 3, w[3]}) - bowl(w)
			if result.Verdict.Result != store.Better || lost > 40 || w[2] != 3 || w[3] != toyTable[3].Initial || result.Games > 6000 {
				t.Errorf("%s, %d seats: %s with %v, %.0f Elo short after %d games", method, seats, result.Verdict.Result, w, lost, result.Games)
			}
		}
	}
}

func TestThePoolHoldsTheStartAndChampionsFromBothSeats(t *testing.T) {
	tuning := newTuning(t, bowl, 2, 3000)
	result := finish(t, tuning)
	met, tuningSeeds := map[string][2]int{}, map[int64]bool{}
	for r := range store.Records(tuning.Folder.Dir, store.GamesFile) {
		kind := strings.Fields(r.Opponent)[0]
		seats := met[kind]
		seats[r.Seat]++
		met[kind], tuningSeeds[r.Seed] = seats, true
	}
	total := 0
	for _, kind := range []string{StartName, ChampionName, MirrorName} {
		if seats := met[kind]; min(seats[0], seats[1]) < max(1, max(seats[0], seats[1])*2/3) {
			t.Errorf("games against %s by seat: %v", kind, seats)
		}
		total += met[kind][0] + met[kind][1]
	}
	if total != result.Games {
		t.Errorf("%d games in the log, %d in the result", total, result.Games)
	}
	for r := range store.Records(tuning.Folder.Dir, store.CheckFile) {
		if tuningSeeds[r.Seed] {
			t.Fatalf("the check uses the tuning's seed %d", r.Seed)
		}
	}
}

func TestAnIntegerWeightKeepsBeingExplored(t *testing.T) {
	tuning := newTuning(t, bowl, 1, 10_000)
	result := finish(t, tuning)
	late, played := map[float64]int{}, 0
	for r := range store.Records(tuning.Folder.Dir, store.GamesFile) {
		if played++; played > result.Games-1000 {
			late[r.Weights[2]]++
		}
	}
	if late[2] < 50 || late[4] < 50 {
		t.Errorf("values tried in the last 1,000 games: %v", late)
	}
}

func TestAWorseAnswerLeavesTheStart(t *testing.T) {
	spike := func(w []float64) float64 {
		if slices.Equal(w, toyTable.Initial()) {
			return 400
		}
		return 0
	}
	tuning := newTuning(t, spike, 2, 300)
	if result := finish(t, tuning); result.Verdict.Result != store.Worse {
		t.Fatalf("verdict %+v", result.Verdict)
	}
	if !slices.Equal(vectorIn(t, tuning, store.WeightsFile), toyTable.Initial()) || slices.Equal(vectorIn(t, tuning, store.TunedFile), toyTable.Initial()) {
		t.Error("weights.json should hold the start, and tuned.json the answer")
	}
}

func TestNothingToGainIsRarelyCalledBetter(t *testing.T) {
	const runs = 200
	for seats := 1; seats <= 2; seats++ {
		better := 0
		for seed := range int64(runs) {
			tuning := newTuning(t, flat, seats, 100)
			tuning.Settings.Plan.Seed, tuning.Settings.Budget.CheckGames = seed, 100
			if finish(t, tuning).Verdict.Result == store.Better {
				better++
			}
			tuning.Folder.Close()
		}
		t.Logf("%d seats: better in %d of %d runs", seats, better, runs)
		if better > runs/20 {
			t.Errorf("%d seats: better in %d of %d runs", seats, better, runs)
		}
	}
}

// counting plays so many games and then fails.
type counting struct {
	toy
	played, limit int
}

var errPowerCut = errors.New("power cut")

func (c *counting) Play(ctx context.Context, job arena.Job) (arena.Result, error) {
	if c.played++; c.played > c.limit {
		return arena.Result{}, errPowerCut
	}
	return c.toy.Play(ctx, job)
}

func TestAStoppedOrExtendedRunEqualsAnUnbrokenOne(t *testing.T) {
	for _, method := range cmaes.Methods() {
		unbroken, broken := newTuning(t, bowl, 2, 1500), newTuning(t, bowl, 2, 1500)
		unbroken.Settings.Plan.Optimizer, broken.Settings.Plan.Optimizer = string(method), string(method)
		finish(t, unbroken)

		broken.Settings.Budget.Games = 400
		finish(t, broken)
		broken.Settings.Budget.Games = 1500
		for err := errPowerCut; err != nil; {
			broken.Runner = arena.Pool{&counting{toy: bowl, limit: 137}}
			if _, err = broken.Run(t.Context()); err != nil && !errors.Is(err, errPowerCut) {
				t.Fatal(err)
			}
		}
		for _, name := range []string{store.WeightsFile, store.GamesFile, store.CheckFile} {
			want, _ := os.ReadFile(unbroken.Folder.Path(name))
			if got, _ := os.ReadFile(broken.Folder.Path(name)); len(want) == 0 || string(got) != string(want) {
				t.Errorf("%s: %s differs", method, name)
			}
		}
	}
}

func TestResumingReadsNoOldGames(t *testing.T) {
	tuning := newTuning(t, bowl, 2, 2000)
	before := finish(t, tuning)
	// With the whole log overwritten, any reading of it would show.
	if err := os.WriteFile(tuning.Folder.Path(store.GamesFile), make([]byte, tuning.Folder.Size(store.GamesFile)), 0o600); err != nil {
		t.Fatal(err)
	}
	player := &counting{toy: bowl, limit: math.MaxInt}
	tuning.Runner = arena.Pool{player}
	if after := finish(t, tuning); after.Games != before.Games || player.played > 3 {
		t.Errorf("%d games became %d, with %d played again", before.Games, after.Games, player.played)
	}
}

func TestAChangedBotIsRefused(t *testing.T) {
	tuning := newTuning(t, bowl, 1, 100)
	finish(t, tuning)
	tuning.Runner = arena.Pool{toy(flat)}
	if _, err := tuning.Run(t.Context()); !errors.As(err, new(store.Refusal)) || !strings.Contains(err.Error(), "--from") {
		t.Errorf("got %v", err)
	}
}
