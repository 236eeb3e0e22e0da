package cluster

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"bottune/internal/document"
	"bottune/internal/playable"
	"bottune/tuner"
)

// checkJob refuses what a coordinator should never have sent.
func (g Game) checkJob(job tuner.Job) error {
	const maxRetries = 10
	err := cmp.Or(
		checkChoice("game", job.Game, g.Name),
		checkChoice("board", job.Board, g.Boards...),
		checkChoice("objective", job.Objective, g.Objectives...))
	switch {
	case err != nil:
		return err
	case len(job.Seats) != g.Seats:
		return fmt.Errorf("%d seats in a game for %d", len(job.Seats), g.Seats)
	case job.Retries > maxRetries:
		return fmt.Errorf("%d retries", job.Retries)
	}
	if host, ok := g.Host.(interface{ CheckCase(name string) error }); ok {
		err = host.CheckCase(job.Case)
	}
	for _, bot := range job.Seats {
		err = cmp.Or(err, checkChoice("search size", bot.Search, playable.Fast, playable.Contest), g.checkSeat(bot))
	}
	return err
}

// checkSeat allows weights or, where the user's bot plays, a saved version or a built-in bot by its name.
func (g Game) checkSeat(bot tuner.Bot) error {
	if bot.BuiltIn == "" {
		return g.Weights.Check(bot.Weights)
	}
	known := playable.IsSaved(bot)
	if bot.BuiltIn == playable.Writeup || bot.BuiltIn == playable.Shipped {
		_, err := g.Named(bot.BuiltIn)
		known = err == nil
	}
	if !known || g.InProcess || bot.Weights != nil {
		return errors.New("a built-in bot by that name has no place in this seat")
	}
	return nil
}

// checkChoice wants nothing to be chosen where nothing is offered.
func checkChoice(kind, chosen string, offered ...string) error {
	if slices.Contains(offered, chosen) || len(offered) == 0 && chosen == "" {
		return nil
	}
	return fmt.Errorf("unknown %s %q", kind, document.Clip(chosen))
}

// checkResult refuses what a worker should never have sent.
func (g Game) checkResult(job tuner.Job, r tuner.Result) error {
	if g.InProcess && (r.Failure != "" || len(r.Faults) > 0) {
		return errors.New("a failure or fault in a game that has no outside referee and only a built-in bot")
	}
	if err := r.Validate(len(job.Seats)); err != nil {
		return err
	}
	causes := []tuner.Cause{tuner.NoStart, tuner.Crash, tuner.Timeout, tuner.Flood, tuner.Illegal, tuner.Reported}
	blamed := make([]bool, len(job.Seats))
	for _, fault := range r.Faults {
		switch {
		case job.Seats[fault.Seat].BuiltIn != "" && !playable.IsSaved(job.Seats[fault.Seat]):
			return errors.New("a fault of a built-in bot")
		case blamed[fault.Seat]:
			return fmt.Errorf("two faults in seat %d", fault.Seat)
		case !slices.Contains(causes, fault.Cause):
			return fmt.Errorf("unknown cause %q", document.Clip(string(fault.Cause)))
		}
		blamed[fault.Seat] = true
	}
	return g.checkScores(job, r)
}

func (g Game) checkScores(job tuner.Job, r tuner.Result) error {
	switch {
	case r.Failure != "" && len(r.Scores) > 0:
		return errors.New("a failed game with scores")
	case r.Forecast && job.Confidence == 0:
		return errors.New("a forecast that was not asked for")
	case len(r.Scores) == 1 && g.With(job.Variant).Share && (r.Scores[0] < 0 || r.Scores[0] > 1):
		return fmt.Errorf("the share %v is out of its range, 0 to 1", r.Scores[0])
	}
	return nil
}
