package config

import (
	"cmp"
	"encoding/json"
	"path/filepath"

	"bottune/internal/placeholder"
	"bottune/internal/store"
	"bottune/weights"
)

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

// Sources returns the paths of the user's files that declare weights. A nil Spec has none.
func (s *Spec) Sources() (paths []string) {
	for _, name := range cmp.Or(s, new(Spec)).Bot.Source {
		paths = append(paths, Resolve(s.Dir, name))
	}
	return paths
}

// BotIsReferee reports whether the referee's command starts no bot, and so is the bot.
func (s *Spec) BotIsReferee() bool {
	return s != nil && s.Referee != nil && !placeholder.Mentions(s.Referee.Command, "p1") && !s.Referee.IsDialogue()
}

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
