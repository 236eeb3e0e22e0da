package tuner

import (
	"cmp"
	"context"
	"slices"

	"bottune/internal/game"
	"bottune/internal/store"
)

// check plays the tuned weights against the start on unseen seeds, and then, more briefly, against
// the shipped weights and each opponent. Tuning can harm a good bot, so only this decides what is kept.
func (r *run) check(ctx context.Context) (Summary, error) {
	past, err := r.loadHistory()
	if err != nil {
		return Summary{}, err
	}
	s := Summary{Format: store.Format, Game: r.Plan.Game.Name, Games: r.Games, Seconds: r.Seconds, Totals: r.Totals, Tuned: r.tuned().Vector}
	s.Check = Outcome{Verdict: Undecided, Bot: string(Tuned), Opponent: string(Start), OpponentRole: Start}
	if r.Budget.CheckGames > 0 {
		if err := r.playCheck(ctx, &s, len(past)+1); err != nil {
			return s, err
		}
		past = append(past, newPastCheck(s, r.Budget, len(r.Cases.Check)))
	}
	role, kept := r.toKeep(past)
	if s.Kept, s.Weights = role, kept.Vector; r.Folder == nil {
		return s, nil
	}
	return s, store.Write(r.Folder.Dir,
		store.Bytes(r.Folder.Path(store.WeightsFile), r.Plan.Weights.Encode(kept)),
		store.JSON(r.Folder.Path(store.ResultFile), savedSummary{s, past}))
}

func (r *run) playCheck(ctx context.Context, s *Summary, number int) (err error) {
	if r.Folder != nil {
		r.games.earlier = map[int64][]Record{}
		for record, err := range Records(r.Folder.Path(store.CheckFile)) {
			if err == nil && record.Sound() {
				r.games.earlier[record.Seed] = append(r.games.earlier[record.Seed], record)
			}
		}
	}
	if err := r.games.openLog(r.Folder, store.CheckFile, 0); err != nil {
		return err
	}
	// An extended run gets new seeds, so that nobody can fit a run to its own check.
	seeds := game.CheckSeeds.From(r.Plan.Seed, r.Games)
	against := func(opponent Bot, games int) (Outcome, error) {
		match := Match{Game: r.Plan.Game, Variant: r.Plan.Variant, Bot: r.forCheck(Tuned, s.Tuned), Opponent: &opponent,
			Games: games, Stage: Checking, Cases: r.Cases.Check, check: number}
		return match.play(ctx, r.games, seeds, "check against "+opponent.Name)
	}
	if s.Check, err = against(r.forCheck(Start, r.Plan.Start.Weights), r.Budget.CheckGames); err != nil {
		return err
	}
	others := r.Plan.Opponents
	if r.Plan.Shipped != nil && !slices.Equal(r.Plan.Shipped, r.Plan.Start.Weights) {
		others = append([]Bot{r.forCheck(Shipped, r.Plan.Shipped)}, others...)
	}
	for _, opponent := range others {
		outcome, err := against(opponent, (r.Budget.CheckGames+2)/3)
		if err != nil {
			return err
		}
		s.Others = append(s.Others, outcome)
	}
	if log := r.games.log; log != nil { // cutting it drops the rest of an earlier, longer check
		return cmp.Or(log.Rewind(log.Offset()), log.Sync())
	}
	return nil
}

// forCheck puts another search size in the name too, so that the log tells such games apart.
func (r *run) forCheck(role Role, vector []float64) Bot {
	bot := r.ours(role, vector)
	if search := r.Budget.CheckSearch; search != "" && search != bot.Search {
		bot.Name, bot.Search = bot.Name+"@"+search, search
	}
	return bot
}
