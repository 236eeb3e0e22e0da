package tuner

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"bottune/cmaes"
	"bottune/weights"
)

var (
	summed   = Game{Seats: 1, Summed: true}
	relative = Game{Seats: 1, Relative: true}
	guessed  = Game{Seats: 1, Relative: true, Guessed: true}
)

// lopsided is a problem in which a higher weight helps on three seeds of four, and harms on the
// fourth, which is worth a thousand times as much.
func lopsided(job Job) Result {
	x, noise := job.Seats[0].Weights[0], float64(job.Seed%7)
	if job.Seed%4 == 0 {
		return Result{Scores: []float64{1e6*(1.2-0.4*x) + noise}}
	}
	return Result{Scores: []float64{1e3*(0.8+0.4*x) + noise}}
}

func TestEachMeasureTunesItsOwnWay(t *testing.T) {
	for _, method := range []cmaes.Method{cmaes.Steady, cmaes.SPSA} {
		for seed := range int64(3) {
			for game, want := range map[Game]float64{summed: 0, relative: 1} {
				plan := Plan{Game: game, Seed: seed, Optimizer: method, Weights: weights.Table{{Name: "x", Initial: 0.5, Max: 1}}}
				s, err := Run{Plan: plan, Budget: Budget{Games: 1000, CheckGames: 200}, Runner: Parallel(lopsided)}.Tune(t.Context())
				if err != nil || math.Abs(s.Tuned[0]-want) > 0.3 || s.Check.Verdict != Better {
					t.Errorf("%s, seed %d, %+v: %v is %s; %v", method, seed, game, s.Tuned, s.Check.Verdict, err)
				}
			}
		}
	}
	_, err := Plan{Game: summed, Optimizer: cmaes.Standard}.Complete(Budget{Games: 1})
	if !strings.Contains(fmt.Sprint(err), "cannot tune a sum") {
		t.Errorf("a method that only ranks gives %v", err)
	}
}

func TestAGuessedMeasureProvesNothingThatTheSumContradicts(t *testing.T) {
	for game, want := range map[Game]Verdict{summed: Worse, relative: Better, guessed: Undecided} {
		if o := playMatch(t, Match{Game: game, Games: 100}, lopsided); o.Verdict != want || o.Split != game.Guessed {
			t.Errorf("%+v: got %+v", game, o)
		}
		o := playMatch(t, Match{Game: game, Games: 1000, SPRT: &[2]float64{0, 0.01}}, lopsided)
		if (o.SPRT.Accepted == "high") != (want == Better) {
			t.Errorf("%+v: the sequential test accepts %s", game, o.SPRT.Accepted)
		}
	}
	agreed := func(job Job) Result {
		return Result{Scores: []float64{float64(job.Seed%100+10) + job.Seats[0].Weights[0]}}
	}
	if o := playMatch(t, Match{Game: guessed, Games: 100}, agreed); o.Verdict != Better || o.Split {
		t.Errorf("where both measures gain, got %+v", o)
	}
	plan := Plan{Game: guessed, Weights: weights.Table{{Name: "x", Initial: 0.5, Max: 1}}}
	s, err := Run{Plan: plan, Budget: Budget{Games: 500, CheckGames: 100}, Runner: Parallel(lopsided)}.Tune(t.Context())
	if err != nil || !s.Check.Split || s.Kept != Start || s.Weights[0] != 0.5 {
		t.Errorf("got %+v, %v", s, err)
	}
}

func TestLongIntervalsOfASumCoverTheTruth(t *testing.T) {
	const matches = 3000
	for _, c := range []struct {
		games int
		heavy float64 // the share of the seeds that are worth a thousand others
	}{{100, 0}, {100, 0.25}, {200, 0.05}, {400, 0.05}, {1000, 0.01}} {
		for _, gain := range [][2]float64{{0, 1}, {0.3, 1}, {1, 1}, {-1, 0.2}} { // its mean and spread, on a light seed
			covered, truth := 0, gain[0]*(1+999*c.heavy)
			for seed := range uint64(matches) {
				rng, sheet := rand.New(rand.NewPCG(seed, 1)), scoresheet{Match: Match{Game: summed, Opponent: &theirs}}
				for range c.games {
					scale := 1.0
					if rng.Float64() < c.heavy {
						scale = 1000
					}
					score := scale * (100 + gain[0] + gain[1]*rng.NormFloat64())
					sheet.addSolo([]Record{{Value: &score}, {Value: new(scale * 100)}})
				}
				if got := sheet.outcome().Gain; got.Low <= truth && truth <= got.High {
					covered++
				}
			}
			share := 100 * float64(covered) / matches
			t.Logf("%+v, gain %v: %.1f%%", c, gain, share)
			if share < 93 || share > 97 {
				t.Errorf("%+v, gain %v: the interval covers the truth in %.1f%% of the matches", c, gain, share)
			}
		}
	}
}

func TestABotThatFailsMoreGamesIsNamedWithOne(t *testing.T) {
	for seats := 1; seats <= 2; seats++ {
		for _, onlyOurs := range []bool{true, false} {
			o := playMatch(t, Match{Game: toyGame(seats), Games: 400}, func(job Job) Result {
				result := Result{Scores: make([]float64, seats)}
				for seat, bot := range job.Seats {
					if job.Seed%20 != 0 || onlyOurs && bot.Name != ours.Name {
						continue
					} else if seats == 1 {
						return Result{Failure: "crashed"}
					}
					result.Faults = append(result.Faults, Fault{Seat: seat, Cause: Crash})
				}
				return result
			})
			counts := slices.Concat(o.Failed, o.Faults)
			if f := o.Fragile; (f != nil) != onlyOurs || (len(counts) == 1) != onlyOurs || counts[0].Bot != ours.Name {
				t.Errorf("%d seats: got %+v and %+v", seats, f, counts)
			} else if onlyOurs && (f.Games != counts[0].Games || f.OpponentGames != 0 || f.Seed%20 != 0) {
				t.Errorf("%d seats: got %+v and %+v", seats, f, counts)
			}
		}
	}
}

func TestSettlingTakesMoreGamesThanWerePlayed(t *testing.T) {
	for seats := 2; seats <= 8; seats++ {
		for games := 1; games <= 40; games++ {
			o := playMatch(t, Match{Game: toyGame(seats), Games: games}, func(job Job) Result {
				result := Result{Scores: make([]float64, seats)}
				result.Scores[ourSeat(job)] = float64(min(job.Seed%5, 1))
				return result
			})
			if o.ToSettle != 0 && o.ToSettle <= o.Games {
				t.Errorf("%d seats: undecided after %d games, but %d would settle it", seats, o.Games, o.ToSettle)
			}
		}
	}
}

func TestASequentialTestOfASumWaitsForTheRareLargeCases(t *testing.T) {
	rare := func(job Job) Result {
		x := job.Seats[0].Weights[0]
		if rand.New(rand.NewPCG(uint64(job.Seed), 0)).IntN(25) == 0 {
			return Result{Scores: []float64{1e6 * (1 - 0.2*x)}}
		}
		return Result{Scores: []float64{1e3*(1+0.2*x) + x*float64(job.Seed%7)}}
	}
	for _, game := range []Game{summed, guessed} {
		passed := 0
		for seed := range int64(100) {
			if playMatch(t, Match{Game: game, Games: 300, Seed: seed, SPRT: &[2]float64{0, 0.1}}, rare).SPRT.Accepted == "high" {
				passed++
			}
		}
		if passed > 5 {
			t.Errorf("%+v: weights that lose a fifth of the total passed %d tests of 100", game, passed)
		}
	}
}
