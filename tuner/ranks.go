package tuner

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"bottune/cmaes"
)

// rankFitness turns a generation's records into scores for the methods other than the default. The CMA
// ones only rank these, but SPSA steps by their size, so they are always on the scale of a win and a loss.
func rankFitness(game Game, trials []cmaes.Trial, records []Record) []float64 {
	var values []float64
	for group := range groups(trials, records) {
		switch {
		case game.Seats > 1:
			values = append(values, points(group)...)
		case game.Summed:
			values = append(values, gains(game, group)...)
		case game.Share:
			values = append(values, results(group, game.Minimize, 0)...)
		default: // a lone bot's weights may be what made its game fail, so that ranks last
			values = append(values, ranks(results(group, game.Minimize, math.Inf(-1)))...)
		}
	}
	if game.Seats == 1 && (game.Share || game.Summed) {
		standardise(values)
	}
	return values
}

// points gives a failed game its group's mean, so that it pulls no way.
func points(group []Record) []float64 {
	mean, scored := 0.5, 0.0
	for _, record := range group {
		if record.Value != nil {
			scored++
			mean += (*record.Value - mean) / scored
		}
	}
	return results(group, false, mean)
}

// results makes higher better, and gives each failed game a stand-in.
func results(group []Record, minimize bool, failed float64) []float64 {
	scores := make([]float64, len(group))
	for i, record := range group {
		switch {
		case record.Value == nil:
			scores[i] = failed
		case minimize:
			scores[i] = -*record.Value
		default:
			scores[i] = *record.Value
		}
	}
	return scores
}

// standardise shifts and scales values to the mean and spread of a coin toss.
func standardise(values []float64) {
	mean, spread := stat.MeanStdDev(values, nil)
	for i, value := range values {
		if values[i] = 0.5; spread > 0 {
			values[i] += (value - mean) / (2 * spread)
		}
	}
}

// ranks replaces each score by the share of the group that it beats, which is the same for
// a seed whose scores are in the billions as for one whose scores are 0 and 1.
func ranks(scores []float64) []float64 {
	sorted := slices.Sorted(slices.Values(scores))
	shares := make([]float64, len(scores))
	for i, score := range scores {
		below := slices.Index(sorted, score)
		upTo := below
		for upTo < len(sorted) && sorted[upTo] == score {
			upTo++
		}
		shares[i] = float64(below+upTo) / float64(2*len(scores))
	}
	return shares
}
