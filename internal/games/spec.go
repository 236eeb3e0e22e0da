package games

import (
	"cmp"
	"encoding/json"
	"path/filepath"

	"bottune/internal/store"
	"bottune/weights"
)

// DefaultName is the name of a user's game in weights files, unless the config gives one.
const DefaultName = "custom"

// A Spec is the user's own bot, and perhaps game: a config's [referee], [bot] and [[weight]] tables.
type Spec struct {
	Dir     string        `json:"dir"` // the config's folder, in which the commands run
	Referee *RefereeSpec  `json:"referee,omitempty"`
	Check   CheckSpec     `json:"check,omitzero"`
	Bot     BotSpec       `json:"bot"`
	Weights weights.Table `json:"weights"`
	Frozen  string        `json:"-"` // the archive of a run's own copy of the bot, which then plays instead
}

// A BotSpec is the commands that run and build the user's bot, and the files that declare its weights. Each is optional.
type BotSpec struct {
	Command []string `json:"command,omitempty"`
	Source  Paths    `json:"source,omitempty"`
	Build   []string `json:"build,omitempty"`
}

// Paths are a list in JSON, or a plain string if there is one.
type Paths []string

func (p Paths) MarshalJSON() ([]byte, error) {
	if len(p) == 1 {
		return json.Marshal(p[0])
	}
	return json.Marshal([]string(p))
}

func (p *Paths) UnmarshalJSON(data []byte) error {
	if *p = make(Paths, 1); data[0] == '"' {
		return json.Unmarshal(data, &(*p)[0])
	}
	return json.Unmarshal(data, (*[]string)(p))
}

// Resolve returns a path as seen from a folder, or from the current one if that is "".
func Resolve(dir, path string) string {
	if dir == "" || path == "" || filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(dir, path)
}

// An ownBot is what the games with the user's bot have in common.
type ownBot struct {
	info     Info
	spec     *Spec
	editions *editions
}

func newOwnBot(info Info, spec *Spec) ownBot {
	info.Weights, info.InProcess = spec.Weights, false
	info.BotIsReferee = spec.Referee != nil && !mentions(spec.Referee.Command, "p1") && !spec.Referee.isDialogue()
	for _, name := range spec.Bot.Source {
		info.Sources = append(info.Sources, Resolve(spec.Dir, name))
	}
	info.TuneGames, info.CheckGames = 2000, 400 // outside games differ too much in cost for a time to be promised
	return ownBot{info, spec, &editions{byName: map[string]*edition{}}}
}

func (b ownBot) Info() Info               { return b.info }
func (b ownBot) Files() map[string]string { return fingerprints(b.spec) }

// Difference names what has changed in the user's bot or game, either of which may be nil. The folder
// may move, the time limit may be fixed, and an export may rewrite the source's values: none changes a run.
func (s *Spec) Difference(now *Spec) string {
	if (s == nil) != (now == nil) {
		return "the bot"
	} else if now == nil {
		return ""
	}
	type essentials struct {
		Referee RefereeSpec               `json:"referee"`
		Bot     BotSpec                   `json:"bot"`
		Weights map[string]weights.Weight `json:"weight"`
	}
	of := func(spec *Spec) essentials {
		e := essentials{Referee: *cmp.Or(spec.Referee, new(RefereeSpec)), Bot: spec.Bot, Weights: map[string]weights.Weight{}}
		e.Referee.Seconds, e.Referee.TurnSeconds = 0, 0
		for _, w := range spec.Weights {
			if w.About = ""; spec.Bot.Source != nil {
				w.Initial = 0
			}
			e.Weights[w.Name] = w
		}
		return e
	}
	return store.Difference(of(s), of(now))
}
