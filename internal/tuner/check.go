package tuner

import (
	"context"
	"slices"

	"bottune/internal/arena"
	"bottune/internal/store"
	"bottune/weights"
)

// check plays the answer against the start on unseen seeds, and then, more briefly, against the
// shipped weights and each opponent. Tuning can harm a good bot, so only this decides weights.json.
func (r *run) check(ctx context.Context) (store.Result, error) {
	log, err := r.Folder.OpenLog(store.CheckFile, 0)
	if err != nil {
		return store.Result{}, err
	}
	defer log.Close()
	r.steward.useLog(log)

	answer, budget := r.answer(), r.Settings.Budget
	tuned := r.forCheck(TunedName, answer.Vector)
	// An extended run gets new seeds, so that nobody can fit a run to its own check.
	seeds := newSeeds(checkSeeds, r.Plan.Seed, r.Games)
	against := func(opponent arena.Bot, games int) (store.Outcome, error) {
		match := Match{Venue: r.Plan.Venue, Bot: tuned, Opponent: &opponent, Games: games}
		return match.play(ctx, r.steward, seeds, "check against "+opponent.Name)
	}

	result := store.Result{Game: r.Plan.Game.Name, Games: r.Games, Seconds: r.Seconds, Totals: r.Totals}
	result.Verdict = store.Outcome{Result: store.Undecided, Bot: tuned.Name, Opponent: StartName}
	if budget.CheckGames > 0 {
		if result.Verdict, err = against(r.forCheck(StartName, r.Plan.Start.Weights), budget.CheckGames); err != nil {
			return result, err
		}
		others := r.Plan.Opponents
		if r.Plan.Shipped != nil && !slices.Equal(r.Plan.Shipped, r.Plan.Start.Weights) {
			others = append([]arena.Bot{r.forCheck(ShippedName, r.Plan.Shipped)}, others...)
		}
		for _, opponent := range others {
			outcome, err := against(opponent, (budget.CheckGames+2)/3)
			if err != nil {
				return result, err
			}
			result.Others = append(result.Others, outcome)
		}
	}
	if err := log.Rewind(log.Offset()); err != nil { // drops the rest of an earlier, longer check
		return result, err
	}
	if err := log.Sync(); err != nil {
		return result, err
	}

	if result.Verdict.Result == store.Worse {
		answer = weights.File{Game: answer.Game, Vector: r.Plan.Start.Weights}
	}
	if err := r.saveWeights(store.WeightsFile, answer); err != nil {
		return result, err
	}
	return result, r.Folder.SaveResult(result)
}

// forCheck puts another search size in the name too, so that the log tells such games apart.
func (r *run) forCheck(name string, vector []float64) arena.Bot {
	bot := arena.Bot{Name: name, Weights: vector, Search: r.Plan.Start.Search}
	if search := r.Settings.Budget.CheckSearch; search != "" && search != bot.Search {
		bot.Name, bot.Search = name+"@"+search, search
	}
	return bot
}
