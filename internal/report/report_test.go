package report

import (
	"context"
	"errors"
	"fmt"
	"html"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"bottune/cmaes"
	"bottune/engine"
	"bottune/internal/games"
	"bottune/internal/store"
	"bottune/tuner"
	"bottune/weights"
)

// A toy is a made-up game. It is its own runner and guide.
type toy struct {
	game     engine.Game
	table    weights.Table
	method   cmaes.Method
	failures float64 // the share of games that have no result
}

var (
	duel   = engine.Game{Name: "toy", Seats: 2, Measure: "score rate", Share: true}
	melee  = engine.Game{Name: "toy", Seats: 4, Measure: "score rate", Share: true, Minimize: true}
	puzzle = engine.Game{Name: "toy", Seats: 1, Measure: "score", Minimize: true, Relative: true}
	fill   = engine.Game{Name: "toy", Seats: 1, Measure: "coverage", Share: true}

	toyWeights = weights.Table{
		{Name: "heavy", Initial: 0.3, Max: 1, About: "Best at <b>0.7</b>."},
		{Name: "greedy", Initial: 10, Min: 1, Max: 100, Log: true},
		{Name: "idle", Initial: 5, Max: 10, Integer: true},
		{Name: "fixed", Initial: 2, Min: 2, Max: 2, Frozen: true},
	}
)

func (t toy) Run(_ context.Context, jobs []tuner.Job, deliver func(int, tuner.Result) error) error {
	for i, job := range jobs {
		var result tuner.Result
		for seat, bot := range job.Seats {
			rng := rand.New(rand.NewPCG(uint64(job.Seed)+uint64(seat), uint64(1e9*bot.Weights[0])))
			miss := bot.Weights[0] - 0.7
			loss := 0.3 + 2*miss*miss - 0.1*t.table[1].ToUnit(bot.Weights[1]) + 0.1*rng.Float64()
			if t.game.Relative {
				loss *= float64(1 + job.Seed%1000)
			}
			if !t.game.Minimize {
				loss = 1 - loss
			}
			if result.Scores = append(result.Scores, loss); rng.Float64() < t.failures {
				result = tuner.Result{Failure: "no score"}
				break
			}
		}
		if err := deliver(i, result); err != nil {
			return err
		}
	}
	return nil
}

func (toy) NextSteps(tuner.Summary) (string, []string) { return "Export:", []string{"tune export"} }
func (toy) RunCommand(flags ...string) string          { return "tune " + strings.Join(flags, " ") }
func (toy) Replay(context.Context, tuner.Record) (string, *games.Transcript, error) {
	return "", nil, nil
}

// tune makes a real run of the toy, and returns its folder.
func (t toy) tune(tb testing.TB, games, checkGames int) string {
	tb.Helper()
	folder, err := tuner.OpenFolder(tb.TempDir())
	if err != nil {
		tb.Fatal(err)
	}
	defer folder.Close()
	plan := tuner.Plan{Game: t.game, Seed: 1, Optimizer: t.method, Weights: t.table, Start: tuner.Bot{Name: "initial"}}
	run := tuner.Run{Plan: plan, Budget: tuner.Budget{Games: games, CheckGames: checkGames}, Runner: t, Folder: folder}
	if _, err := run.Tune(tb.Context()); err != nil {
		tb.Fatal(err)
	}
	return folder.Dir
}

func pageOf(dir string) ([]byte, error) { return build(context.Background(), dir, toy{}) }

var markup = regexp.MustCompile(`(?s)<style>.*?</style>|<script.*?</script>|<[^>]*>`)

// says checks that the text of a run's report matches each pattern.
func says(t *testing.T, dir string, patterns ...string) {
	t.Helper()
	file, err := pageOf(dir)
	if err != nil {
		t.Fatal(err)
	}
	if slip := regexp.MustCompile(`NaN|Inf\b|ZgotmplZ|%!|e\+300`).Find(file); slip != nil {
		t.Errorf("the report holds %q", slip)
	}
	text := html.UnescapeString(strings.Join(strings.Fields(markup.ReplaceAllString(string(file), " ")), " "))
	for _, pattern := range patterns {
		if !regexp.MustCompile(pattern).MatchString(text) {
			t.Errorf("no %q in: %s", pattern, text)
		}
	}
}

func TestEveryKindOfGame(t *testing.T) {
	for name, c := range map[string]struct {
		toy
		want []string
	}{
		"two seats":     {toy{game: duel}, []string{"are in Elo", "score rate against the start", `Against start better \+\d+ Elo`}},
		"four seats":    {toy{game: melee, failures: 0.002}, []string{"are in Elo", "While tuning, the referee failed in"}},
		"scale by seed": {toy{game: puzzle, failures: 0.01}, []string{"are in % of the score", "lower is better", "differ in scale"}},
		"share":         {toy{game: fill}, []string{"are in points of coverage", `greedy \w+ at its maximum`, "Widen a range Tuning took greedy", "--freeze idle,fixed"}},
		"textbook CMA":  {toy{game: fill, method: cmaes.Standard}, nil},
		"SPSA":          {toy{game: duel, method: cmaes.SPSA}, nil},
	} {
		t.Run(name, func(t *testing.T) {
			c.table = toyWeights
			dir := c.tune(t, 3000, 100)
			says(t, dir, append(c.want, "The tuned weights beat the start", "tune export", `Frozen weights \(1\) fixed`,
				`heavy matters [a-z ]*Best at <b>0.7</b>. 0.3 → 0.[67]\d* 0 to 1`, `idle (slight|unclear|likely) [a-z ]*5 → \d+ 0 to 10, whole`)...)
		})
	}
}

