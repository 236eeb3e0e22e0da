// Package played answers one question for runs, leagues, saved versions, workers, builds and exports:
// is this the same bot and game?
package played

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// A Record holds a hash of each thing that decides how games end, under the name by which a refusal
// calls it: a file, a key of the config, a variable. It holds no content, so it may be stored and sent.
type Record map[Kind]map[string]string

// A Kind groups the parts of a Record by who may overlook them.
type Kind string

// The kinds. A local part, such as a compiled program, may differ between machines that play alike.
const (
	Game      Kind = "game" // the referee, the variables, and every file that is not known to be only a bot's
	GameLocal Kind = "game_local"
	Bot       Kind = "bot"
	BotLocal  Kind = "bot_local"
	Opponents Kind = "opponents" // cmd: bots
	Check     Kind = "check"     // what holds only in a final check
	Inputs    Kind = "inputs"    // the input files, to which a run or a league may add
	Release   Kind = "release"   // the engines and bots that are built into tune
)

// Hash returns a short hash of some values. It guards against accidents, not against forgery.
func Hash(values ...string) string {
	const kept = 8 // bytes
	sum := sha256.Sum256(fmt.Appendf(nil, "%q", values))
	return fmt.Sprintf("%x", sum[:kept])
}

// Add records a part by its content.
func (r Record) Add(kind Kind, name string, content ...string) {
	if r[kind] == nil {
		r[kind] = map[string]string{}
	}
	r[kind][name] = Hash(content...)
}

// Merge adds the parts of another record, and returns r.
func (r Record) Merge(other Record) Record {
	for kind, parts := range other {
		if r[kind] == nil {
			r[kind] = map[string]string{}
		}
		maps.Copy(r[kind], parts)
	}
	return r
}

// Without returns a copy that lacks some kinds.
func (r Record) Without(kinds ...Kind) Record {
	rest := Record{}.Merge(r)
	for _, kind := range kinds {
		delete(rest, kind)
	}
	return rest
}

// Portable returns the parts that must be the same on every machine.
func (r Record) Portable() Record { return r.Without(GameLocal, BotLocal) }

// Has reports whether the record has a part of some name.
func (r Record) Has(name string) bool {
	for _, parts := range r {
		if parts[name] != "" {
			return true
		}
	}
	return false
}

// Differences names, in order, the parts that only one of two records has, or that have changed.
func (r Record) Differences(other Record) (names []string) {
	for kind, parts := range (Record{}).Merge(r).Merge(other) {
		for name := range parts {
			if r[kind][name] != other[kind][name] {
				names = append(names, name)
			}
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// Key returns one hash, which is the same for records that have no Differences.
func (r Record) Key() string {
	var lines []string
	for kind, parts := range r {
		for name, hash := range parts {
			lines = append(lines, fmt.Sprint(kind, " ", hash, " ", name))
		}
	}
	slices.Sort(lines)
	return Hash(lines...)
}

// List joins the first few of some names, for a message.
func List(names []string) string {
	const most = 5
	if len(names) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(names[:most], ", "), len(names)-most)
	}
	return strings.Join(names, ", ")
}
