package project

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"

	"bottune/internal/builtin"
	"bottune/internal/config"
	"bottune/internal/playable"
	"bottune/internal/process"
	"bottune/internal/store"
	"bottune/internal/userbot"
	"bottune/tuner"
)

// Record plays one game with the bots in seat order, and returns its moves.
func (t *Target) Record(ctx context.Context, seed int64, bots []tuner.Bot) (*builtin.Transcript, error) {
	replayer, ok := t.Game.Host.(builtin.Recorder)
	if !ok {
		return nil, fmt.Errorf("your own [referee] plays this game, and tune can only show %s", strings.Join(builtin.Names(), " and "))
	} else if seats := t.Judged().Seats; len(bots) > seats && seats == 1 {
		return nil, fmt.Errorf("%s is a single-player game, so it takes one BOT", t.Game.Name)
	} else if len(bots) > seats {
		return nil, fmt.Errorf("%s takes one or two BOTs, not %d", t.Game.Name, len(bots))
	}
	if _, err := t.Prepare(ctx); err != nil {
		return nil, err
	}
	job := tuner.Job{Game: t.Game.Name, Seed: seed, Stage: t.stage, Variant: t.Game.Variant, Seats: bots}
	transcript, err := replayer.Record(ctx, job, config.TimeScale.Of(t))
	return transcript, Failed(err)
}

// Replay plays a game of the run's check against the start again, and fails unless it ends alike.
// It returns the command that shows the game, if any, and the moves unless a program would have to start.
func (r *Run) Replay(ctx context.Context, record tuner.Record) (command string, moves *builtin.Transcript, err error) {
	plan := r.Saved.Plan
	search := cmp.Or(r.Saved.Budget.CheckSearch, plan.Start.Search)
	job := tuner.Job{Game: plan.Game.Name, Seed: record.Seed, Case: record.Case, Stage: tuner.Checking, Variant: plan.Variant}
	job.Seats = slices.Repeat([]tuner.Bot{{Name: string(tuner.Start), Weights: plan.Start.Weights, Search: search}}, len(record.Bots))
	job.Seats[record.Seat] = tuner.Bot{Name: string(tuner.Tuned), Weights: record.Weights, Search: search}
	today, err := newWidening(plan.Weights, r.Game.Weights)
	if err != nil {
		return "", nil, err
	}
	job = today.job(job)
	if command = r.ReplayCommand(job, r.Path(store.TunedFile), plan.Start.Name); !r.Game.InProcess {
		return command, nil, nil
	}
	// The transcript has the contest's scores, which need not be the objective's.
	if result, err := tuner.Player(r.Game.NewPlayer(1)).Play(ctx, job); err != nil || !slices.Equal(result.Scores, record.Scores) {
		return command, nil, cmp.Or(err, errors.New("the bot has changed since the run, and now plays this game differently"))
	}
	moves, err = r.Record(ctx, job.Seed, job.Seats)
	return command, moves, err
}

// ReplayCommand returns the command that plays a job again, or "" if there is none, as when a
// seat holds a candidate of a built-in bot. The hints are further BOTs that may hold a seat's weights.
func (t *Target) ReplayCommand(job tuner.Job, hints ...string) string {
	args := []string{"--seed", strconv.FormatInt(job.Seed, 10)}
	if job.Case != "" {
		args = append(args, "--input", job.Case)
	}
	if job.Stage == tuner.Checking && t.HasCheck() {
		args = append(args, "--check")
	}
	if job.Board != cmp.Or(t.Game.Boards...) {
		args = append(args, "--board", job.Board)
	}
	if scale := config.TimeScale.Of(t); scale != 1 {
		args = append(args, "--time-scale", strconv.FormatFloat(scale, 'f', -1, 64))
	}
	for _, bot := range job.Seats {
		spec := t.specOf(bot, hints)
		if spec == "" {
			return ""
		}
		args = append(args, spec)
	}
	return t.command("replay", args...)
}

// specOf returns a BOT that stands for a seat's bot in the current folder, or "".
func (t *Target) specOf(bot tuner.Bot, hints []string) string {
	if bot.Command != nil {
		if here, err := os.Getwd(); err != nil || here != bot.Dir {
			return "cmd:" + process.Quote(fromAnywhere(bot)...)
		}
		return bot.Name
	}
	search := ""
	if bot.Search == playable.Contest || config.Search.Of(t) == playable.Contest && bot.Search != "" {
		search = "@" + bot.Search
	}
	if playable.IsSaved(bot) {
		return playable.SavedPrefix + userbot.SavedName(bot)
	} else if bot.BuiltIn != "" {
		return bot.BuiltIn + search
	}
	for _, spec := range slices.Concat(hints, []string{bot.Name, config.From.Of(t), playable.Initial, playable.Shipped}) {
		spec = strings.TrimSuffix(strings.TrimSuffix(spec, "@"+playable.Fast), "@"+playable.Contest)
		if found, _, err := t.find(spec, ""); spec != "" && err == nil && slices.Equal(found.Weights, bot.Weights) {
			return spec + search
		}
	}
	if t.Game.InProcess {
		return ""
	}
	return t.setOf(bot.Weights)
}
