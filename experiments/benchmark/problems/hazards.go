package problems

import (
	"math"
	"math/rand/v2"

	"bottune/tuner"
)

// A hazard is a made-up game with six weights in [0, 1]. The first two face the hazard. The other
// four have a plain optimum, and must still be tuned through the hazard's noise.
type hazard func(rng *rand.Rand, w []float64) (score float64, failed bool)

const hazardWeights = 6

func (h hazard) play(job tuner.Job) tuner.Result {
	w := job.Seats[0].Weights
	// As in a real game, any change of a weight brings other luck.
	luck := uint64(0)
	for _, x := range w {
		luck = luck*1_000_003 + uint64(x*1e6)
	}
	score, failed := h(rand.New(rand.NewPCG(uint64(job.Seed), luck)), w)
	if failed {
		return tuner.Result{Failure: "the answer is invalid"}
	}
	return tuner.Result{Scores: []float64{100 * score}}
}

// detuning is what the four plain weights lose.
func detuning(w []float64) (loss float64) {
	for i, x := range w[2:] {
		miss := x - (0.5 + 0.3*math.Sin(2.4*float64(i+1)))
		loss += 0.3 * miss * miss
	}
	return loss
}

// cliff is a search that gains with its width and depth, and scores 0 when it runs out of time.
// The best mean is about 101.
func cliff(rng *rand.Rand, w []float64) (float64, bool) {
	work := w[0] * w[1]
	if work*(1+0.02*rng.NormFloat64()) > 0.45 {
		return 0, false
	}
	return 0.7 + 0.5*work + 0.1*w[0] - detuning(w) + 0.03*rng.NormFloat64(), false
}

// rareRuin has two safeguards. Each costs 2 points in every game, and averts a ruin in one game
// of twelve. The best mean is 96, with both on; the best median has both off.
func rareRuin(rng *rand.Rand, w []float64) (float64, bool) {
	if rng.Float64() < (2-w[0]-w[1])/12 {
		return 0.1, false
	}
	return 1 - 0.02*(w[0]+w[1]) - detuning(w) + 0.01*rng.NormFloat64(), false
}

// failingRegion has its peak just past a border, which each game draws a little differently and
// beyond which it fails. The best mean is about 98.
func failingRegion(rng *rand.Rand, w []float64) (float64, bool) {
	if w[0]+w[1] > 1.3+0.05*rng.NormFloat64() {
		return 0, true
	}
	return 1 - 0.3*(math.Pow(w[0]-0.9, 2)+math.Pow(w[1]-0.6, 2)) - detuning(w) + 0.03*rng.NormFloat64(), false
}
