package setup

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"bottune/internal/phrase"
	"bottune/internal/scores"
	"bottune/internal/stats"
	"bottune/tuner"
)

// playStart sees whether games can be played at all, and shows how their scores are read.
func (c *checkup) playStart(ctx context.Context) error {
	const opening = 2 // few, as a hung game takes its whole time limit
	if err := c.playUsual(ctx, opening); err != nil {
		return err
	}
	if countBroken(c.usual) < opening {
		if err := c.playUsual(ctx, c.enough); err != nil {
			return err
		}
	}
	if spoilt := countBroken(c.usual); spoilt > 0 {
		level, first := Warning, slices.IndexFunc(c.usual, broken)
		if 2*spoilt >= len(c.usual) {
			level = Problem
		}
		c.note(level, "play", "%d of %d games went wrong. %s", spoilt, len(c.usual), c.trouble(c.job(c.Start, c.seeds[first]), c.usual[first]))
		if level == Problem {
			return errUnplayable
		}
	}
	first := slices.IndexFunc(c.usual, func(r tuner.Result) bool { return !broken(r) })
	better := "higher"
	if c.Game.Minimize {
		better = "lower"
	}
	c.note(OK, "play", "games play: on %s the %s, and %s is better", c.where(first), describe(c.usual[first]), better)
	c.showReading(c.usual[first])
	return nil
}

func countBroken(results []tuner.Result) (count int) {
	for _, result := range results {
		if broken(result) {
			count++
		}
	}
	return count
}

func describe(result tuner.Result) string {
	switch len(result.Scores) {
	case 0:
		return "game failed"
	case 1:
		return "score was " + scores.List(result.Scores...)
	}
	return "scores were " + scores.List(result.Scores...)
}

func (c *checkup) trouble(job tuner.Job, result tuner.Result) string {
	text := fmt.Sprintf("On %s, %s", phrase.Where(job), result.Failure)
	if len(result.Faults) > 0 {
		fault := result.Faults[0]
		text = fmt.Sprintf("On %s, %s in seat %d %s", phrase.Where(job), job.Seats[fault.Seat].Name, fault.Seat+1, fault.Detail)
		if fault.Cause == tuner.Timeout {
			text += "\nIf it is only slow, raise --time-scale or lower --workers."
		}
	}
	if again := c.ReplayCommand(job); again != "" {
		text += "\nTo play it again: " + again
	}
	return text
}

// where names the game on the seed of a number.
func (c *checkup) where(i int) string { return phrase.Where(c.job(c.Start, c.seeds[i])) }

func (c *checkup) playOpponents(ctx context.Context) error {
	for _, opponent := range c.Opponents {
		results, err := c.playSeeds(ctx, opponent, c.seeds[:2])
		if err != nil {
			return err
		}
		switch first := slices.IndexFunc(results, broken); countBroken(results) {
		case 0:
			c.note(OK, "play", "the opponent %s plays", opponent.Name)
		case len(results):
			c.note(Problem, "play", "an opponent cannot play. %s", c.trouble(c.job(opponent, c.seeds[first]), results[first]))
		default:
			c.note(Warning, "play", "a game with an opponent went wrong. %s", c.trouble(c.job(opponent, c.seeds[first]), results[first]))
		}
	}
	return nil
}

// repeat plays the start's games again, and times them now that caches are warm.
func (c *checkup) repeat(ctx context.Context) error {
	began := time.Now()
	again, err := c.playSeeds(ctx, c.Start, c.seeds[:c.enough])
	if err != nil {
		return err
	}
	waves := math.Ceil(float64(len(again)) / float64(c.Workers))
	perHour := float64(c.Workers) * waves / max(time.Since(began), time.Microsecond).Hours()

	for i := 0; i < len(again) && !c.noisy; i++ {
		if c.noisy = !alike(c.usual[i], again[i]); c.noisy {
			c.note(Warning, "repeat", "results do not repeat: on %s the %s, and then the %s.\n%s",
				c.where(i), describe(c.usual[i]), describe(again[i]), c.noiseAdvice())
		}
	}
	if !c.noisy {
		c.note(OK, "repeat", "results repeat: %d games ended alike when played again", len(again))
	}
	c.report.GamesPerHour = stats.Roughly(perHour)
	c.note(OK, "speed", "expect about %s games an hour with --workers %d", phrase.Count(c.report.GamesPerHour), c.Workers)
	return nil
}

func (c *checkup) noiseAdvice() string {
	const cost = "Tuning still works, but needs more games. "
	if c.Playable.Seedless {
		return cost + "If the referee can take a seed, put {seed} in its command." + c.seedAdvice()
	} else if c.inputs != nil {
		return cost + "That is usual for a bot that searches until its time is up."
	}
	return cost + "Is the seed ignored, does the bot use a clock or a random generator of its own, or is that number not the score?" + c.seedAdvice()
}

func (c *checkup) seedAdvice() string { return strings.TrimSuffix("\n"+c.Playable.SeedAdvice, "\n") }

// varySeed looks for two seeds that give different results. Equal bots may draw every game,
// so it tries unequal ones too.
func (c *checkup) varySeed(ctx context.Context) error {
	const maxMovers = 3
	if c.noisy {
		return nil // results differ whatever the seed does
	}
	varies := func(results []tuner.Result) bool {
		return slices.ContainsFunc(results, func(r tuner.Result) bool { return !alike(r, results[0]) })
	}
	matters := varies(c.usual)
	for _, bot := range c.movers[:min(len(c.movers), maxMovers)] {
		if !matters {
			results, err := c.playSeeds(ctx, bot, c.seeds[:c.patience()])
			if err != nil {
				return err
			}
			matters = varies(results)
		}
	}
	cost := "Tuning would fit that one game, and the final check would prove nothing." + c.seedAdvice()
	switch {
	case matters && c.inputs != nil:
		c.note(OK, "seed", "the input changes the game")
	case matters:
		c.note(OK, "seed", "the seed changes the game")
	case c.fine && c.inputs != nil:
		c.note(Problem, "seed", "the input is ignored: on all %d files the %s.\n%s", min(len(c.usual), len(c.inputs)), describe(c.usual[0]), cost)
	case c.Playable.Seedless:
		c.note(Problem, "seed", "the seed is ignored: no command has {seed}, and every game is the same.\n%s", cost)
	case c.fine:
		c.note(Problem, "seed", "the seed is ignored: on all %d seeds the %s.\n%s", len(c.usual), describe(c.usual[0]), cost)
	default:
		c.note(Warning, "seed", "the seed may be ignored: on all %d seeds the %s, though wins and losses show little%s", len(c.usual), describe(c.usual[0]), c.seedAdvice())
	}
	return nil
}