func loaded(t *testing.T, dir string) *run {
	t.Helper()
	snapshot, err := tuner.Inspect(dir)
	if err != nil {
		t.Fatal(err)
	}
	return &run{snapshot, dir}
}

// The candidates draw with the champions, so a curve that counted those games would end near a half.
func TestTheCurveIsAgainstTheStart(t *testing.T) {
	d, err := loaded(t, toy{game: duel, table: toyWeights}.tune(t, 10_000, 0)).digest()
	if err != nil {
		t.Fatal(err)
	}
	places, figures := d.strengthPoints()
	if len(figures) < 3 || figures[len(figures)-1].Mean < 0.95 || !slices.IsSorted(places) {
		t.Errorf("the curve is %v at %v", figures, places)
	}
}

func TestTheWorstGamesAreTheAnswers(t *testing.T) {
	dir := toy{game: fill, table: toyWeights}.tune(t, 300, 50)
	var want, got []float64
	for record := range tuner.Records(filepath.Join(dir, store.CheckFile)) {
		if record.Role == tuner.Tuned {
			want = append(want, *record.Value)
		}
	}
	slices.Sort(want)
	worst, err := loaded(t, dir).worstDefeats()
	for _, d := range worst {
		got = append(got, *d.Value)
	}
	if err != nil || !slices.Equal(got, want[:worstShown]) {
		t.Errorf("got %v, %v; want %v", got, err, want[:worstShown])
	}
}

func TestScaledScoresAreJudgedByTheStarts(t *testing.T) {
	dir := toy{game: puzzle, table: toyWeights}.tune(t, 300, 2)
	answer := strings.ReplaceAll(fmt.Sprint(loaded(t, dir).Tuned), " ", ",")
	edit(t, dir, store.CheckFile, func(string) (log string) {
		const line = `{"format":1,"seed":%d,"bots":[%q],"result":%d,"scores":[%[3]d],"weights":%s}` + "\n"
		for seed, costs := range [][2]int{{900, 990}, {110, 100}, {4, 2}} {
			log += fmt.Sprintf(line, seed, "tuned", costs[0], answer) + fmt.Sprintf(line, seed, "start", costs[1], "[]")
		}
		return log
	})
	says(t, dir, "Seed 2 : score 4 against the start's 2 Seed 1 : score 110 against the start's 100$")
}

func TestPairsAreNamedPastFrozenWeights(t *testing.T) {
	table := weights.Table{{Name: "a"}, {Name: "frozen", Frozen: true}, {Name: "b"}, {Name: "c"}}
	correlation := [][]float64{{1, 0.1, 0.4}, {0.1, 1, -0.8}, {0.4, -0.8, 1}}
	if got, want := pairs(table, correlation), []pair{{"b", "c", -0.8}, {"a", "c", 0.4}}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func edit(t *testing.T, dir, name string, change func(string) string) {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(dir, name))
	if err := errors.Join(err, os.WriteFile(filepath.Join(dir, name), []byte(change(string(data))), 0o666)); err != nil {
		t.Fatal(err)
	}
}

func TestUnfinishedAndDamagedRuns(t *testing.T) {
	game := toy{game: duel, table: toyWeights}
	says(t, game.tune(t, 1, 2), "too few games against the start for a curve")
	says(t, game.tune(t, 500, 0), "there was no check", "--check-games")

	dir := game.tune(t, 500, 20)
	edit(t, dir, store.ResultFile, func(s string) string { return strings.Replace(s, `"games": `, `"games": 1`, 1) })
	says(t, dir, "No verdict yet", "tune --resume", "Opponent while tuning") // as while a run is extended
	edit(t, dir, store.GamesFile, func(s string) string { return s[:len(s)/2] })
	says(t, dir, `its last \d+ games cannot be read`)

	for name, change := range map[string]func(string) string{
		store.GamesFile:      func(s string) string { return strings.Replace(s, `"weights":[`, `"weights":[1,`, 1) },
		store.CheckpointFile: func(s string) string { return strings.Replace(s, `"games":`, `"games":1`, 1) },
		store.ResultFile:     func(s string) string { return s[:10] },
	} {
		dir := game.tune(t, 200, 2)
		edit(t, dir, name, change)
		if _, err := pageOf(dir); err == nil || !strings.Contains(err.Error(), name+" is damaged") {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func withIdleWeights(total int) weights.Table {
	table := slices.Clone(toyWeights)
	for len(table) < total {
		table = append(table, weights.Weight{Name: fmt.Sprint("idle", len(table)), Initial: 0.5, Max: 1})
	}
	return table
}

func TestSizeDoesNotGrowWithTheRun(t *testing.T) {
	game := toy{game: fill, table: toyWeights}
	short, errShort := pageOf(game.tune(t, 3000, 10))
	long, errLong := pageOf(game.tune(t, 30_000, 10))
	if err := errors.Join(errShort, errLong); err != nil || len(long) > len(short)*11/10 {
		t.Errorf("%d bytes grew to %d; %v", len(short), len(long), err)
	}
}

func BenchmarkBuild(b *testing.B) {
	const mostBytes = 5_000_000
	for _, games := range []int{6000, 200_000} {
		b.Run(fmt.Sprint(games, " games of 40 weights"), func(b *testing.B) {
			dir := toy{game: duel, table: withIdleWeights(40)}.tune(b, games, 1000)
			for b.Loop() {
				file, err := pageOf(dir)
				if err != nil || len(file) > mostBytes {
					b.Fatalf("%d bytes; %v", len(file), err)
				}
				b.ReportMetric(float64(len(file)), "file-bytes")
			}
		})
	}
}
