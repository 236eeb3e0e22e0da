package tuner

import (
	"fmt"

	"bottune/cmaes"
)

// jobs turns a generation's trials into games, and says how many turns of the pool they take.
// The trials of a group are compared with each other, so they share a seed, a seat and an opponent.
func (r *run) jobs(trials []cmaes.Trial) (jobs []scoredJob, poolTurns int) {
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
		job := r.newJob(r.Seeds+trial.Group, r.bot(Candidate, trial.Point), seat, r.opponent(round/seats))
		if trial.Rival != nil {
			job.rival, job.opponent = (seat+1)%seats, r.bot(Mirror, trial.Rival)
			job.Seats[job.rival] = job.opponent
		}
		jobs = append(jobs, job)
	}
	return jobs, poolTurns
}

// newJob returns a game on the run's seed, and case, of a number.
func (r *run) newJob(number int, bot Bot, seat int, opponent Bot) scoredJob {
	job := newScoredJob(r.Plan.Game, r.Plan.Variant, r.seeds.at(number), bot, seat, opponent)
	job.Stage, job.Case = Tuning, caseAt(r.Cases.Tuning, number)
	return job
}

func (r *run) bot(role Role, point []float64) Bot { return r.ours(role, r.space.vector(point)) }

// ours is the bot being tuned, with some weights.
func (r *run) ours(role Role, vector []float64) Bot {
	return Bot{Name: string(role), Role: role, Weights: vector, Search: r.Plan.Start.Search}
}

func (r *run) start() Bot { return r.ours(Start, r.Plan.Start.Weights) }

// opponent goes round the pool. The user's opponents, if there are any, get every other turn;
// the start and the champions share the rest.
func (r *run) opponent(turn int) Bot {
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

// addChampion adds the weights so far to the pool, each time the run has grown by half. Tuning against
// earlier selves keeps the games close, and so informative, once the start is outclassed.
func (r *run) addChampion() {
	const firstAfter, kept = 500, 3
	if r.Plan.Game.Seats == 1 || r.Games < max(r.NextChampion, firstAfter) {
		return
	}
	r.NextChampion = r.Games + r.Games/2
	champion := r.bot(Champion, r.optimizer.Best())
	champion.Name = fmt.Sprint(Champion, " ", r.Games)
	r.Champions = append(r.Champions, champion)
	r.Champions = r.Champions[max(0, len(r.Champions)-kept):]
}
