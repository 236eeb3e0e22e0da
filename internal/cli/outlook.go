package cli

import (
	"fmt"
	"time"

	"bottune/internal/config"
	"bottune/internal/measure"
	"bottune/internal/phrase"
	"bottune/internal/playable"
	"bottune/internal/project"
	"bottune/tuner"
)

// announce says what a run is about to do and, once its first games are timed, how long that will take.
func (a app) announce(run *project.Run, planned *measure.Run) {
	start, budget := planned.Plan.Start.Name, planned.Budget
	a.Tell(fmt.Sprintf("Tuning %s from %s in %s", phrase.Line(run.Game.Name), start, run.Folder))
	if start == playable.Writeup && run.Game.Start == start {
		a.Tell("The start is the contestant's own bot. Its later additions are off, and tuning is free to bring them on.")
	}
	others := planned.MostOtherGames(budget.Games)
	if budget.Games > 0 {
		a.Tell(fmt.Sprintf("It plays up to %s in all: %s to tune, and %s to check and report.",
			phrase.Games(budget.Games+others), phrase.Count(budget.Games), phrase.Count(others)))
	}

	var timed, seconds float64
	hooks := planned.Hooks
	planned.Hooks.Scored = func(job tuner.Job, r tuner.Record) {
		timed, seconds = timed+1, seconds+r.Details.Seconds
		hooks.Scored(job, r)
	}
	planned.Hooks.Begin = func(title string, gamesLeft int, secondsLeft float64) {
		pace := seconds / timed / float64(config.Workers.Of(run))
		if title == tuning && pace > 0 {
			if budget.Games == 0 {
				others = planned.MostOtherGames(int(budget.Seconds / pace))
			}
			a.Tell(outlook(gamesLeft, others, secondsLeft, pace))
		}
		hooks.Begin(title, gamesLeft, secondsLeft)
	}
}

// outlook says how long a run takes whose tuning has so many games or seconds left, at so many seconds a game.
func outlook(games, others int, seconds, pace float64) string {
	const lead = "At this machine's speed in the first games, "
	if seconds > 0 {
		games = int(seconds / pace)
		return fmt.Sprintf(lead+"it plays about %s in all, in about %s.",
			phrase.Games(games+others), roughly(float64(games+others)*pace))
	}
	return fmt.Sprintf(lead+"that takes about %s.", roughly(float64(games+others)*pace))
}

// roughly writes a time in the one unit that suits it.
func roughly(seconds float64) string {
	switch d := time.Duration(seconds * float64(time.Second)); {
	case d < 90*time.Second:
		return fmt.Sprintf("%.0f s", max(d.Seconds(), 1))
	case d < 90*time.Minute:
		return fmt.Sprintf("%.0f minutes", d.Minutes())
	default:
		return fmt.Sprintf("%.1f hours", d.Hours())
	}
}
