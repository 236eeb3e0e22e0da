package tuner

import (
	"context"
	"errors"
	"fmt"

	"bottune/internal/stats"
)

// A Match measures one bot, alone or against another, on seeds that no tuning uses. A round is one
// seed: the bot plays it from every seat or, in a single-player game, each of the two bots plays it.
type Match struct {
	Game Game
	Variant
	Bot      Bot
	Opponent *Bot // may be nil in a single-player game
	Games    int  // for each bot; rounded up to whole rounds
	Seed     int64
	// SPRT stops the match once the gain is shown to be one or the other, with 5% errors of each
	// kind. The two are in Elo or, in a single-player game, in the units of Outcome.Gain.
	SPRT *[2]float64

	Runner Runner
	Hooks  Hooks
}

// Validate reports why the match cannot be played.
func (m Match) Validate() error {
	switch {
	case m.Games < 1:
		return errors.New("a match needs at least one game")
	case m.Opponent == nil && (m.Game.Seats > 1 || m.SPRT != nil):
		return errors.New("it measures a gain, so it needs a second bot")
	case m.SPRT == nil:
		return nil
	case m.Game.Seats > 1:
		return stats.SPRT{Elo0: m.SPRT[0], Elo1: m.SPRT[1]}.Validate()
	case (m.Game.Share || m.Game.Relative) && max(-m.SPRT[0], m.SPRT[1]) >= 1:
		return errors.New("in a single-player game the bounds are shares, not Elo: 0,0.005 tests for half a percent")
	}
	return stats.MeanSPRT{Mean0: m.SPRT[0], Mean1: m.SPRT[1]}.Validate()
}

// Play plays the match.
func (m Match) Play(ctx context.Context) (Outcome, error) {
	if err := m.Validate(); err != nil {
		return Outcome{}, err
	}
	m.Game.Seats = max(m.Game.Seats, 1)
	return m.play(ctx, newGameRunner(m.Game, m.Runner, m.Hooks), newSeeds(matchSeeds, m.Seed, 0), "match")
}

var errDecided = errors.New("the sequential test has decided")

func (m Match) play(ctx context.Context, g *gameRunner, seeds seeds, title string) (Outcome, error) {
	const roundsPerBatch = 2000 // keeps memory flat
	rounds := (m.Games + m.Game.Seats - 1) / m.Game.Seats
	perRound := len(m.round(0))
	sheet := scoresheet{Match: m}
	g.hooks.Begin(title, rounds*perRound, 0)

	var round []Record
	use := func(r Record, _ bool) error {
		if round = append(round, r); len(round) == perRound {
			sheet.add(round)
			round = round[:0]
		}
		g.hooks.Played(sheet.measure.Mean())
		if m.SPRT != nil && len(round) == 0 && sheet.sprt().Decision != stats.Continue {
			return errDecided
		}
		return nil
	}
	for first := 0; first < rounds; first += roundsPerBatch {
		var jobs []scoredJob
		for i := first; i < min(rounds, first+roundsPerBatch); i++ {
			jobs = append(jobs, m.round(seeds.at(i))...)
		}
		if err := g.play(ctx, 0, jobs, use); errors.Is(err, errDecided) {
			break
		} else if err != nil {
			return Outcome{}, err
		}
	}
	if sheet.measure.Count() == 0 && sheet.gain.Count() == 0 {
		return Outcome{}, fmt.Errorf("no result: the referee failed in every round of the %s", title)
	}
	return sheet.outcome(), nil
}

func (m Match) round(seed int64) []scoredJob {
	if m.Game.Seats > 1 {
		jobs := make([]scoredJob, m.Game.Seats)
		for seat := range jobs {
			jobs[seat] = newScoredJob(m.Game, m.Variant, seed, m.Bot, seat, *m.Opponent)
		}
		return jobs
	}
	jobs := []scoredJob{newScoredJob(m.Game, m.Variant, seed, m.Bot, 0, m.Bot)}
	if m.Opponent != nil {
		jobs = append(jobs, newScoredJob(m.Game, m.Variant, seed, *m.Opponent, 0, *m.Opponent))
	}
	return jobs
}
