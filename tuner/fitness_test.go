package tuner

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"

	"bottune/cmaes"
	"bottune/internal/store"
	"bottune/weights"
)

func TestALoneGameScoresItsGainOverItsGroup(t *testing.T) {
	group := []Record{{Value: new(100.0)}, {Value: new(50.0)}, {}}
	for game, want := range map[Game][]float64{
		{Relative: true}:                 {1.5, 0.5, -2},
		{Relative: true, Minimize: true}: {0.5, 1.5, -2},
		{}:                               {150, 50, -200},
	} {
		floats.Scale(1.0/3, want)
		if got := gains(game, group); !floats.EqualApprox(got, want, 1e-9) {
			t.Errorf("%+v: got %v, want %v", game, got, want)
		}
	}
}

func TestMarginsAndPointsOfEachKindOfGame(t *testing.T) {
	scores := Result{Scores: []float64{10, 4, 1}}
	records := []Record{
		{Result: scores, Value: new(1.0), OpponentRole: Start},
		{Result: scores, Value: new(0.0), OpponentRole: Mirror, Seat: 2},
		{OpponentRole: Start},
		{OpponentRole: Mirror},
	}
	if got, want := margins(Game{Seats: 3}, records), []float64{7.5, -9, -9, 0}; !slices.Equal(got, want) {
		t.Errorf("the margins are %v, want %v", got, want)
	}
	if got, want := margins(Game{Seats: 3, Minimize: true}, records), []float64{-7.5, 9, -9, 0}; !slices.Equal(got, want) {
		t.Errorf("where lower is better the margins are %v, want %v", got, want)
	}
	if got, want := pointsOf(records), []float64{1, 0, 0, 0.5}; !slices.Equal(got, want) {
		t.Errorf("the points are %v, want %v", got, want)
	}
}

// tuneWith runs a function as the game, and returns the result and the log.
func tuneWith(t *testing.T, plan Plan, games int, play func(Job) Result) (Summary, []Record) {
	tuning := newTuning(t, flat, 1, games)
	tuning.Plan, tuning.Runner, tuning.Budget.CheckGames = plan, Parallel(play), 20
	summary := finish(t, tuning)
	var log []Record
	for record := range Records(tuning.Folder.Path(store.GamesFile)) {
		log = append(log, record)
	}
	return summary, log
}

var oneWeight = weights.Table{{Name: "x", Initial: 0.6, Max: 1}}

func TestTuningSteersAwayFromFailures(t *testing.T) {
	for seats := 1; seats <= 2; seats++ {
		plan := Plan{Game: Game{Seats: seats, Relative: seats == 1}, Weights: oneWeight}
		summary, _ := tuneWith(t, plan, 2000, func(job Job) (result Result) {
			for _, bot := range job.Seats {
				if bot.Weights[0] > 0.8 {
					return Result{Failure: "too slow"}
				}
				result.Scores = append(result.Scores, 2+bot.Weights[0])
			}
			return result
		})
		if x := summary.Tuned[0]; !(x > 0.62 && x <= 0.8) {
			t.Errorf("%d seats: ended at %v, with failures beyond 0.8", seats, x)
		}
	}
}

func TestAChoiceJumpsOverWorseValues(t *testing.T) {
	table := weights.Table{{Name: "strategy", Initial: -1, Min: -1, Max: 3, Choice: true}, oneWeight[0]}
	summary, _ := tuneWith(t, Plan{Weights: table}, 2000, func(job Job) Result {
		w := job.Seats[0].Weights
		return Result{Scores: []float64{[]float64{5, 2, 1, 9, 0}[int(w[0])+1] - math.Abs(w[1]-0.3)}}
	})
	if w := summary.Tuned; w[0] != 2 || math.Abs(w[1]-0.3) > 0.1 {
		t.Errorf("found %v, want [2 0.3]", w)
	}
}

func TestADuelSharesItsSeedOnlyWhereTheSeatsDisagree(t *testing.T) {
	for _, symmetric := range []bool{false, true} {
		_, log := tuneWith(t, Plan{Game: Game{Seats: 2}, Weights: oneWeight}, 2000, func(job Job) Result {
			luck := rand.New(rand.NewPCG(uint64(job.Seed), 0)).NormFloat64()
			if symmetric { // the map favours a style rather than a seat
				luck *= job.Seats[0].Weights[0] - job.Seats[1].Weights[0]
			}
			return Result{Scores: []float64{luck, 0}}
		})
		duels := slices.DeleteFunc(log, func(r Record) bool { return r.OpponentRole != Mirror })
		seeds := slices.CompactFunc(slices.Clone(duels), func(a, b Record) bool { return a.Seed == b.Seed })
		if perSeed := float64(len(duels)) / float64(len(seeds)); symmetric && perSeed > 1.2 || !symmetric && perSeed != 2 {
			t.Errorf("symmetric %v: %.2f games a seed", symmetric, perSeed)
		}
	}
}

func TestOpponentsGetAllGamesUnlessAllEndAlike(t *testing.T) {
	for hopeless, want := range map[bool]float64{false: 1, true: 0.55} {
		plan := Plan{Game: Game{Seats: 2}, Weights: oneWeight, Opponents: []Bot{{BuiltIn: "boss"}}}
		_, log := tuneWith(t, plan, 3000, func(job Job) Result {
			scores := []float64{0.5, 0.5}
			for seat, bot := range job.Seats {
				if bot.Weights != nil && (!hopeless || job.Seats[1-seat].Weights != nil) {
					scores[seat] = -math.Abs(bot.Weights[0] - 0.3)
				}
			}
			return Result{Scores: scores}
		})
		all := len(log)
		met := len(slices.DeleteFunc(log, func(r Record) bool { return r.OpponentRole != Opponent }))
		if share := float64(met) / float64(all); math.Abs(share-want) > 0.06 {
			t.Errorf("hopeless %v: the opponent got %.2f of the games", hopeless, share)
		}
	}
}

func TestOnlyTheDefaultsTuningMayEndOnAForecast(t *testing.T) {
	for _, method := range []cmaes.Method{cmaes.Steady, cmaes.SPSA} {
		summary, log := tuneWith(t, Plan{Game: Game{Seats: 2}, Weights: oneWeight, Optimizer: method}, 1000, func(job Job) Result {
			chance := 0.5 + (job.Seats[1].Weights[0]-job.Seats[0].Weights[0])/2
			if job.Confidence > 0 && job.Stage != Tuning {
				t.Errorf("a game of the stage %q may end early", job.Stage)
			}
			return Result{Scores: []float64{chance, 1 - chance}, Forecast: job.Confidence > 0}
		})
		steady, first := method == cmaes.Steady, log[0]
		if first.Forecast != steady || steady && *first.Value != first.Scores[first.Seat] || summary.Tuned[0] > 0.2 {
			t.Errorf("%s: found %v, and logged %+v", method, summary.Tuned, first)
		}
		if marked := slices.ContainsFunc(log, func(r Record) bool { return r.Probe }); marked != steady {
			t.Errorf("%s: probes marked: %v", method, marked)
		}
	}
}
