package league

import (
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/stat"

	"bottune/internal/game"
	"bottune/internal/stats"
)

var scale = flag.Int("scale", 1, "simulate this many times as many leagues, for the figures in the docs")

// A world plays games between bots of known strength. A score is the bot's strength plus Gumbel
// noise, so that any two bots at any table compare exactly as Bradley-Terry says.
type world struct {
	seats int
	elo   []float64
	// draws is the share of draws between equal bots, in a game of two.
	draws float64
	// sameLuck is the share of cases on which luck repeats in every game: by bot, or else by seat.
	sameLuck float64
	bySeat   bool
}

func (w world) play(g Game, league uint64, random *rand.Rand) Game {
	onCase := rand.New(rand.NewPCG(league, uint64(g.Case)))
	repeats := onCase.Float64() < w.sameLuck
	luck := make([]float64, len(w.elo)+w.seats)
	for i := range luck {
		luck[i] = onCase.ExpFloat64()
	}
	g.Scores = make([]float64, w.seats)
	for seat, bot := range g.Seats {
		noise := random.ExpFloat64()
		if repeats && w.bySeat {
			noise = luck[seat]
		} else if repeats {
			noise = luck[bot]
		}
		g.Scores[seat] = w.elo[bot]/eloPerLogit - math.Log(noise)
	}
	if w.draws > 0 { // wins and losses become draws in equal numbers, which keeps the mean
		p := 1 / (1 + math.Exp((w.elo[g.Seats[1]]-w.elo[g.Seats[0]])/eloPerLogit))
		chance := p
		if g.Scores[0] < g.Scores[1] {
			chance = 1 - p
		}
		if random.Float64() < w.draws*min(p, 1-p)/chance {
			g.Scores[0] = g.Scores[1]
		}
	}
	return g
}

// run plays a league to its end, and returns it with its number of games.
func (w world) run(b Budget, seed uint64) (l *League, games int) {
	l, random := New(Rules{Game: game.Game{Seats: w.seats}, Bots: len(w.elo)}), rand.New(rand.NewPCG(seed, math.MaxUint64))
	for batch := l.Next(b); batch != nil; batch = l.Next(b) {
		for _, g := range batch {
			l.Add(w.play(g, seed, random))
		}
		games += len(batch)
	}
	return l, games
}

func ladder(bots int, gap float64) []float64 {
	elo := make([]float64, bots)
	for i := range elo {
		elo[i] = gap * float64(i)
	}
	return elo
}

func fixed(games int) Budget { return Budget{games, games} }

var adaptive = Budget{32, 400}

func TestRatingsCoverTheTruth(t *testing.T) {
	var overall stats.Sample
	for _, c := range []struct {
		name   string
		world  world
		budget Budget
	}{
		{"2 bots, 100 games", world{seats: 2, elo: ladder(2, 50)}, fixed(100)},
		{"6 bots, 20 games", world{seats: 2, elo: ladder(6, 40)}, fixed(20)},
		{"6 bots, 100 games", world{seats: 2, elo: ladder(6, 40)}, fixed(100)},
		{"mostly draws", world{seats: 2, elo: ladder(6, 20), draws: 0.7}, fixed(100)},
		{"maps favour a bot", world{seats: 2, elo: ladder(6, 40), sameLuck: 0.8}, fixed(100)},
		{"maps favour a seat", world{seats: 2, elo: ladder(6, 40), sameLuck: 0.8, bySeat: true}, fixed(100)},
		{"sweeps", world{seats: 2, elo: ladder(6, 300)}, fixed(100)},
		{"one far behind", world{seats: 2, elo: []float64{-700, 0, 20, 40, 60, 80}}, fixed(100)},
		{"3 seats, 2 bots", world{seats: 3, elo: ladder(2, 50)}, fixed(100)},
		{"4 seats", world{seats: 4, elo: ladder(6, 40), sameLuck: 0.3}, fixed(100)},
		{"default budget, 2 bots", world{seats: 2, elo: ladder(2, 70)}, adaptive},
		{"default budget, 2 far", world{seats: 2, elo: ladder(2, 150)}, adaptive},
		{"default budget, 8 bots", world{seats: 2, elo: ladder(8, 50)}, adaptive},
	} {
		var covered stats.Sample
		mean := stat.Mean(c.world.elo, nil)
		for seed := range uint64(*scale * 400 / len(c.world.elo)) {
			l, _ := c.world.run(c.budget, seed)
			r := l.ratings()
			for bot, elo := range c.world.elo {
				covered.Add(covers(r.interval(bot), elo-mean))
			}
		}
		expectCoverage(t, c.name, covered)
		overall.Add(covered.Mean())
	}
	if overall.Mean() < 0.93 || overall.Mean() > 0.97 {
		t.Errorf("overall, the intervals cover the truth %.1f%% of the time", 100*overall.Mean())
	}
}

