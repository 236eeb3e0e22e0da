package tuner

import (
	"math"
	"slices"
	"testing"

	"bottune/cmaes"
	"bottune/internal/stats"
)

func playToy(t *testing.T, m Match, elo float64) Outcome {
	t.Helper()
	m.Bot, m.Opponent = Bot{Weights: []float64{elo}}, &Bot{Weights: []float64{1e-9}}
	m.Runner = Pool{toy(func(w []float64) float64 { return w[0] }).Play}
	outcome, err := m.Play(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return outcome
}

func TestLongAMatchsIntervalCoversTheTruth(t *testing.T) {
	const matches, elo = 1000, 60
	truths := map[int]float64{1: stats.Rate(elo), 2: (stats.Rate(elo+100) + stats.Rate(elo-100)) / 2}
	for seats, truth := range truths {
		covered := 0
		for seed := range int64(matches) {
			if o := playToy(t, Match{Game: toyGame(seats), Games: 200, Seed: seed}, elo); o.Low <= truth && truth <= o.High {
				covered++
			}
		}
		if covered < 930 || covered > 970 {
			t.Errorf("%d seats: covered in %d of %d matches", seats, covered, matches)
		}
	}
}

func TestSPRTStopsAtTheFirstDecision(t *testing.T) {
	for elo, want := range map[float64]string{150: "high", -150: "low"} {
		o := playToy(t, Match{Game: toyGame(2), Games: 100_000, SPRT: &[2]float64{0, 20}}, elo)
		if o.SPRT.Accepted != want || o.Games > 1000 || o.Games%2 != 0 {
			t.Errorf("at %v Elo: accepted %s after %d games", elo, o.SPRT.Accepted, o.Games)
		}
	}
}

func TestASweepHasAFiniteElo(t *testing.T) {
	o := playToy(t, Match{Game: toyGame(2), Games: 99}, 1e4)
	if o.Games != 100 || o.Mean != 1 || o.Low == 1 || math.IsInf(o.Elo.High, 0) || o.Elo.Low < 300 {
		t.Errorf("got %+v with Elo %+v", o, o.Elo)
	}
}

func TestScoresAreRankedWithinTheirSeed(t *testing.T) {
	trials := []cmaes.Trial{{Group: 0}, {Group: 0}, {Group: 0}, {Group: 0}, {Group: 1}, {Group: 1}}
	records := []Record{{Value: new(5e9)}, {Value: new(7e9)}, {Value: new(5e9)}, {}, {Value: new(0.0)}, {Value: new(-3.0)}}
	got := rankFitness(Game{Seats: 1}, trials, records)
	if want := []float64{0.5, 0.875, 0.5, 0.125, 0.75, 0.25}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
