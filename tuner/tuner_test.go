package tuner

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"bottune/cmaes"
	"bottune/internal/stats"
	"bottune/internal/store"
	"bottune/weights"
)

// A toy is a game in which a bot's strength, in Elo, is a known function of its weights.
type toy func(w []float64) float64

func (elo toy) Play(_ context.Context, job Job) (Result, error) {
	stream := uint64(0)
	for _, bot := range job.Seats {
		for _, w := range bot.Weights {
			stream = stream*1_000_003 + math.Float64bits(w)
		}
	}
	luck := rand.New(rand.NewPCG(uint64(job.Seed), stream))
	ours := elo(job.Seats[0].Weights)
	if len(job.Seats) == 1 {
		return Result{Scores: []float64{stats.Rate(ours) + 0.05*luck.NormFloat64()}}, nil
	}
	const firstSeatEdge = 100
	if luck.Float64() < stats.Rate(ours+firstSeatEdge-elo(job.Seats[1].Weights)) {
		return Result{Scores: []float64{1, 0}}, nil
	}
	return Result{Scores: []float64{0, 1}}, nil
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

func toyGame(seats int) Game { return Game{Name: "toy", Seats: seats, Share: true} }

func newTuning(t testing.TB, elo toy, seats, games int) Run {
	folder, err := OpenFolder(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(folder.Close)
	plan := Plan{Game: toyGame(seats), Seed: 1, Horizon: games, Weights: toyTable}
	return Run{Plan: plan, Budget: Budget{Games: games, CheckGames: 200}, Runner: Pool{elo.Play, elo.Play}, Folder: folder, Repeatable: true}
}

func finish(t testing.TB, tuning Run) Summary {
	t.Helper()
	result, err := tuning.Tune(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func vectorIn(t *testing.T, tuning Run, name string) []float64 {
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
			tuning.Plan.Optimizer = method
			result := finish(t, tuning)
			w := vectorIn(t, tuning, store.WeightsFile)
			lost := bowl([]float64{0.7, 10, 3, w[3]}) - bowl(w)
			if result.Check.Verdict != Better || lost > 40 || w[2] != 3 || w[3] != toyTable[3].Initial || result.Games > 6000 {
				t.Errorf("%s, %d seats: %s with %v, %.0f Elo short after %d games", method, seats, result.Check.Verdict, w, lost, result.Games)
			}
		}
	}
}

func TestThePoolHoldsTheStartAndChampionsFromBothSeats(t *testing.T) {
	tuning := newTuning(t, bowl, 2, 3000)
	result := finish(t, tuning)
	met, tuningSeeds := map[Role][2]int{}, map[int64]bool{}
	for r := range Records(tuning.Folder.Path(store.GamesFile)) {
		kind := r.OpponentRole
		seats := met[kind]
		seats[r.Seat]++
		met[kind], tuningSeeds[r.Seed] = seats, true
	}
	total := 0
	for _, kind := range []Role{Start, Champion, Mirror} {
		if seats := met[kind]; min(seats[0], seats[1]) < max(1, max(seats[0], seats[1])*2/3) {
			t.Errorf("games against %s by seat: %v", kind, seats)
		}
		total += met[kind][0] + met[kind][1]
	}
	if total != result.Games {
		t.Errorf("%d games in the log, %d in the result", total, result.Games)
	}
	for r := range Records(tuning.Folder.Path(store.CheckFile)) {
		if tuningSeeds[r.Seed] {
			t.Fatalf("the check uses the tuning's seed %d", r.Seed)
		}
	}
}

func TestAnIntegerWeightKeepsBeingExplored(t *testing.T) {
	tuning := newTuning(t, bowl, 1, 10_000)
	result := finish(t, tuning)
	late, played := map[float64]int{}, 0
	for r := range Records(tuning.Folder.Path(store.GamesFile)) {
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
	if result := finish(t, tuning); result.Check.Verdict != Worse {
		t.Fatalf("verdict %+v", result.Check)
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
			tuning := Run{Plan: Plan{Game: toyGame(seats), Weights: toyTable, Seed: seed}, Budget: Budget{Games: 100, CheckGames: 100}, Runner: inTurn(toy(flat).Play)}
			if finish(t, tuning).Check.Verdict == Better {
				better++
			}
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

func (c *counting) Play(ctx context.Context, job Job) (Result, error) {
	if c.played++; c.played > c.limit {
		return Result{}, errPowerCut
	}
	return c.toy.Play(ctx, job)
}

func TestAnExtensionThatIsTooSmallNamesTheBudgetItNeeds(t *testing.T) {
	tuning, said := newTuning(t, bowl, 2, 400), ""
	tuning.Hooks.Warn = func(message string) { said += message }
	games := finish(t, tuning).Games
	tuning.Budget.Games = games + 1
	finish(t, tuning)
	if _, err := fmt.Sscanf(said, "nothing more is tuned: the next generation needs a budget of %d games", &tuning.Budget.Games); err != nil {
		t.Fatalf("the warnings are %q", said)
	}
	if got := finish(t, tuning).Games; got != tuning.Budget.Games || got <= games {
		t.Errorf("a budget of %d took the run from %d games to %d", tuning.Budget.Games, games, got)
	}
}

func TestAStoppedOrExtendedRunEqualsAnUnbrokenOne(t *testing.T) {
	for _, method := range cmaes.Methods() {
		unbroken, broken := newTuning(t, bowl, 2, 1500), newTuning(t, bowl, 2, 1500)
		unbroken.Plan.Optimizer, broken.Plan.Optimizer = method, method
		finish(t, unbroken)

		broken.Budget.Games = 400
		finish(t, broken)
		broken.Budget.Games = 1500
		for err := errPowerCut; err != nil; {
			broken.Runner = Pool{(&counting{toy: bowl, limit: 137}).Play}
			if _, err = broken.Tune(t.Context()); err != nil && !errors.Is(err, errPowerCut) {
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
	if err := os.WriteFile(tuning.Folder.Path(store.GamesFile), make([]byte, store.Size(tuning.Folder.Path(store.GamesFile))), 0o600); err != nil {
		t.Fatal(err)
	}
	player := &counting{toy: bowl, limit: math.MaxInt}
	tuning.Runner = Pool{player.Play}
	if after := finish(t, tuning); after.Games != before.Games || player.played > 3 {
		t.Errorf("%d games became %d, with %d played again", before.Games, after.Games, player.played)
	}
}

func TestAChangedBotIsRefused(t *testing.T) {
	tuning := newTuning(t, bowl, 1, 100)
	finish(t, tuning)
	tuning.Runner = Pool{toy(flat).Play}
	if _, err := tuning.Tune(t.Context()); !errors.Is(err, ErrCannotResume) || !strings.Contains(err.Error(), "have changed") {
		t.Errorf("got %v", err)
	}
}

func TestARunNeedsNoFolder(t *testing.T) {
	stored := newTuning(t, bowl, 2, 1000)
	loose := stored
	loose.Folder = nil
	want, got := finish(t, stored), finish(t, loose)
	if !slices.Equal(got.Weights, vectorIn(t, stored, store.WeightsFile)) || got.Check.Interval != want.Check.Interval {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestAnOpponentsNameDoesNotDecideItsRole(t *testing.T) {
	tuning := newTuning(t, bowl, 2, 400)
	tuning.Plan.Optimizer = cmaes.SPSA // whose pool always has the start too
	tuning.Plan.Opponents = []Bot{{Name: "start", Weights: []float64{0.7, 10, 3, 0}}}
	finish(t, tuning)
	logged := map[Role]int{}
	for r := range Records(tuning.Folder.Path(store.GamesFile)) {
		logged[r.OpponentRole]++
	}
	saved, err := Inspect(tuning.Folder.Dir)
	if err != nil || len(saved.Totals.Opponents) != 2 || saved.Summary.Others[0].OpponentRole != Opponent {
		t.Fatalf("got %+v, %v", saved, err)
	}
	for _, total := range saved.Totals.Opponents {
		if total.Games != logged[total.Role] {
			t.Errorf("%+v, and the log has %v", total, logged)
		}
	}
}

func TestSlipsInAProgramGetErrors(t *testing.T) {
	scoring := func(scores ...float64) Runner { return Parallel(func(Job) Result { return Result{Scores: scores} }) }
	for want, spoil := range map[string]func(*Run){
		"no weight to tune":      func(r *Run) { r.Plan.Weights = nil },
		"positive number":        func(r *Run) { r.Budget = Budget{} },
		"1 values for 4 weights": func(r *Run) { r.Plan.Start.Weights = []float64{0} },
		"0 values for 4 weights": func(r *Run) { r.Plan.Opponents = []Bot{{}} },
		"unknown optimiser":      func(r *Run) { r.Plan.Optimizer = "guess" },
		"no Runner":              func(r *Run) { r.Runner = nil },
		"no players":             func(r *Run) { r.Runner = Pool{} },
		"1 scores for 2 seats":   func(r *Run) { r.Runner = scoring(1) },
		"must be a number":       func(r *Run) { r.Runner = scoring(1, math.NaN()) },
		"failed on seed":         func(r *Run) { r.Runner = Parallel(func(Job) Result { panic("slip") }) },
	} {
		tuning := newTuning(t, bowl, 2, 100)
		spoil(&tuning)
		if _, err := tuning.Tune(t.Context()); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

const sampleRun = "../internal/e2e/testdata/format1/run"

func FuzzCheckpoint(f *testing.F) {
	sample, err := store.LoadSealed[json.RawMessage](filepath.Join(sampleRun, store.CheckpointFile))
	if err != nil {
		f.Fatal(err)
	}
	f.Add([]byte(sample))
	f.Fuzz(func(t *testing.T, state []byte) {
		dir := t.TempDir()
		if store.SaveSealed(filepath.Join(dir, store.CheckpointFile), json.RawMessage(state)) != nil {
			t.Skip("not JSON")
		}
		if s, err := Inspect(dir); err == nil && s.Plan.Weights.Check(s.Tuned) != nil || err != nil && !strings.HasPrefix(err.Error(), dir) {
			t.Fatalf("got %v, %v", s.Tuned, err)
		}
	})
}

func FuzzGameLog(f *testing.F) {
	f.Add([]byte(`{"format":1,"bots":["a","b"],"opponent":"champion 5","result":1,"scores":[9,2]}`))
	f.Add([]byte(`{"format":1,"bots":["a"],"faults":[{"seat":0,"cause":"crash"}],"failure":"broke"}`))
	f.Fuzz(func(t *testing.T, line []byte) {
		record, whole, _ := decodeRecord("log", line)
		if !whole {
			return
		}
		var before, after Totals
		before.add(record)
		again, whole, err := decodeRecord("log", record.encode())
		if after.add(again); !whole || !reflect.DeepEqual(before, after) {
			t.Fatalf("%s came back as %+v, %v", line, again, err)
		}
	})
}
