package project

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"bottune/internal/league"
	"bottune/internal/playable"
	"bottune/internal/played"
	"bottune/internal/snapshot"
	"bottune/internal/store"
	"bottune/tuner"
)

// A league's log knows each game by keys: one for its rules, and one for each bot. Whatever changes gets
// another key, so its games are kept apart from the old ones, which count again if it is changed back.

// botKey changes with how a bot plays, and not with its name.
func (t *Target) botKey(ctx context.Context, bot tuner.Bot) (string, error) {
	if bot.Command != nil {
		r, err := t.programs.Played(ctx, bot, true)
		return r.Key(), Failed(err)
	}
	if t.Own == nil || bot.BuiltIn != "" && !playable.IsSaved(bot) {
		return played.Hash(fmt.Sprint(bot.BuiltIn, bot.Weights, bot.Search)), nil
	}
	r, err := t.Own.FilesAndValues(ctx, bot)
	return r.Key(), Failed(err)
}

// leagueRules returns the record of all that decides the league's games, apart from the bots.
func (t *Target) leagueRules(ctx context.Context) (played.Record, error) {
	r, err := t.Played(ctx)
	if err != nil {
		return nil, err
	}
	r.Add(played.Game, "the game", t.Game.Name)
	r.Add(played.Game, "the board or objective", t.Game.Board, t.Game.Objective)
	if t.stage != tuner.Checking {
		r = r.Without(played.Check)
	}
	return r.Without(played.Bot, played.BotLocal, played.Inputs), nil
}

// rulesFile, in a league's folder, holds the record behind each key of rules.
const rulesFile = "played.json"

type leagueHistory struct {
	Format int             `json:"format"`
	Rules  []played.Record `json:"rules"` // the latest last
	First  firstRecord     `json:"first,omitzero"`
}

// A firstRecord holds the keys with which a league went on from a log that had no record.
type firstRecord struct {
	Rules string `json:"rules"`
	Files string `json:"files"`
}

// filesKey is the key of all of today's folder.
func (t *Target) filesKey(ctx context.Context) string {
	r, _ := t.Played(ctx) // the league's rules have read it
	return r.Without(played.Inputs).Key()
}

// rulesKey returns the key of today's rules. Rules that differ only in the programs of the league's cmd: bots
// are the same, so that one more rival replays no game. It names any other change since the last league.
func (t *Target) rulesKey(
	ctx context.Context, dir string, bots []tuner.Bot,
) (key string, first firstRecord, err error) {
	now, err := t.leagueRules(ctx)
	if err != nil {
		return "", first, err
	}
	rivals, err := t.rivalsFiles(ctx, bots)
	if err != nil {
		return "", first, err
	}
	path := filepath.Join(dir, rulesFile)
	history, _ := store.Load[leagueHistory](path) // without it, only games with the very same rules count
	var changed []string
	for _, then := range history.Rules {
		changed = slices.DeleteFunc(then.Differences(now), func(name string) bool {
			return slices.Contains(rivals, name) || t.isExport(ctx, name)
		})
		if len(changed) == 0 {
			return then.Key(), history.First, nil
		}
	}
	if changed != nil {
		t.console.Tell(fmt.Sprintf("note: %s changed since the last league, so its games are played again",
			played.List(changed)))
	}
	const kept = 20
	if history.Rules == nil && store.Size(filepath.Join(dir, league.LogFile)) > 0 {
		history.First = firstRecord{now.Key(), t.filesKey(ctx)}
	}
	history.Format = store.Format
	history.Rules = append(history.Rules[max(0, len(history.Rules)-kept):], now)
	return now.Key(), history.First, Failed(cmp.Or(os.MkdirAll(dir, 0o777), store.Save(path, history)))
}

// isExport tells a file that export -o wrote, and that no command names.
func (t *Target) isExport(ctx context.Context, name string) bool {
	folder, _ := t.Prepare(ctx)
	if folder == nil || folder.Files[name] == nil || folder.Files[name].NamedBy != 0 {
		return false
	}
	return store.IsExport(filepath.Join(t.Spec.Dir, name))
}

// rivalsFiles names the programs in the config's folder that cmd: bots are made of, and the referee does not name.
func (t *Target) rivalsFiles(ctx context.Context, bots []tuner.Bot) (names []string, _ error) {
	folder, err := t.Prepare(ctx)
	if folder == nil {
		return nil, err
	}
	for _, bot := range bots {
		if bot.Command == nil || bot.Dir != t.Spec.Dir {
			continue
		}
		own, err := t.programs.Names(ctx, bot)
		if err != nil {
			return nil, err
		}
		names = append(names, own...)
	}
	return slices.DeleteFunc(names, func(name string) bool { return folder.IsNamedBy(snapshot.Referee, name) }), nil
}