func covers(i stats.Interval, truth float64) float64 {
	if i.Low <= truth && truth <= i.High {
		return 1
	}
	return 0
}

// expectCoverage wants 93% to 97%, give or take the simulation's own error.
func expectCoverage(t *testing.T, name string, covered stats.Sample) {
	t.Helper()
	t.Logf("%-24s %.1f%% of %d", name, 100*covered.Mean(), covered.Count())
	if math.Abs(covered.Mean()-0.95) > 0.02+math.Sqrt(0.95*0.05/float64(covered.Count())) {
		t.Errorf("%s: the intervals cover the truth %.1f%% of the time", name, 100*covered.Mean())
	}
}

func TestSharesCoverTheTruth(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for _, minimize := range []bool{false, true} {
		// Cases differ in size a millionfold, and a game in 20 fails.
		play := func(l *League, b Budget) *shares {
			for batch := l.Next(b); batch != nil; batch = l.Next(b) {
				for _, g := range batch {
					if random.IntN(20) > 0 {
						g.Scores = []float64{math.Pow10(g.Case%7) * math.Exp(0.05*float64(g.Seats[0])+0.2*random.NormFloat64())}
					}
					l.Add(g)
				}
			}
			return l.shares()
		}
		rules := Rules{Game: game.Game{Seats: 1, Relative: true, Minimize: minimize}, Bots: 4}
		truth := play(New(rules), fixed(10_000))
		var covered stats.Sample
		for range *scale * 150 {
			s := play(New(rules), fixed(100))
			for bot := range rules.Bots {
				covered.Add(covers(s.interval(bot), truth.interval(bot).Mean))
			}
		}
		expectCoverage(t, fmt.Sprint("one seat, minimise: ", minimize), covered)
	}
}

// roundRobin has each two bots play the same number of rounds, at least so many games in all.
func (w world) roundRobin(games int, seed uint64) *League {
	l, random := New(Rules{Game: game.Game{Seats: 2}, Bots: len(w.elo)}), rand.New(rand.NewPCG(seed, math.MaxUint64))
	for c := 0; 2*c < games; {
		for a := range w.elo {
			for b := range a {
				l.Add(w.play(Game{Case: c, Seats: []int{a, b}}, seed, random))
				l.Add(w.play(Game{Case: c, Seats: []int{b, a}}, seed, random))
				c++
			}
		}
	}
	return l
}

func TestTheBestOfEightIsFoundInFewerGamesThanByRoundRobin(t *testing.T) {
	var ours, roundRobins int
	for _, gap := range []float64{15, 30, 60} {
		leagues, games := *scale*30, 0
		var found [3]int // by us, and by a round robin of as many games and of twice as many
		for seed := range uint64(leagues) {
			w := world{seats: 2, elo: ladder(8, gap)}
			rand.New(rand.NewPCG(seed, 1)).Shuffle(8, func(i, j int) { w.elo[i], w.elo[j] = w.elo[j], w.elo[i] })
			l, played := w.run(adaptive, seed)
			games += played
			for i, l := range []*League{l, w.roundRobin(played, seed), w.roundRobin(2*played, seed)} {
				if w.elo[l.order(l.ratings())[0]] == slices.Max(w.elo) {
					found[i]++
				}
			}
		}
		t.Logf("%v Elo apart, %d games: the best is found in %v of %d leagues", gap, games/leagues, found, leagues)
		ours, roundRobins = ours+found[0], roundRobins+found[1]
	}
	if ours <= roundRobins {
		t.Errorf("the best was found %d times, and by round robin %d times", ours, roundRobins)
	}
}
