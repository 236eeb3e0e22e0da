package report

import (
	"fmt"
	"math"

	"bottune/internal/report/importance"
	"bottune/internal/stats"
	"bottune/internal/store"
	"bottune/tuner"
)

// The run is cut into so many equal stretches, for the strength and for the weights' paths.
const (
	strengthStretches = 2000
	pathStretches     = 60
)

// A digest is what one pass over the game log leaves. Its size does not depend on the log's.
type digest struct {
	*run
	played   int
	model    *importance.Model
	strength [strengthStretches]stats.Sample // of each seed's mean result against the start
	paths    [pathStretches]pathStretch
}

type pathStretch struct {
	when  stats.Sample   // the games' places in the run, from 0 to 1
	units []stats.Sample // each weight's values, in the unit box
}

func (r *run) digest() (*digest, error) {
	d := &digest{run: r, model: importance.New(r.Plan.Weights, r.Tuned, r.scale())}
	var generation []tuner.Record
	for record, err := range tuner.Records(r.path(store.GamesFile)) {
		if err != nil {
			return nil, err
		}
		if len(generation) > 0 && record.Generation != generation[0].Generation {
			d.add(generation)
			generation = generation[:0]
		}
		if d.played == r.Games {
			break
		}
		if err := r.Plan.Weights.Check(record.Weights); err != nil {
			return nil, fmt.Errorf("%s is damaged: line %d: %w", r.path(store.GamesFile), d.played+len(generation)+1, err)
		}
		generation = append(generation, record)
	}
	d.add(generation)
	return d, nil
}

func (r *run) scale() importance.Scale {
	switch {
	case !r.solo():
		return importance.Points
	case r.Plan.Game.Share:
		return importance.Absolute
	}
	return importance.Relative
}

// add takes in a generation, seed by seed. A seed's games share a seat and an opponent too.
func (d *digest) add(generation []tuner.Record) {
	var seeds []int64
	bySeed := map[int64][]tuner.Record{}
	for _, record := range generation {
		if bySeed[record.Seed] == nil {
			seeds = append(seeds, record.Seed)
		}
		bySeed[record.Seed] = append(bySeed[record.Seed], record)
	}
	path := &d.paths[d.stretch(pathStretches)] // whole generations, whose noise cancels
	for _, seed := range seeds {
		records := bySeed[seed]
		games := importance.WithoutProbes(d.Plan.Weights, d.gamesOf(records))
		opponent := records[0].OpponentRole
		d.model.Add(importance.Group{Games: games, Duel: opponent == tuner.Mirror && len(games) == 2})
		if len(games) > 0 && (d.solo() || opponent == tuner.Start) {
			d.strength[d.stretch(strengthStretches)].Add(d.merit(meanResult(games)))
		}
		d.played += len(records)
		d.follow(path, games)
	}
}

func (d *digest) stretch(of int) int { return min(of-1, of*d.played/d.Games) }

// gamesOf treats failed games as the tuner does: a lone bot's is the worst of its seed, as its
// weights may be the cause, and one against rivals says nothing.
func (d *digest) gamesOf(records []tuner.Record) []importance.Game {
	var games []importance.Game
	worst := math.Inf(1)
	for _, record := range records {
		if record.Value != nil {
			games = append(games, importance.Game{Weights: record.Weights, Result: d.merit(*record.Value)})
			worst = min(worst, d.merit(*record.Value))
		}
	}
	for _, record := range records {
		if record.Value == nil && d.solo() && len(games) > 0 {
			games = append(games, importance.Game{Weights: record.Weights, Result: worst})
		}
	}
	return games
}

func meanResult(games []importance.Game) float64 {
	var results stats.Sample
	for _, game := range games {
		results.Add(game.Result)
	}
	return results.Mean()
}

func (d *digest) follow(path *pathStretch, games []importance.Game) {
	if path.units == nil {
		path.units = make([]stats.Sample, len(d.Plan.Weights))
	}
	for _, game := range games {
		path.when.Add(min(1, float64(d.played)/float64(d.Games)))
		for i, w := range d.Plan.Weights {
			path.units[i].Add(w.ToUnit(game.Weights[i]))
		}
	}
}
