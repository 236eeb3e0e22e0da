package referee

import (
	"encoding/json"
	"fmt"
	"slices"

	"bottune/internal/build"
	"bottune/internal/config"
	"bottune/internal/placeholder"
	"bottune/internal/playable"
	"bottune/internal/userbot"
)

func (h *Host) Identity() playable.Identity {
	id, referee := h.Bot.Identity(), h.spec.Referee
	id.Add("the [referee]'s arguments", userbot.PortableArguments(referee.Command))
	id.Add("the [referee]'s output, pattern or goal", fmt.Appendf(nil, "%q %q %t", referee.Output, referee.Pattern, referee.Minimize))
	id.Add("the [referee]'s invalid, stream, decimal or take", fmt.Appendln(nil, referee.Invalid == nil, referee.Invalid, referee.Stream, referee.Decimal, referee.Take))
	id.Add("the [referee]'s stdin, stdout, scorer, seats or send_seed",
		fmt.Appendln(userbot.PortableArguments(referee.Scorer), referee.Scorer == nil, userbot.BaseName(referee.Stdin), referee.Stdout, referee.Seats, referee.NoSeedLine))
	commands := [][]string{referee.Scorer, h.spec.Check.Command}
	if !h.spec.BotIsReferee() {
		commands = append(commands, referee.Command)
	}
	for _, command := range commands {
		files, _ := build.Recipe{Dir: h.spec.Dir, Command: command}.Gather() // what cannot be read differs
		userbot.AddFiles(id, files)
	}
	if inputs, _ := InputsOf(h.Game); inputs != nil {
		var list []byte
		for _, name := range slices.Concat(inputs.Tuning, inputs.HeldOut) {
			list = fmt.Appendln(list, name, inputs.Hash(name))
		}
		id.Add("the input files", list)
	}
	return id
}

// Rules leaves out the time limits, and which input files there are.
func (h *Host) Rules() string {
	referee := *h.spec.Referee
	if referee.Seconds, referee.TurnSeconds, referee.Inputs = 0, 0, ""; h.spec.BotIsReferee() {
		referee.Command = nil
	}
	keys, _ := json.Marshal(referee) // it was read from a config
	rules := fmt.Sprintf("%s %v", keys, programs(h.spec, referee.Command))
	if referee.Scorer != nil {
		rules += fmt.Sprint(programs(h.spec, referee.Scorer))
	}
	return rules
}

// CheckRules returns what the [check] adds to a game's Rules.
func CheckRules(s *config.Spec) string {
	rules := fmt.Sprintf("%q %q", s.Check.Env, s.Check.Command)
	if placeholder.Mentions(s.Check.Command, "p1") || s.Referee != nil && s.Referee.IsDialogue() { // else its files are the bot's
		rules += fmt.Sprint(programs(s, s.Check.Command))
	}
	return rules
}

// programs returns a hash of each program that a command runs.
func programs(s *config.Spec, command []string) map[string]string {
	files, _ := build.Recipe{Dir: s.Dir, Command: command}.Gather() // what cannot be read differs
	return files.Fingerprints(false)
}
