package tuner

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"slices"

	"bottune/cmaes"
	"bottune/internal/arena"
	"bottune/internal/store"
)

// restore loads the checkpoint. Without a sound one the run begins anew, which loses nothing:
// every game that is in the log is taken from there.
func (r *run) restore() error {
	saved, err := store.LoadCheckpoint(r.Folder.Dir)
	if errors.As(err, new(store.Refusal)) {
		return err
	}
	if err == nil {
		if field := store.Difference(saved.Plan, r.Settings.Plan); field != "" {
			return r.Refuse("%q in %s is not what the checkpoint was made with", field, store.SettingsFile)
		}
		logged := r.Folder.Size(store.GamesFile)
		if logged < saved.LogBytes/2 {
			return r.Refuse("most of %s is missing", store.GamesFile)
		}
		if logged < saved.LogBytes {
			r.Trials = saved.Trials
			err = fmt.Errorf("%s has lost its end", r.Folder.Path(store.GamesFile))
		} else if err = r.adopt(saved); err == nil {
			return nil
		}
	}
	if !errors.Is(err, fs.ErrNotExist) {
		r.Observer.Warn(fmt.Sprintf("%v; rebuilding the checkpoint from the game log", err))
	}

	plan := r.Settings.Plan
	r.Plan = plan
	r.optimizer, err = cmaes.New(cmaes.Method(plan.Optimizer), cmaes.Settings{
		Start: r.space.startPoint(), MinStep: r.space.minSteps(),
		Seed: uint64(plan.Seed), Games: plan.Horizon, Duels: plan.Duels, Warm: plan.Warm,
	})
	if err != nil {
		return err
	}
	return r.expectOwnLog()
}

func (r *run) adopt(saved store.Checkpoint) error {
	optimizer, err := cmaes.Load(saved.Optimizer)
	if err == nil && len(optimizer.Best()) != len(r.space.free) {
		err = errors.New("wrong number of weights")
	}
	if err != nil {
		return fmt.Errorf("%s is damaged: %w", r.Folder.Path(store.CheckpointFile), err)
	}
	r.Checkpoint, r.optimizer = saved, optimizer
	return nil
}

// expectOwnLog refuses a log that other settings wrote, as the replay would cut all of it off.
func (r *run) expectOwnLog() error {
	for first, err := range store.Records(r.Folder.Dir, store.GamesFile) {
		if bouts, _ := r.bouts(r.optimizer.Ask()); err == nil && !bouts[0].is(first) {
			return r.Refuse("%s does not match the games in %s", store.SettingsFile, store.GamesFile)
		}
		break
	}
	return nil
}

// Refuse says why the run cannot be resumed, and how to go on from its weights instead.
func (t Tuning) Refuse(format string, args ...any) error {
	return store.Refuse("cannot resume %s: %s; to go on, start a new run with --from %s",
		t.Folder.Dir, fmt.Sprintf(format, args...), t.Folder.Path(store.TunedFile))
}

// trial plays a few fixed games first. They show a program that does not work before a night
// is spent on it, and, on resuming, a built-in bot that no longer plays as it did.
func (r *run) trial(ctx context.Context) error {
	const fixedGames = 3
	var bouts []bout
	for i := range fixedGames {
		bouts = append(bouts, newBout(r.Plan.Venue, r.seeds.at(i), r.start(), 0, r.start()))
	}
	for _, opponent := range r.Plan.Opponents {
		bouts = append(bouts, newBout(r.Plan.Venue, r.seeds.at(0), r.start(), 0, opponent))
	}
	var scores [][]float64
	var results []arena.Result
	err := r.steward.play(ctx, 0, bouts, func(record store.Record, _ bool) error {
		scores, results = append(scores, record.Scores), append(results, record.Result)
		return nil
	})
	if err != nil {
		return err
	}
	if !slices.ContainsFunc(results[:fixedGames], func(r arena.Result) bool { return r.Failure == "" }) {
		return fmt.Errorf("no trial game gave a result: %s", results[0].Failure)
	}
	if !slices.ContainsFunc(results[:fixedGames], func(r arena.Result) bool { return len(r.Faults) == 0 }) {
		fault := results[0].Faults[0]
		return fmt.Errorf("the bot failed in every trial game (%s): it %s", fault.Cause, fault.Detail)
	}
	if r.Settings.Own == nil && r.Trials != nil && !slices.EqualFunc(r.Trials, scores[:fixedGames], slices.Equal) {
		return r.Refuse("the %s bot or its rules have changed since the run began", r.Plan.Game.Name)
	}
	r.Trials = scores[:fixedGames]
	return nil
}
