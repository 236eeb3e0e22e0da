package league

import (
	"maps"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

const (
	// spreadEvenly is the share of a bot's games that goes to all its rivals alike, whatever their
	// ratings, so that each head-to-head result has games and a cycle can show.
	spreadEvenly = 0.25

	// doneDiscount makes a rival that needs no more games the last choice, short of a useless one.
	doneDiscount = 0.05
)

// A planner fills a batch for several seats, round by round. It counts each round as if it had
// been played, so that the next goes where doubt is left.
type planner struct {
	Rules
	ratings        *ratings
	doubts         []doubt
	games, targets []int   // by bot
	met            [][]int // the games of each two bots
	nextCase       []int   // by bot: after the last that it has played
	taken          map[roundKey]*round
}

// A doubt is a pair of bots whose order matters, and what it is worth to lower its variance.
type doubt struct {
	a, b  int
	worth float64
}

func newPlanner(l *League, r *ratings) *planner {
	p := &planner{
		Rules: l.Rules, ratings: r, met: square[int](l.Bots), taken: maps.Clone(l.byKey),
		games: make([]int, l.Bots), targets: make([]int, l.Bots), nextCase: make([]int, l.Bots),
	}
	for _, played := range l.rounds {
		p.count(played.gameCase(), played.seatings)
	}
	order := l.order(r)
	for row := 1; row < len(order); row++ {
		for _, above := range []int{0, row - 1} { // the leader and the neighbour; the top counts most
			a, b := order[above], order[row]
			lead := r.lead(a, b)
			chance := 1 / (1 + lead*lead) // heavier tails than the normal's, as the lead is itself a guess
			p.doubts = append(p.doubts, doubt{a, b, chance / between(r.inverse, a, b, a, b) / float64(above+1)})
		}
	}
	return p
}

func (p *planner) count(gameCase int, seatings [][]int) {
	bots := slices.Compact(slices.Sorted(slices.Values(seatings[0])))
	for _, a := range bots {
		p.games[a] += len(seatings)
		p.nextCase[a] = max(p.nextCase[a], gameCase+1)
		for _, b := range bots {
			p.met[a][b] += len(seatings)
		}
	}
}

// batch gives a round to the bot with the fewest games, until each has reached its target.
func (p *planner) batch() (games []Game) {
	for {
		bot := -1
		for b := range p.Bots {
			if p.wantsGames(b) && (bot < 0 || p.games[b] < p.games[bot]) {
				bot = b
			}
		}
		if bot < 0 {
			return games
		}
		bots := []int{bot}
		for len(bots) < min(p.Seats, p.Bots) {
			bots = append(bots, p.bestRival(bots))
		}
		gameCase, seatings := p.seat(bots)
		if seatings == nil {
			p.targets[bot] = 0 // it has played every case
			continue
		}
		p.count(gameCase, seatings)
		p.learn(bots, len(seatings))
		for _, seats := range seatings {
			games = append(games, Game{Case: gameCase, Seats: seats})
		}
	}
}

func (p *planner) wantsGames(bot int) bool { return p.games[bot] < p.targets[bot] }

// bestRival chooses who joins a table that is being filled for its first bot.
func (p *planner) bestRival(table []int) int {
	bot, worth := table[0], make([]float64, p.Bots)
	fairShare := spreadEvenly * float64(p.games[bot]*(p.Seats-1)) / float64(p.Bots-1)
	for rival := range worth {
		for _, seated := range table {
			worth[rival] += p.worth(seated, rival)
		}
		if !p.wantsGames(rival) {
			worth[rival] *= doneDiscount
		}
		switch met := p.met[bot][rival]; {
		case slices.Contains(table, rival):
			worth[rival] = math.Inf(-1)
		case p.Cases > 0 && met >= p.Cases*p.Seats:
			worth[rival] = -float64(met)
		case float64(met) <= fairShare:
			worth[rival] *= 1e6
		}
	}
	return floats.MaxIdx(worth)
}

// worth is how much doubt a game of two bots removes.
func (p *planner) worth(a, b int) (sum float64) {
	inverse, information := p.ratings.inverse, p.ratings.information(a, b)
	for _, d := range p.doubts {
		shared := between(inverse, a, b, d.a, d.b)
		sum += d.worth * shared * shared
	}
	return sum * information / (1 + information*between(inverse, a, b, a, b))
}

// learn lowers the variances as a table's games will, by the Sherman-Morrison formula.
func (p *planner) learn(table []int, games int) {
	inverse := p.ratings.inverse
	for i, a := range table {
		for _, b := range table[:i] {
			information := p.ratings.information(a, b) * float64(games) / float64(p.Seats-1)
			shared := mat.NewVecDense(p.Bots, nil)
			shared.SubVec(inverse.RowView(a), inverse.RowView(b))
			inverse.RankOne(inverse, -information/(1+information*between(inverse, a, b, a, b)), shared, shared)
		}
	}
}

// seat finds a round for some bots: on a case that is new to them all or, where cases are few,
// the first that they have not played together. It returns no seatings if there is none.
func (p *planner) seat(bots []int) (gameCase int, seatings [][]int) {
	slices.Sort(bots)
	for _, bot := range bots {
		if p.Cases == 0 {
			gameCase = max(gameCase, p.nextCase[bot])
		}
	}
	for ; p.Cases == 0 || gameCase < p.Cases; gameCase++ {
		// Who sits beside whom, and who fills the spare seats, varies with the case.
		lineup := make([]int, p.Seats)
		shuffled := rand.New(rand.NewPCG(uint64(gameCase), 0)).Perm(len(bots))
		for seat := range lineup {
			lineup[seat] = bots[shuffled[seat%len(bots)]]
		}
		seatings = rotations(lineup)
		if key := keyOf(gameCase, seatings); p.taken[key] == nil {
			p.taken[key] = &round{}
			return gameCase, seatings
		}
	}
	return 0, nil
}
