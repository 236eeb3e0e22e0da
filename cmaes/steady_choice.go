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

// A choice is a coordinate whose values have no order, and so is drawn from chances of its own.
type choice struct {
	Coordinate int       `json:"coordinate"`
	Chances    []float64 `json:"chances"`
	Average    []float64 `json:"average"` // of the recent chances
}

func newChoices(settings Settings) []choice {
	startChance := coldStartChance
	if settings.Warm {
		startChance = warmStartChance
	}
	all := []choice{}
	for i, options := range settings.Choices {
		if options > 0 {
			chances := slices.Repeat([]float64{(1 - startChance) / float64(options)}, options)
			chances[min(int(settings.Start[i]*float64(options)), options-1)] += startChance
			all = append(all, choice{Coordinate: i, Chances: chances, Average: slices.Clone(chances)})
		}
	}
	return all
}

func (c choice) value(option int) float64 { return float64(option) / float64(len(c.Chances)-1) }

func (c choice) spread() float64 {
	values := floats.Span(make([]float64, len(c.Chances)), 0, 1)
	return max(stat.PopStdDev(values, c.Chances), smallestStep)
}

// pick draws an option for each choice.
func pick(rng *rand.Rand, choices []choice) []int {
	options := make([]int, len(choices))
	for k, c := range choices {
		for left := rng.Float64(); left > c.Chances[options[k]] && options[k] < len(c.Chances)-1; options[k]++ {
			left -= c.Chances[options[k]]
		}
	}
	return options
}

// setOptions puts options into a point, unless that is nil.
func setOptions(point []float64, choices []choice, options []int) {
	for k, c := range choices {
		if point != nil {
			point[c.Coordinate] = c.value(options[k])
		}
	}
}

// learnChoices follows the natural gradient (Akimoto and others, 2019): an option's chance grows
// by the scores of the trials that took it, which are centred on their group.
func (s *steady) learnChoices(r reading, games float64) {
	pace := 1 / math.Sqrt(choicePrior+s.Games)
	fresh := share(games, s.Games, averageForgetting)
	for k, c := range s.Choices {
		for pair, sides := range s.batch.options {
			sum := 0.0
			if pair < len(r.sums) {
				sum = r.sums[pair]
			}
			c.Chances[sides[0][k]] += choiceRate * pace * (sum + r.leads[pair]) / 2
			c.Chances[sides[1][k]] += choiceRate * pace * (sum - r.leads[pair]) / 2
		}
		least := exploration * pace * pace / float64(len(c.Chances))
		for option, chance := range c.Chances {
			c.Chances[option] = max(chance, least)
		}
		floats.Scale(1/floats.Sum(c.Chances), c.Chances)
		for option, chance := range c.Chances {
			c.Average[option] += fresh * (chance - c.Average[option])
		}
	}
}

func checkChoices(choices []choice, settings Settings) (err error) {
	fresh := newChoices(settings)
	if !slices.EqualFunc(choices, fresh, func(a, b choice) bool { return a.Coordinate == b.Coordinate }) {
		return errors.New("its choices are not those of its settings")
	}
	for k, c := range choices {
		options := len(fresh[k].Chances)
		err = cmp.Or(err,
			checkVector("a choice's chances", c.Chances, options, smallestStep, 1),
			checkVector("a choice's average", c.Average, options, 0, 1))
	}
	return err
}
