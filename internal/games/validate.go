package games

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"bottune/internal/document"
	"bottune/tuner"
)

func (g *BuiltIn) CheckJob(job tuner.Job) error  { return g.info.checkJob(job) }
func (g *onEngine) CheckJob(job tuner.Job) error { return g.info.checkJob(job, Writeup, Shipped) }

func (g *refereed) CheckJob(job tuner.Job) error {
	inputs, err := InputsOf(g)
	if inputs != nil && job.Case != "" {
		_, err = inputs.file(job.Case)
	}
	return cmp.Or(err, g.info.checkJob(job))
}

// checkJob allows only the given bots by name.
func (i Info) checkJob(job tuner.Job, named ...string) error {
	const maxRetries = 10
	err := cmp.Or(checkChoice("game", job.Game, i.Name), checkChoice("board", job.Board, i.Boards...), checkChoice("objective", job.Objective, i.Objectives...))
	if seats := i.Describe(job.Objective).Seats; err == nil && len(job.Seats) != seats {
		return fmt.Errorf("%d seats in a game for %d", len(job.Seats), seats)
	}
	if job.Retries > maxRetries {
		return fmt.Errorf("%d retries", job.Retries)
	}
	for _, bot := range job.Seats {
		if err = cmp.Or(err, checkChoice("search size", bot.Search, Fast, Contest)); bot.BuiltIn == "" {
			err = cmp.Or(err, i.Weights.Check(bot.Weights))
		} else if bot.Weights != nil || !slices.Contains(named, bot.BuiltIn) && (i.InProcess || !IsSaved(bot)) {
			err = cmp.Or(err, errors.New("a built-in bot by that name has no place in this seat"))
		}
	}
	return err
}

// checkChoice wants nothing to be chosen where nothing is offered.
func checkChoice(kind, chosen string, offered ...string) error {
	if slices.Contains(offered, chosen) || len(offered) == 0 && chosen == "" {
		return nil
	}
	return fmt.Errorf("unknown %s %q", kind, document.Clip(chosen))
}

func (g *BuiltIn) CheckResult(job tuner.Job, r tuner.Result) error {
	if r.Failure != "" || len(r.Faults) > 0 {
		return errors.New("a failure or fault in a game that has no outside referee and only a built-in bot")
	}
	return g.info.checkScores(job, r)
}

func (b ownBot) CheckResult(job tuner.Job, r tuner.Result) error {
	causes := []tuner.Cause{tuner.NoStart, tuner.Crash, tuner.Timeout, tuner.Flood, tuner.Illegal, tuner.Reported}
	blamed := make([]bool, len(job.Seats))
	for _, fault := range r.Faults {
		switch {
		case fault.Seat < 0 || fault.Seat >= len(job.Seats):
			return fmt.Errorf("a fault in seat %d of a game for %d", fault.Seat, len(job.Seats))
		case job.Seats[fault.Seat].BuiltIn != "" && !IsSaved(job.Seats[fault.Seat]):
			return errors.New("a fault of a built-in bot")
		case blamed[fault.Seat]:
			return fmt.Errorf("two faults in seat %d", fault.Seat)
		case !slices.Contains(causes, fault.Cause):
			return fmt.Errorf("unknown cause %q", document.Clip(string(fault.Cause)))
		}
		blamed[fault.Seat] = true
	}
	return b.info.checkScores(job, r)
}

func (i Info) checkScores(job tuner.Job, r tuner.Result) error {
	switch {
	case r.Failure != "" && len(r.Scores) > 0:
		return errors.New("a failed game with scores")
	case r.Forecast && (job.Confidence == 0 || slices.ContainsFunc(r.Scores, func(chance float64) bool { return chance < 0 || chance > 1 })):
		return errors.New("a forecast that was not asked for, or is not a chance")
	case r.Failure != "":
		return nil
	case len(r.Scores) != len(job.Seats):
		return fmt.Errorf("%d scores in a game for %d", len(r.Scores), len(job.Seats))
	case len(job.Seats) == 1 && i.Describe(job.Objective).Share && (r.Scores[0] < 0 || r.Scores[0] > 1):
		return fmt.Errorf("the share %v is out of its range, 0 to 1", r.Scores[0])
	}
	return nil
}
