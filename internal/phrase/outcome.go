package phrase

import (
	"cmp"
	"fmt"
	"math"
	"strconv"

	"bottune/tuner"
)

// Played writes how much evidence an outcome rests on.
func Played(o tuner.Outcome) string {
	if o.Cases == 0 {
		return Games(o.Games)
	}
	return fmt.Sprintf("%s of %s inputs", Games(o.Games), Count(o.Cases))
}

// Duration writes a game's time.
func Duration(seconds float64) string {
	if seconds < 0.9995 {
		return strconv.FormatFloat(1000*seconds, 'g', 3, 64) + " ms"
	}
	return Number(math.Round(100*seconds)/100) + " s"
}

// Seconds writes the mean and the slowest of some games' times.
func Seconds(s tuner.Seconds) string {
	return fmt.Sprintf("%s a game, %s at most", Duration(s.Mean), Duration(s.Slowest))
}

// Lead writes one gain, without its unit.
func Lead(game tuner.Game, gain float64) string {
	write, _ := gainUnit(game)
	return write(gain, math.Abs(gain))
}

// Remarks are the sentences that keep a verdict from misleading.
func Remarks(game tuner.Game, o tuner.Outcome) (remarks []string) {
	if o.Doubt != "" {
		remarks = append(remarks, "It is undecided because "+o.Doubt+".")
	}
	if o.ToSettle > 0 {
		needed := Games(o.ToSettle)
		if o.Cases > 0 {
			needed = Count(o.ToSettle) + " unseen inputs"
		}
		gain := cmp.Or(o.Elo, o.Gain)
		write, unit := gainUnit(game)
		remarks = append(remarks, fmt.Sprintf("A gain of up to %s%s is still possible. About %s would settle it.", write(gain.High, gain.High-gain.Low), unit, needed))
	}
	if t := o.Timing; t.Slower {
		remarks = append(remarks, fmt.Sprintf("Warning: %s takes %.1f times as long as %s; mind the contest's time limit.", o.Bot, t.Bot.Mean/t.Opponent.Mean, o.Opponent))
	}
	return remarks
}

// Where names a game by its input file, or else by its seed.
func Where(job tuner.Job) string {
	if job.Case != "" {
		return "input " + job.Case
	}
	return fmt.Sprint("seed ", job.Seed)
}
