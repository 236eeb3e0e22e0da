// Package tuner is the loop: ask the optimiser for candidates, play them, tell it the results,
// and at the end check its answer on unseen seeds. It also plays matches. It names no game.
package tuner

import (
	"context"
	"errors"
	"fmt"
	"math"
	"time"

	"bottune/cmaes"
	"bottune/internal/arena"
	"bottune/internal/store"
	"bottune/weights"
)

// A Tuning is a run to begin or to go on with: its folder holds whatever has been done.
type Tuning struct {
	Folder   *store.Folder
	Settings store.Settings
	Runner   arena.Runner
	Observer Observer
}

// A run is a Tuning under way.
type run struct {
	Tuning
	store.Checkpoint
	optimizer cmaes.Optimizer
	space     space
	seeds     seeds
	steward   *steward
	savedAt   time.Time
}

// checkpointEvery is short, as the games since the last checkpoint are read from the log again on resuming.
const checkpointEvery = 5 * time.Second

// Run tunes until the budget is spent, checks the answer, and writes the run's files.
// When it is interrupted or fails, the folder holds the best weights so far and can be resumed.
func (t Tuning) Run(ctx context.Context) (store.Result, error) {
	r := &run{Tuning: t, seeds: newSeeds(tuningSeeds, t.Settings.Plan.Seed, 0)}
	r.space = newSpace(t.Settings.Plan.Weights, t.Settings.Plan.Start.Weights)
	r.steward = &steward{game: t.Settings.Plan.Game, runner: t.Runner, observer: t.Observer}
	if err := r.restore(); err != nil {
		return store.Result{}, err
	}
	if err := r.trial(ctx); err != nil {
		return store.Result{}, err
	}
	log, err := t.Folder.OpenLog(store.GamesFile, r.LogBytes)
	if err != nil {
		return store.Result{}, err
	}
	defer log.Close()
	r.steward.useLog(log)

	if err := r.tune(ctx); err != nil {
		return store.Result{}, errors.Join(err, r.saveUnchecked())
	}
	if err := errors.Join(r.save(), r.saveUnchecked(), r.recordBudget()); err != nil {
		return store.Result{}, err
	}
	return r.check(ctx)
}

// tune plays whole generations. Nothing in them depends on the budget, so a run that is
// stopped and extended plays the same games as one that was long from the start.
func (r *run) tune(ctx context.Context) error {
	budget := r.Settings.Budget
	begun := false
	began, secondsBefore := time.Now(), r.Seconds
	for r.Games == 0 || budget.Seconds == 0 || r.Seconds < budget.Seconds {
		if err := ctx.Err(); err != nil {
			return err
		}
		trials := r.optimizer.Ask()
		if budget.Games > 0 && r.Games+len(trials) > budget.Games {
			if r.Games > 0 {
				break
			}
			r.Observer.Warn(fmt.Sprintf("one generation is %d games, so that many are played", len(trials)))
			budget.Games = len(trials)
		}
		records := make([]store.Record, 0, len(trials))
		bouts, poolTurns := r.bouts(trials)
		err := r.steward.play(ctx, r.Generations+1, bouts, func(record store.Record, fresh bool) error {
			if fresh && !begun { // only now is it known how much is left
				begun = true
				r.Observer.Begin("tuning", max(0, budget.Games-r.Games-len(records)), max(0, budget.Seconds-r.Seconds))
			}
			records = append(records, record)
			if fresh {
				r.Observer.Played(r.Strength)
			}
			return nil
		})
		if err != nil {
			return err
		}
		r.Seconds = secondsBefore + time.Since(began).Seconds()
		r.PoolTurns += poolTurns
		if err := r.learn(trials, records); err != nil {
			return err
		}
	}
	return nil
}

// learn takes in a finished generation.
func (r *run) learn(trials []cmaes.Trial, records []store.Record) error {
	if err := r.optimizer.Tell(fitness(r.Plan.Game, trials, records)); err != nil {
		return err
	}
	for _, record := range records {
		r.Games++
		r.Totals.Count(record)
		r.track(record)
	}
	r.Generations++
	r.Seeds += trials[len(trials)-1].Group + 1
	r.LogBytes = r.steward.log.Offset()
	r.crown()
	if time.Since(r.savedAt) < checkpointEvery || r.steward.lastFailed() {
		return nil
	}
	return r.save()
}

// track keeps a running mean of the games that are comparable over the whole run.
func (r *run) track(record store.Record) {
	const memory = 200 // games
	if record.Value == nil || record.Opponent != "" && record.Opponent != StartName {
		return
	}
	r.Tracked++
	r.Strength += (*record.Value - r.Strength) / math.Min(float64(r.Tracked), memory)
}

func (r *run) save() (err error) {
	if r.Optimizer, err = r.optimizer.Save(); err != nil {
		return err
	}
	if err := r.steward.log.Sync(); err != nil {
		return err
	}
	r.savedAt, r.steward.settled = time.Now(), r.LogBytes
	return r.Folder.SaveCheckpoint(r.Checkpoint)
}

// saveUnchecked writes the answer so far. It never replaces weights that a check has approved.
func (r *run) saveUnchecked() error {
	if r.Games == 0 {
		return nil
	}
	if err := r.saveWeights(store.TunedFile, r.answer()); err != nil || r.Folder.Has(store.ResultFile) {
		return err
	}
	return r.saveWeights(store.WeightsFile, r.answer())
}

func (r *run) answer() weights.File {
	origin := &weights.Origin{Seed: r.Plan.Seed, Games: r.Games}
	return weights.File{Game: r.Plan.Game.Name, Vector: r.space.vector(r.optimizer.Best()), Origin: origin}
}

func (r *run) saveWeights(name string, file weights.File) error {
	return store.WriteFile(r.Folder.Path(name), r.Plan.Weights.Encode(file))
}

// recordBudget replaces a spent time by the number of games that repeats the run.
func (r *run) recordBudget() error {
	if r.Settings.Budget.Seconds == 0 {
		return nil
	}
	r.Settings.Budget.Games, r.Settings.Budget.Seconds = r.Games, 0
	return r.Folder.SaveSettings(r.Settings)
}
