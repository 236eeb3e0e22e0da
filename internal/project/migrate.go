package project

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"maps"
	"path"
	"path/filepath"
	"slices"

	"bottune/internal/league"
	"bottune/internal/playable"
	"bottune/internal/snapshot"
	"bottune/internal/source"
	"bottune/internal/userbot"
	"bottune/tuner"
)

// This file reads the runs and leagues that had no played.Record.

// oldHashes is what such a run stored instead.
type oldHashes struct {
	Files   map[string]string `json:"files,omitempty"`
	Frozen  bool              `json:"frozen,omitempty"`
	PlaysAs string            `json:"plays_as,omitempty"`
}

func (old oldHashes) differences(now *snapshot.Snapshot) (names []string) {
	for _, name := range slices.Sorted(maps.Keys(old.Files)) {
		file := now.Files[path.Clean(cmp.Or(now.Arguments[name], filepath.ToSlash(name)))]
		if hash := old.Files[name]; now.Pinned[name] != hash &&
			(file == nil || file.Hash != hash && file.Gist != hash) {
			names = append(names, name)
		}
	}
	return names
}

// oldKeys maps the keys in such a league's log to today's. They were hashes of the programs alone, which it
// works out again; one that comes out otherwise costs only that its games are played anew.
//
// An old game counts only for as long as the rules, and for today's bot also its files, stay as they were
// at the first league that had a record.
func (t *Target) oldKeys(
	ctx context.Context, first firstRecord, rules string, bots []league.Entrant,
) map[string]string {
	hadKeys := t.Own != nil && t.Spec.Referee != nil && t.stage != tuner.Checking && len(t.Spec.Env) == 0
	if !hadKeys || first.Rules != rules {
		return nil
	}
	referee := *t.Spec.Referee
	if referee.Minimize && referee.Invalid == nil && t.Game.Seats == 1 {
		return nil // a score of 0 in its log may be a failure
	}
	referee.Seconds, referee.TurnSeconds, referee.Inputs, referee.Measure = 0, 0, "", ""
	if t.Spec.BotIsReferee() {
		referee.Command = nil
	}
	fields, _ := json.Marshal(referee)
	text := fmt.Sprintf("%s %v", fields, oldHashesOf(oldPrograms(t.Spec.Dir, nil, referee.Command)))
	if referee.Scorer != nil {
		text += fmt.Sprint(oldHashesOf(oldPrograms(t.Spec.Dir, nil, referee.Scorer)))
	}
	keys := map[string]string{shortHash(fmt.Sprint(t.Game.Name, t.Game.Variant, text)): rules}

	for _, bot := range bots {
		if playable.IsSaved(bot.Bot) || first.Files == t.filesKey(ctx) {
			keys[t.oldBotKey(bot.Bot)] = bot.Key
		}
	}
	return keys
}

func (t *Target) oldBotKey(bot tuner.Bot) string {
	if bot.Command != nil {
		return shortHash(fmt.Sprintf("%q %s", bot.Command, oldPrograms(bot.Dir, nil, bot.Command).Hash()))
	}
	v := &userbot.Version{Command: t.Own.Command(), Declared: t.Game.Weights, Vector: bot.Weights}
	if playable.IsSaved(bot) {
		v, _, _ = t.version(userbot.SavedName(bot)) // it has just been read
	} else {
		v.Snapshot = oldPrograms(t.Spec.Dir, t.Spec.Bot.Source, v.Command, t.Spec.Bot.Build)
		v.Snapshot.Build = t.Spec.Bot.Build
	}
	text := fmt.Sprintf("%v %q %q %v", oldHashesOf(v.Snapshot), v.Snapshot.Build, v.Command, v.Values())
	return shortHash(fmt.Sprintf("%x", sha256.Sum256([]byte(text))))
}

func oldPrograms(dir string, sources []string, commands ...[]string) *snapshot.Snapshot {
	s, err := snapshot.Recipe{Dir: dir, Sources: sources, Bot: commands, Gist: userbot.Skeleton}.Take()
	if err != nil {
		return &snapshot.Snapshot{}
	}
	maps.DeleteFunc(s.Files, func(name string, file *snapshot.File) bool {
		return !file.Program && !source.IsCode(name)
	})
	return s
}

func oldHashesOf(s *snapshot.Snapshot) map[string]string {
	hashes := map[string]string{}
	for name, file := range s.Files {
		if !file.Binary || s.Build == nil {
			hashes[name] = cmp.Or(file.Gist, file.Hash)
		}
	}
	return hashes
}
