// Package measure plays the report's own games: the best weights so far against the start, and, after
// the check, the tuned weights against themselves with one weight changed. The games that chose
// the weights would flatter them, so these are direct matches on new seeds, and they choose nothing.
package measure

import (
	"context"
	"math/rand/v2"

	"bottune/internal/store"
	"bottune/tuner"
)

// Auto is the budget that keeps all these games to a tenth of the run's own.
const Auto = -1

// A meter follows one run.
type meter struct {
	tuner.Run
	budget int // for the effects, or Auto
	log    Log
	file   *store.Log
	broken bool // the log cannot be read or written, so nothing more is measured
}

// Tune carries out a run in a folder, and measures it. The summary, the error and the tuner's files
// are what run.Tune alone would give, but for AsTuned, which is played if the check's games differ from tuning's.
// With a budget of 0 it plays no other game of its own, and without a check none at all.
func Tune(ctx context.Context, run tuner.Run, budget int, checkDiffers bool) (_ tuner.Summary, err error) {
	if run.Plan, err = run.Plan.Complete(run.Budget); err != nil {
		return tuner.Summary{}, err
	}
	m := &meter{Run: run, budget: budget}
	defer m.closeLog()
	if run.Budget.CheckGames == 0 {
		m.budget = 0
	}
	againstStart := m.newSharing(tuner.Start)
	run.Hooks.Learned = func(games int, tuned func() []float64) { m.follow(ctx, againstStart, games, tuned) }
	summary, err := run.Tune(ctx)
	if err != nil {
		return summary, err
	}
	if checkDiffers && summary.Check.Games > 0 {
		summary.AsTuned = m.playAsTuned(ctx, summary)
	}
	m.measureEffects(ctx, summary)
	return summary, nil
}

// playAsTuned shows whether a gain belongs to tuning's conditions alone, such as a short time limit.
func (m *meter) playAsTuned(ctx context.Context, s tuner.Summary) *tuner.Outcome {
	const share, fewest = 3, 24 // of the check's games, and in all
	if m.openLog() && m.log.AsTuned(s.Games) == nil {
		games := max(m.Budget.CheckGames/share, fewest)
		match := m.match(s.Tuned, m.bot(tuner.Start, m.Plan.Start.Weights), games, s.Games)
		match.Game, match.Cases, match.Hooks = m.Plan.Game, m.Cases.Check, m.Hooks
		m.play(ctx, m.newSharing(tuner.Start), match, Entry{Kind: AsTuned, Games: s.Games})
	}
	return m.log.AsTuned(s.Games)
}

// follow notes the weights each time the run has grown by a tenth, and measures them when that is due.
// Neither depends on the budget, which may be a time, or be raised later.
func (m *meter) follow(ctx context.Context, runner *sharing, games int, tuned func() []float64) {
	if !m.openLog() || games <= m.log.latest(Weights).Games*11/10 {
		return
	}
	now := tuned()
	m.add(Entry{Kind: Weights, Games: games, Weights: now})
	if size := m.pointSize(games); size > 0 {
		// Every point is on the same seeds, so that luck does not bend the curve.
		match := m.match(now, m.bot(tuner.Start, m.Plan.Start.Weights), size, 0)
		match.Cases = m.Cases.Tuning // people stop a run by its curve, so it must not see the check's
		m.play(ctx, runner, match, Entry{Kind: Strength, Games: games})
	}
}

// pointSize returns the games that the curve's next point gets, or 0 if it is too early for one.
func (m *meter) pointSize(games int) int {
	const share, fewestGames, fewestSeeds = 20, 80, 20
	last := m.log.latest(Strength).Games
	size, fewest := (games-last)/share, fewestGames
	if m.Plan.Game.Seats == 1 {
		size, fewest = size/2, fewestSeeds // both bots play each seed
	}
	if m.budget == 0 || size < fewest || games < last*3/2 {
		return 0
	}
	return size
}

func (m *meter) bot(role tuner.Role, vector []float64) tuner.Bot {
	return tuner.Bot{Name: string(role), Role: role, Weights: vector, Search: m.Plan.Start.Search}
}

// match returns a match of at most so many games. Those of one series share their seeds.
func (m *meter) match(tuned []float64, other tuner.Bot, games, series int) tuner.Match {
	seed := rand.NewPCG(uint64(m.Plan.Seed), uint64(series)).Uint64() >> 33
	game := m.Plan.Game
	game.Guessed = false // curves and effects have one unit
	return tuner.Match{
		Game: game, Variant: m.Plan.Variant, Bot: m.bot(tuner.Tuned, tuned), Opponent: &other,
		Games: games - games%game.Seats, Seed: int64(seed),
	}
}

// play plays a match and logs it. One that fails is logged without an outcome, and harms nothing else.
func (m *meter) play(ctx context.Context, runner *sharing, match tuner.Match, entry Entry) {
	if m.broken || ctx.Err() != nil {
		return
	}
	match.Runner, runner.played = runner, 0
	outcome, err := match.Play(ctx)
	if err != nil && ctx.Err() != nil {
		return
	}
	entry.Seed, entry.Played = match.Seed, runner.played
	if err == nil {
		outcome.Timing = tuner.Timing{} // so that a seed always gives the same log
		entry.Outcome = &outcome
	}
	m.add(entry)
}
