package referee

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"bottune/internal/config"
	"bottune/internal/game"
	"bottune/internal/placeholder"
)

// seedAdvice says what to try if the referee turns out to ignore the seed that it is given.
// CodinGame's referees take it in one of two ways, and pass over the other in silence.
func seedAdvice(s *config.Spec) string {
	line := strings.ToLower(strings.Join(s.Referee.Command, " "))
	switch {
	case s.Referee.IsDialogue():
		return "A referee may ignore the line ###Seed. " +
			"One in Go that calls rand.Seed needs GODEBUG=randseednop=0 from Go 1.24 on."
	case strings.Contains(line, "seed={seed}"):
		return `Many referees ignore "-d", "seed={seed}": try "-seed", "{seed}".`
	case strings.Contains(line, "seed {seed}") && strings.Contains(line, "{p2}"):
		return `If the referee has no such flag, try "-d", "seed={seed}".`
	case !strings.Contains(line, "{seed}") && strings.Contains(line, "{p2}"):
		return `For a CodinGame referee, try "-seed", "{seed}", or else "-d", "seed={seed}".`
	}
	return ""
}

// echoedSeed is how CodinGame's referees say which game they played.
var echoedSeed = regexp.MustCompile(`(?m)^seed=(-?\d+)\r?$`)

// doubtSeed notices a referee that names another seed than it was given.
func (h *Host) doubtSeed(job game.Job, stdout string) string {
	if len(job.Seats) == 1 || !placeholder.Mentions(h.spec.Referee.Command, "seed") {
		return ""
	}
	echo := echoedSeed.FindStringSubmatch(stdout)
	if echo == nil || echo[1] == strconv.FormatInt(job.Seed, 10) {
		return ""
	}
	return strings.TrimSpace(fmt.Sprintf("the referee ignores its seed: it was given %d, and printed seed=%.20s. %s",
		job.Seed, echo[1], h.Game.SeedAdvice))
}

// javaAdvice is for referees on CodinGame's engine before 4.5, which reach into Java's own classes.
func javaAdvice(stderr string) string {
	if !strings.Contains(stderr, "InaccessibleObjectException") && !strings.Contains(stderr, `not "opens java.lang"`) {
		return ""
	}
	return "\n  From Java 17 on, this referee needs \"--add-opens\", " +
		"\"java.base/java.lang=ALL-UNNAMED\" after \"java\"."
}

// unusedBotAdvice is for a failed game whose referee was given no way to start the bot.
func (h *Host) unusedBotAdvice() string {
	bot, referee := h.spec.Bot.Command, h.spec.Referee.Command
	if !h.spec.BotIsReferee() || bot == nil || slices.Contains(referee, bot[len(bot)-1]) {
		return ""
	}
	return "\n  The [referee] has no {p1}, so the [bot]'s command is never run. " +
		`A referee that expects ###Start needs output = "brutaltester-old".`
}
