package games

import (
	"encoding/json"
	"fmt"

	"bottune/internal/build"
)

// Rules includes the built-in bot, as its weights alone do not say how it plays.
func (g *BuiltIn) Rules() string { return fmt.Sprint(g.Identity()) }

func (g *onEngine) Rules() string { return fmt.Sprintf("%s %s", g.builtIn.Rules(), g.builtIn.shipped) }

func (g *refereed) Rules() string {
	referee := *g.spec.Referee
	if referee.Seconds = 0; g.info.BotIsReferee {
		referee.Command = nil
	}
	keys, _ := json.Marshal(referee)                                             // it was read from a config
	files, _ := build.Recipe{Dir: g.spec.Dir, Command: referee.Command}.Gather() // what cannot be read differs
	return fmt.Sprintf("%s %v", keys, files.Fingerprints(false))
}
