package synthetic

import (
	"math/rand/v2"

	"bottune/cmaes"
)

// Tune runs an optimiser from the problem's start for as many whole batches as
// fit in settings.Games, and returns it.
func (p Problem) Tune(method cmaes.Method, settings cmaes.Settings) (cmaes.Optimizer, error) {
	settings.Start, settings.MinStep = p.Start, p.MinStep
	optimizer, err := cmaes.New(method, settings)
	if err != nil {
		return nil, err
	}
	rng := rand.New(rand.NewPCG(settings.Seed, uint64(len(p.Start))))
	for left := settings.Games; ; {
		trials := optimizer.Ask()
		if left -= len(trials); left < 0 {
			return optimizer, nil
		}
		if err := optimizer.Tell(p.Scores(rng, trials)); err != nil {
			return nil, err
		}
	}
}

// Scores plays one game for each trial, with one seed's luck for each group.
func (p Problem) Scores(rng *rand.Rand, trials []cmaes.Trial) []float64 {
	scores := make([]float64, len(trials))
	var luck float64
	for i, trial := range trials {
		if i == 0 || trial.Group != trials[i-1].Group {
			luck = rng.Float64()
		}
		if trial.Rival != nil {
			scores[i] = p.Duel(rng, trial.Point, trial.Rival)
		} else {
			scores[i] = p.Play(rng, trial.Point, luck)
		}
	}
	return scores
}
