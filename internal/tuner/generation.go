package tuner

import (
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"bottune/cmaes"
	"bottune/internal/arena"
	"bottune/internal/store"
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

// blockSize is about how many candidates share a seed where scores differ in scale by seed.
// Larger blocks rank more finely, but see fewer seeds.
const blockSize = 8

// blocks returns how many seeds a generation uses. Group g plays on seed g mod that number.
func (r *run) blocks(trials []cmaes.Trial) int {
	groups := trials[len(trials)-1].Group + 1
	if r.Plan.Game.Share {
		return groups
	}
	return min(groups, max(1, len(trials)/blockSize))
}

// bouts turns a generation's trials into games.
func (r *run) bouts(trials []cmaes.Trial) []bout {
	seats, blocks := r.Plan.Game.Seats, r.blocks(trials)
	bouts := make([]bout, len(trials))
	for i, trial := range trials {
		round := r.Seeds + trial.Group%blocks
		seat := round % seats
		candidate := r.bot(CandidateName, trial.Point)
		bouts[i] = newBout(r.Plan.Venue, r.seeds.at(round), candidate, seat, r.opponent(round/seats))
		if trial.Rival != nil {
			b := &bouts[i]
			b.rival, b.opponent = (seat+1)%seats, MirrorName
			b.Seats[b.rival] = r.bot(MirrorName, trial.Rival)
		}
	}
	return bouts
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

// fitness turns a generation's records into what the optimiser maximises, always on about the
// scale of a win and a loss.
func (r *run) fitness(trials []cmaes.Trial, records []store.Record) []float64 {
	switch game := r.Plan.Game; {
	case game.Seats > 1:
		return points(trials, records)
	case game.Share:
		return standardised(soloScores(records, game.Minimize))
	default:
		return ranksByBlock(trials, soloScores(records, game.Minimize), r.blocks(trials))
	}
}

// points gives a group with a failed game one value throughout, so that it pulls no way.
func points(trials []cmaes.Trial, records []store.Record) []float64 {
	void := map[int]bool{}
	for i, record := range records {
		if record.Value == nil {
			void[trials[i].Group] = true
		}
	}
	values := make([]float64, len(records))
	for i, record := range records {
		if values[i] = 0.5; !void[trials[i].Group] {
			values[i] = *record.Value
		}
	}
	return values
}

// soloScores makes higher better, and a failed game the worst: its weights may be the cause.
func soloScores(records []store.Record, minimize bool) []float64 {
	scores := make([]float64, len(records))
	for i, record := range records {
		switch {
		case record.Value == nil:
			scores[i] = math.Inf(-1)
		case minimize:
			scores[i] = -*record.Value
		default:
			scores[i] = *record.Value
		}
	}
	return scores
}

// standardised shifts and scales shares to the mean and spread of a coin toss.
func standardised(shares []float64) []float64 {
	for i := range shares {
		shares[i] = max(shares[i], -1)
	}
	mean, spread := stat.MeanStdDev(shares, nil)
	for i, share := range shares {
		if shares[i] = 0.5; spread > 0 {
			shares[i] += (share - mean) / (2 * spread)
		}
	}
	return shares
}

// ranksByBlock replaces each score by the share of those on the same seed that it beats.
func ranksByBlock(trials []cmaes.Trial, scores []float64, blocks int) []float64 {
	byBlock := make([][]float64, blocks)
	for i, score := range scores {
		byBlock[trials[i].Group%blocks] = append(byBlock[trials[i].Group%blocks], score)
	}
	for _, block := range byBlock {
		slices.Sort(block)
	}
	ranks := make([]float64, len(scores))
	for i, score := range scores {
		block := byBlock[trials[i].Group%blocks]
		below := slices.Index(block, score)
		upTo := below
		for upTo < len(block) && block[upTo] == score {
			upTo++
		}
		ranks[i] = float64(below+upTo) / float64(2*len(block))
	}
	return ranks
}
