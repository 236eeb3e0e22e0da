package tuner

import (
	"fmt"

	"bottune/cmaes"
	"bottune/internal/arena"
)

// The names under which bots appear in the log.
const (
	StartName     = "start"
	CandidateName = "candidate"
	MirrorName    = "mirror" // the other candidate in a duel
	ChampionName  = "champion"
	TunedName     = "tuned"
	ShippedName   = "shipped"
)

// bouts turns a generation's trials into games, and says how many turns of the pool they take.
// The trials of a group are compared with each other, so they share a seed, a seat and an opponent.
func (r *run) bouts(trials []cmaes.Trial) (bouts []bout, poolTurns int) {
	seats := r.Plan.Game.Seats
	for i, trial := range trials {
		round := r.Seeds + trial.Group
		if trial.Rival == nil {
			if i == 0 || trials[i-1].Group != trial.Group {
				poolTurns++
			}
			round = r.PoolTurns + poolTurns - 1
		}
		seat := round % seats
		b := newBout(r.Plan.Venue, r.seeds.at(r.Seeds+trial.Group), r.bot(CandidateName, trial.Point), seat, r.opponent(round/seats))
		if trial.Rival != nil {
			b.rival, b.opponent = (seat+1)%seats, MirrorName
			b.Seats[b.rival] = r.bot(MirrorName, trial.Rival)
		}
		bouts = append(bouts, b)
	}
	return bouts, poolTurns
}

func (r *run) bot(name string, point []float64) arena.Bot {
	return arena.Bot{Name: name, Weights: r.space.vector(point), Search: r.Plan.Start.Search}
}

func (r *run) start() arena.Bot {
	start := r.Plan.Start
	start.Name = StartName
	return start
}

// opponent goes round the pool. The user's opponents, if there are any, get every other turn;
// the start and the champions share the rest.
func (r *run) opponent(turn int) arena.Bot {
	if outside := r.Plan.Opponents; len(outside) > 0 {
		if turn%2 == 0 {
			return outside[turn/2%len(outside)]
		}
		turn /= 2
	}
	if i := turn % (len(r.Champions) + 1); i < len(r.Champions) {
		return r.Champions[i]
	}
	return r.start()
}

// crown adds the answer so far to the pool, each time the run has grown by half. Tuning against
// earlier selves keeps the games close, and so informative, once the start is outclassed.
func (r *run) crown() {
	const firstAfter, kept = 500, 3
	if r.Plan.Game.Seats == 1 || r.Games < max(r.NextCrown, firstAfter) {
		return
	}
	r.NextCrown = r.Games + r.Games/2
	r.Champions = append(r.Champions, r.bot(fmt.Sprintf("%s %d", ChampionName, r.Games), r.optimizer.Best()))
	r.Champions = r.Champions[max(0, len(r.Champions)-kept):]
}
