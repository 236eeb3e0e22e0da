package games

import (
	"encoding/json"
	"fmt"

	"bottune/internal/build"
)

// Rules includes the built-in bot, as its weights alone do not say how it plays.
func (g *BuiltIn) Rules() string { return fmt.Sprint(g.Identity()) }

func (g *onEngine) Rules() string { return fmt.Sprintf("%s %s", g.builtIn.Rules(), g.builtIn.shipped) }

// Rules leaves out the time limits, and which input files there are.
func (g *refereed) Rules() string {
	referee := *g.spec.Referee
	if referee.Seconds, referee.TurnSeconds, referee.Inputs = 0, 0, ""; g.info.BotIsReferee {
		referee.Command = nil
	}
	keys, _ := json.Marshal(referee) // it was read from a config
	rules := fmt.Sprintf("%s %v", keys, g.spec.programs(referee.Command))
	if referee.Scorer != nil {
		rules += fmt.Sprint(g.spec.programs(referee.Scorer))
	}
	return rules
}

// CheckRules returns what the [check] adds to a game's Rules.
func (s *Spec) CheckRules() string {
	rules := fmt.Sprintf("%q %q", s.Check.Env, s.Check.Command)
	if mentions(s.Check.Command, "p1") || s.Referee != nil && s.Referee.isDialogue() { // else its files are the bot's
		rules += fmt.Sprint(s.programs(s.Check.Command))
	}
	return rules
}

// programs returns a hash of each program that a command runs.
func (s *Spec) programs(command []string) map[string]string {
	files, _ := build.Recipe{Dir: s.Dir, Command: command}.Gather() // what cannot be read differs
	return files.Fingerprints(false)
}
