package cmaes

import (
	"cmp"
	"errors"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
)

const (
	// The start's option begins with startChance more than an even share of the rest.
	coldStartChance = 0.2
	warmStartChance = 0.6
	// The chances move at choiceRate / √(choicePrior + evidence).
	choiceRate  = 0.2
	choicePrior = 100.0
	// A share exploration / (choicePrior + evidence) stays spread evenly, so no option is lost for good.
	exploration = 20.0
)

// choices samples the coordinates whose values have no order, each from a distribution of its own.
type choices struct {
	Choices []choice `json:"choices"`
}

type choice struct {
	Coordinate int       `json:"coordinate"`
	Chances    []float64 `json:"chances"`
	Average    []float64 `json:"average"` // of the recent chances
}

func newChoices(settings Settings) choices {
	startChance := coldStartChance
	if settings.Warm {
		startChance = warmStartChance
	}
	all := []choice{}
	for i, options := range settings.Choices {
		if options > 0 {
			chances := slices.Repeat([]float64{(1 - startChance) / float64(options)}, options)
			chances[int(math.Round(settings.Start[i]*float64(options-1)))] += startChance
			all = append(all, choice{Coordinate: i, Chances: chances, Average: slices.Clone(chances)})
		}
	}
	return choices{all}
}

func (c choice) value(option int) float64 { return float64(option) / float64(len(c.Chances)-1) }

// pick draws an option for each choice.
func (cs choices) pick(rng *rand.Rand) []int {
	picks := make([]int, len(cs.Choices))
	for k, c := range cs.Choices {
		for left := rng.Float64() - c.Chances[0]; left > 0 && picks[k] < len(c.Chances)-1; left -= c.Chances[picks[k]] {
			picks[k]++
		}
	}
	return picks
}

// set puts options into a point, unless that is nil.
func (cs choices) set(point []float64, picks []int) {
	for k, c := range cs.Choices {
		if point != nil {
			point[c.Coordinate] = c.value(picks[k])
		}
	}
}

func (cs choices) setLikeliest(point []float64) {
	for _, c := range cs.Choices {
		point[c.Coordinate] = c.value(floats.MaxIdx(c.Average))
	}
}

func (cs choices) setSpread(spread []float64) {
	for _, c := range cs.Choices {
		values := floats.Span(make([]float64, len(c.Chances)), 0, 1)
		spread[c.Coordinate] = max(stat.PopStdDev(values, c.Chances), smallestStep)
	}
}

// centreByOption takes from each sum of a group the mean of those with the same option, choice
// by choice. An option that is far worse would else pass for noise, or for a cliff.
func centreByOption(sums []float64, picks [][2][]int) {
	for k := range picks[0][0] {
		totals, counts := map[int]float64{}, map[int]float64{}
		for pair, sum := range sums {
			totals[picks[pair][0][k]] += sum
			counts[picks[pair][0][k]]++
		}
		for pair := range sums {
			sums[pair] -= totals[picks[pair][0][k]] / counts[picks[pair][0][k]]
		}
	}
}

// learn follows the natural gradient: an option's chance grows by the scores of the trials that
// took it, which are centred on their group.
func (cs choices) learn(b pairBatch, r pairReading, evidence float64) {
	pace := 1 / math.Sqrt(choicePrior+evidence)
	recent := share(r.evidence, evidence, recentForgetting)
	for k, c := range cs.Choices {
		for pair, picks := range b.picks {
			if pair < len(r.merits) {
				c.Chances[picks[0][k]] += choiceRate * pace * r.merits[pair]
			} else {
				c.Chances[picks[0][k]] += choiceRate * pace * r.leads[pair] / 2
				c.Chances[picks[1][k]] -= choiceRate * pace * r.leads[pair] / 2
			}
		}
		least := exploration * pace * pace / float64(len(c.Chances))
		for option, chance := range c.Chances {
			c.Chances[option] = max(chance, least)
		}
		floats.Scale(1/floats.Sum(c.Chances), c.Chances)
		for option, chance := range c.Chances {
			c.Average[option] += recent * (chance - c.Average[option])
		}
	}
}

func (cs choices) check(settings Settings) (err error) {
	fresh := newChoices(settings).Choices
	if !slices.EqualFunc(cs.Choices, fresh, func(a, b choice) bool { return a.Coordinate == b.Coordinate }) {
		return errors.New("its choices are not those of its settings")
	}
	for k, c := range cs.Choices {
		options := len(fresh[k].Chances)
		err = cmp.Or(err, checkVector("a choice's chances", c.Chances, options, smallestStep, 1), checkVector("a choice's average", c.Average, options, 0, 1))
	}
	return err
}
