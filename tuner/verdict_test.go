package tuner

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"bottune/internal/stats"
	"bottune/internal/store"
	"bottune/weights"
)

var ours, theirs = Bot{Name: "ours", Weights: []float64{1}}, Bot{Name: "theirs", Weights: []float64{0}}

func playMatch(t *testing.T, m Match, play func(Job) Result) Outcome {
	t.Helper()
	m.Bot, m.Opponent = ours, &theirs
	m.Runner = inTurn(func(_ context.Context, job Job) (Result, error) { return play(job), nil })
	outcome, err := m.Play(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return outcome
}

// inTurn is a Runner without goroutines, which would cost more than these games.
type inTurn Player

func (p inTurn) Run(ctx context.Context, jobs []Job, deliver func(int, Result) error) error {
	for i, job := range jobs {
		result, err := Player(p).Play(ctx, job)
		if err := errors.Join(err, deliver(i, result)); err != nil {
			return err
		}
	}
	return nil
}

func ourSeat(job Job) int {
	return slices.IndexFunc(job.Seats, func(b Bot) bool { return b.Weights[0] != 0 })
}

func wonBy(seat int) Result { return Result{Scores: []float64{float64(1 - seat), float64(seat)}} }

// correlated is a game that we win at a rate. On a share of the seeds, both seats have the same
// luck or, if the share is negative, opposite luck.
func correlated(rate, share float64) func(Job) Result {
	return func(job Job) Result {
		rng, seat := rand.New(rand.NewPCG(uint64(job.Seed), 7)), ourSeat(job)
		luck := [2]float64{rng.Float64(), rng.Float64()}
		if tied := rng.Float64() < math.Abs(share); tied && share > 0 {
			luck[1] = luck[0]
		} else if tied {
			luck[1] = 1 - luck[0]
		}
		if luck[seat] < rate {
			return wonBy(seat)
		}
		return wonBy(1 - seat)
	}
}

func TestLongSeatsArePairedOnlyWhereThatPays(t *testing.T) {
	const matches, games, rate = 1000, 300, 0.52
	for _, correlation := range []float64{0.9, 0, -0.5} {
		covered, squares := 0, 0.0
		for seed := range int64(matches) {
			o := playMatch(t, Match{Game: toyGame(2), Games: games, Seed: seed}, correlated(rate, correlation))
			if squares += math.Pow((o.High-o.Low)/2/1.96, 2); o.Low <= rate && rate <= o.High {
				covered++
			}
		}
		needed := squares / matches / (rate * (1 - rate) * (1 + correlation) / games) // against pairing always
		t.Logf("correlation %v: covered in %d of %d, with %.2f times the games", correlation, covered, matches, needed)
		if covered < 930 || covered > 970 || needed > 1.1 || correlation > 0.5 && needed > 0.6 {
			t.Errorf("correlation %v: covered in %d, with %.2f times the games", correlation, covered, needed)
		}
	}
}

func TestLongSPRTKeepsItsErrorRatesAtAnyCorrelation(t *testing.T) {
	const tests, gap = 400, 60
	for _, correlation := range []float64{0.9, 0, -0.5} {
		for wrong, elo := range map[string]float64{"high": 0, "low": gap} {
			mistakes := 0
			for seed := range int64(tests) {
				m := Match{Game: toyGame(2), Games: 1500, Seed: seed, SPRT: &[2]float64{0, gap}}
				if playMatch(t, m, correlated(stats.Rate(elo), correlation)).SPRT.Accepted == wrong {
					mistakes++
				}
			}
			t.Logf("correlation %v: wrongly %s in %d of %d", correlation, wrong, mistakes, tests)
			if mistakes > 28 { // 5%, and two standard errors
				t.Errorf("correlation %v: wrongly %s in %d of %d", correlation, wrong, mistakes, tests)
			}
		}
	}
}

func TestLongPlayingACaseAgainIsNoNewEvidence(t *testing.T) {
	var cases []string
	for i := range 100 {
		cases = append(cases, string(rune(1+i)))
	}
	decided := 0
	for seed := range uint64(400) {
		o := playMatch(t, Match{Games: 400, Cases: cases}, func(job Job) Result {
			return Result{Scores: []float64{rand.New(rand.NewPCG(seed, uint64(job.Case[0])+1000*uint64(job.Seats[0].Weights[0]))).NormFloat64()}}
		})
		if o.Verdict != Undecided {
			decided++
		}
		if o.Cases != 100 || o.Games != 400 {
			t.Fatalf("got %+v", o)
		}
	}
	if decided < 10 || decided > 30 {
		t.Errorf("equal bots were told apart in %d of 400 matches", decided)
	}
}

// unreliable is a game with nothing to gain, which is never the same twice. It fails by chance, and
// more often when any weights but the start's are doing badly.
func unreliable(rng *rand.Rand, chance, oneSided float64) inTurn {
	return func(_ context.Context, job Job) (Result, error) {
		result, losing := Result{Scores: []float64{100 + rng.NormFloat64()}}, false
		if len(job.Seats) == 1 {
			losing = job.Seats[0].Role == Tuned && result.Scores[0] < 100
		} else {
			winner := rng.IntN(2)
			result, losing = wonBy(winner), job.Seats[1-winner].Role == Tuned
		}
		if rng.Float64() < chance || losing && rng.Float64() < oneSided {
			return Result{Failure: "no score"}, nil
		}
		return result, nil
	}
}

func TestLongFailuresAndRepeatedChecksMakeNoGain(t *testing.T) {
	const runs, checks = 150, 10
	rng := rand.New(rand.NewPCG(1, 1))
	for _, failing := range [][2]float64{{0, 0}, {0.05, 0}, {0, 0.3}} {
		for seats := 1; seats <= 2; seats++ {
			better := 0
			for seed := range int64(runs) {
				for check := 1; check <= checks; check++ {
					m := Match{Game: Game{Seats: seats, Relative: seats == 1}, Bot: Bot{Role: Tuned}, Opponent: &Bot{Role: Start}, Games: 100, Seed: seed, check: check}
					m.Runner = unreliable(rng, failing[0], failing[1])
					if o, err := m.Play(t.Context()); err != nil {
						t.Fatal(err)
					} else if o.Verdict == Better {
						better++
						break
					}
				}
			}
			t.Logf("%d seats, failing %v: some check said better in %d of %d runs", seats, failing, better, runs)
			if better > runs/20 {
				t.Errorf("%d seats, failing %v: better in %d of %d runs", seats, failing, better, runs)
			}
		}
	}
}

func TestAnAccidentDoesNotHideASmallGain(t *testing.T) {
	calls := 0 // at this pace, the failures all fall on one bot
	o := playMatch(t, Match{Game: Game{Relative: true}, Games: 400}, func(job Job) Result {
		if calls++; calls%21 == 0 {
			return Result{Failure: "no output"}
		}
		return Result{Scores: []float64{1000 + float64(job.Seed%10) + job.Seats[0].Weights[0]}}
	})
	if o.Verdict != Better || o.Failures != 0 || o.Retried < 39 {
		t.Errorf("got %+v", o)
	}
}

func TestAnUndecidedMatchSaysWhatWouldSettleIt(t *testing.T) {
	var first Outcome
	for seed := int64(0); math.Abs(first.Mean-0.54) > 0.001; seed++ { // one whose estimate is right
		first = playMatch(t, Match{Game: toyGame(2), Games: 200, Seed: seed}, correlated(0.54, 0))
	}
	settled := 0
	for seed := range int64(100) {
		if playMatch(t, Match{Game: toyGame(2), Games: first.ToSettle, Seed: seed}, correlated(0.54, 0)).Verdict == Better {
			settled++
		}
	}
	if first.Verdict != Undecided || settled < 70 || settled > 92 {
		t.Errorf("%d games settled it in %d of 100 matches", first.ToSettle, settled)
	}
}

func TestASlowerBotIsPointedOut(t *testing.T) {
	for factor, want := range map[float64]bool{1.1: false, 1.5: true} {
		o := playMatch(t, Match{Game: toyGame(2), Games: 40}, func(job Job) Result {
			result := wonBy(0)
			result.Details.SeatSeconds = slices.Repeat([]float64{float64(1 + job.Seed%2)}, 2)
			result.Details.SeatSeconds[ourSeat(job)] *= factor
			return result
		})
		if got := o.Timing; got.Slower != want || got.Bot.Slowest != 2*factor || math.Abs(got.Opponent.Mean-1.5) > 1e-9 {
			t.Errorf("%v times as slow: got %v, %+v and %+v", factor, got.Slower, got.Bot, got.Opponent)
		}
	}
}

// sloped is a run that gains by raising its one weight. In the check, that is worth what slope says.
func sloped(t *testing.T, slope func(Job) float64) Run {
	tuning := newTuning(t, flat, 1, 200)
	tuning.Plan.Game, tuning.Plan.Weights = Game{}, weights.Table{{Name: "x", Initial: 0.1, Max: 1}, {Name: "y", Initial: 0.5, Max: 1}}
	tuning.Runner = inTurn(func(_ context.Context, job Job) (Result, error) {
		worth := 1.0
		if job.Stage == Checking {
			worth = slope(job)
		}
		if math.IsNaN(worth) {
			return Result{Failure: "too slow"}, nil
		}
		return Result{Scores: []float64{float64(job.Seed%7) + worth*job.Seats[0].Weights[0]}}, nil
	})
	return tuning
}

func TestARunKeepsWhatIsProvenAndNothingDisproven(t *testing.T) {
	var slope float64
	tuning := sloped(t, func(job Job) float64 { return slope + float64(job.Seed%2*2-1) })
	tuned := map[int][]float64{0: {0.1, 0.5}}
	for i, step := range []struct {
		slope             float64
		games, checkGames int
		verdict           Verdict
		kept              int // the weights after so many games
	}{
		{-0.01, 100, 40, Undecided, 0},
		{-5, 200, 40, Worse, 0},
		{-5, 200, 0, Undecided, 0},
		{5, 300, 40, Better, 300},
		{-5, 400, 40, Worse, 300},
		{0.01, 500, 40, Undecided, 300},
		{0, 600, 0, Undecided, 300},
		{1, 700, 100, Better, 300},
		{20, 800, 40, Better, 800},
		{-200, 800, 400, Worse, 300},
	} {
		slope, tuning.Budget = step.slope, Budget{Games: step.games, CheckGames: step.checkGames}
		s := finish(t, tuning)
		tuned[step.games] = s.Tuned
		saved, err := tuning.Plan.Weights.Read("", tuning.Folder.Path(store.WeightsFile))
		if err != nil || s.Check.Verdict != step.verdict || !slices.Equal(saved.Vector, tuned[step.kept]) || !slices.Equal(s.Weights, saved.Vector) {
			t.Fatalf("step %d: %s, and kept %v (%s) of %v; %v", i, s.Check.Verdict, saved.Vector, s.Kept, tuned, err)
		}
	}
}

func TestAResumedCheckPlaysOnlyItsFailedGamesAgain(t *testing.T) {
	played, slow := 0, true
	tuning := sloped(t, func(job Job) float64 {
		if played++; slow && job.Seats[0].Role == Tuned && job.Seed%3 == 0 {
			return math.NaN()
		}
		return 1
	})
	first := finish(t, tuning).Check
	played, slow = 0, false
	if second := finish(t, tuning).Check; first.Verdict != Worse || second.Verdict != Better || second.Failures != 0 || played != first.Failures {
		t.Errorf("first %+v, then %+v from %d games", first, second, played)
	}
}

func TestFailuresStopARunOnlyIfNothingWorks(t *testing.T) {
	for want, fails := range map[string]func(x float64, call int) bool{
		"goes on: they follow x above 0.1":                    func(x float64, _ int) bool { return x > 0.12 },
		"of the last games; they follow no weights":           func(_ float64, call int) bool { return call > 50 },
		"of the last games; they follow no single weight. On": func(x float64, _ int) bool { return x >= 0 },
	} {
		tuning, calls, said := sloped(t, nil), 0, ""
		tuning.Budget, tuning.Hooks.Warn = Budget{Games: 1000}, func(message string) { said += message }
		tuning.Runner = inTurn(func(_ context.Context, job Job) (Result, error) {
			if calls++; job.Seats[0].Role == Candidate && fails(job.Seats[0].Weights[0], calls) {
				return Result{Failure: "broken"}, nil
			}
			return Result{Scores: job.Seats[0].Weights[:1]}, nil
		})
		if _, err := tuning.Tune(t.Context()); err != nil {
			said = err.Error()
		}
		if !strings.Contains(said, want) {
			t.Errorf("got %q, want %q", said, want)
		}
	}
}

func TestNoCandidateBreaksAConstraint(t *testing.T) {
	tuning := sloped(t, func(Job) float64 { return 1 })
	tuning.Budget.Games, tuning.Plan.Constraints = 3000, []string{"x + y <= 0.7"}
	tuning.Hooks.Scored = func(job Job, _ Record) {
		if w := job.Seats[0].Weights; w[0]+w[1] > 0.7 {
			t.Fatalf("%v played", w)
		}
	}
	if w := finish(t, tuning).Weights; w[0] < 0.6 {
		t.Errorf("it ends at %v, and the best is 0.7 and 0", w)
	}
}

func TestRoundsAreListedWorstFirst(t *testing.T) {
	costs := map[string][2]float64{"a": {10, 9}, "b": {100, 200}, "c": {4, 5}, "d": {7, 0}}
	o := playMatch(t, Match{Game: Game{Minimize: true, Relative: true}, Games: 4, Cases: []string{"a", "b", "c", "d"}, ListRounds: true}, func(job Job) Result {
		if cost := costs[job.Case][int(job.Seats[0].Weights[0])]; cost > 0 {
			return Result{Scores: []float64{cost}}
		}
		return Result{Failure: "no score"}
	})
	var got string
	for _, r := range o.Rounds {
		got += fmt.Sprint(r.Case, *r.Gain, " ")
	}
	if want := "d-1 b-0.5 c-0.2 a0.1 "; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestEachGamesTimeIsLogged(t *testing.T) {
	tuning := sloped(t, func(Job) float64 { return 1 })
	finish(t, tuning)
	tuning.Budget.Games *= 2
	games, logged := finish(t, tuning).Games, map[Stage]int{}
	for line := range store.Lines(tuning.Folder.Path(store.TimesFile)) {
		var r timeRecord
		if err := json.Unmarshal(line, &r); err != nil || r.Seconds < 0 {
			t.Fatalf("%s: %v", line, err)
		}
		logged[r.Stage]++
	}
	if logged[Tuning] != games || logged[Checking] != 2*2*tuning.Budget.CheckGames {
		t.Errorf("after %d games the log has %v", games, logged)
	}
}

func TestOnlyANewCheckCountsAsAnother(t *testing.T) {
	tuning := sloped(t, func(Job) float64 { return 1 })
	for i, step := range []struct {
		checkGames int
		cases      []string
		checks     int
	}{{20, nil, 1}, {20, nil, 1}, {0, nil, 1}, {30, nil, 2}, {30, []string{"a", "b"}, 3}, {30, []string{"a", "b", "c"}, 4}} {
		tuning.Budget.CheckGames, tuning.Cases.Check = step.checkGames, step.cases
		finish(t, tuning)
		if saved, err := store.Load[savedSummary](tuning.Folder.Path(store.ResultFile)); err != nil || len(saved.History) != step.checks {
			t.Fatalf("step %d: %d checks, %v", i, len(saved.History), err)
		}
	}
}
