package tuner

import (
	"cmp"
	"context"
	"slices"

	"bottune/internal/store"
	"bottune/weights"
)

// check plays the tuned weights against the start on unseen seeds, and then, more briefly, against
// the shipped weights and each opponent. Tuning can harm a good bot, so only this decides what is kept.
func (r *run) check(ctx context.Context) (Summary, error) {
	if err := r.games.openLog(r.Folder, store.CheckFile, 0); err != nil {
		return Summary{}, err
	}
	kept := r.tuned()
	tuned := r.forCheck(Tuned, kept.Vector)
	// An extended run gets new seeds, so that nobody can fit a run to its own check.
	seeds := newSeeds(checkSeeds, r.Plan.Seed, r.Games)
	against := func(opponent Bot, games int) (Outcome, error) {
		match := Match{Game: r.Plan.Game, Variant: r.Plan.Variant, Bot: tuned, Opponent: &opponent, Games: games}
		return match.play(ctx, r.games, seeds, "check against "+opponent.Name)
	}

	s := Summary{Format: store.Format, Game: r.Plan.Game.Name, Games: r.Games, Seconds: r.Seconds, Totals: r.Totals, Tuned: kept.Vector}
	s.Check = Outcome{Verdict: Undecided, Bot: tuned.Name, Opponent: string(Start), OpponentRole: Start}
	if games := r.Budget.CheckGames; games > 0 {
		var err error
		if s.Check, err = against(r.forCheck(Start, r.Plan.Start.Weights), games); err != nil {
			return s, err
		}
		others := r.Plan.Opponents
		if r.Plan.Shipped != nil && !slices.Equal(r.Plan.Shipped, r.Plan.Start.Weights) {
			others = append([]Bot{r.forCheck(Shipped, r.Plan.Shipped)}, others...)
		}
		for _, opponent := range others {
			outcome, err := against(opponent, (games+2)/3)
			if err != nil {
				return s, err
			}
			s.Others = append(s.Others, outcome)
		}
	}
	if s.Check.Verdict == Worse {
		kept = weights.File{Game: kept.Game, Vector: r.Plan.Start.Weights}
	}
	s.Weights = kept.Vector
	return s, r.saveSummary(s, kept)
}

func (r *run) saveSummary(s Summary, kept weights.File) error {
	if r.Folder == nil {
		return nil
	}
	log := r.games.log // cutting it drops the rest of an earlier, longer check
	if err := cmp.Or(log.Rewind(log.Offset()), log.Sync(), r.saveWeights(store.WeightsFile, kept)); err != nil {
		return err
	}
	return store.Save(r.Folder.Path(store.ResultFile), s)
}

// forCheck puts another search size in the name too, so that the log tells such games apart.
func (r *run) forCheck(role Role, vector []float64) Bot {
	bot := r.ours(role, vector)
	if search := r.Budget.CheckSearch; search != "" && search != bot.Search {
		bot.Name, bot.Search = bot.Name+"@"+search, search
	}
	return bot
}
