package project

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

	"bottune/internal/build"
	"bottune/internal/document"
	"bottune/internal/playable"
	"bottune/internal/process"
	"bottune/internal/store"
	"bottune/internal/userbot"
	"bottune/tuner"
)

// home returns the config's folder, or else the current one.
func (t *Target) home() string {
	if t.Spec != nil {
		return Nearby(t.Spec.Dir)
	} else if t.File != nil {
		return filepath.Dir(t.File.Path)
	}
	return "."
}

// Save freezes the bot as it is now, with some weights, and returns the version's folder.
func (t *Target) Save(ctx context.Context, name string, bot tuner.Bot, replace bool) (string, error) {
	dir, err := userbot.VersionDir(t.home(), name)
	if err != nil {
		return "", err
	}
	path := func(name string) string { return filepath.Join(dir, name) }
	if !replace && slices.ContainsFunc([]string{path(userbot.VersionFile), path(store.WeightsFile), path(build.ArchiveFile)}, store.Exists) {
		return "", fmt.Errorf("%s exists already; choose another name, or replace it with --force", dir)
	}
	v := userbot.Version{Format: store.Format, Saved: time.Now().UTC(), Game: t.Game.Name, Referee: t.Spec.BotIsReferee(), Declared: t.Game.Weights}
	var archive []byte
	if t.Own != nil {
		v.Command = t.Own.Recipe().Command
		snapshot, err := t.Prepare(ctx)
		if err != nil {
			return "", err
		} else if err := process.Findable(process.Command{Args: v.Command, Dir: t.Spec.Dir}); err != nil && !build.Mentions(v.Command[:1]) {
			return "", err
		}
		if archive, err = snapshot.Encode(); err != nil {
			return "", Failed(err)
		}
	}

	// version.json goes first and comes last, so that half a version is never taken for one.
	if err = os.Remove(path(userbot.VersionFile)); errors.Is(err, fs.ErrNotExist) {
		err = os.MkdirAll(dir, 0o777)
	}
	if err == nil && archive != nil {
		err = store.WriteFile(path(build.ArchiveFile), archive)
	}
	if err == nil {
		err = store.WriteFile(path(store.WeightsFile), t.WeightsFile(bot))
	}
	if err == nil {
		err = store.Save(path(userbot.VersionFile), v)
	}
	return dir, Failed(err)
}

// Versions returns the names of the game's saved versions, oldest first.
func (t *Target) Versions() (names []string, _ error) {
	saved := map[string]time.Time{}
	entries, _ := os.ReadDir(filepath.Join(t.home(), userbot.SavedDir)) // there may be none yet
	for _, entry := range entries {
		path := filepath.Join(t.home(), userbot.SavedDir, entry.Name(), userbot.VersionFile)
		if !store.Exists(path) {
			continue
		}
		v, err := store.Load[userbot.Version](path)
		if err != nil {
			return nil, err
		} else if v.Game == t.Game.Name {
			names, saved[entry.Name()] = append(names, entry.Name()), v.Saved
		}
	}
	slices.SortStableFunc(names, func(a, b string) int { return saved[a].Compare(saved[b]) })
	return names, nil
}

// version reads a saved version that can play the target's game, and returns its folder too.
func (t *Target) version(name string) (*userbot.Version, string, error) {
	dir, err := userbot.VersionDir(t.home(), name)
	if err != nil {
		return nil, "", err
	}
	if !store.Exists(filepath.Join(dir, userbot.VersionFile)) {
		known, err := t.Versions()
		if err == nil && known != nil {
			_, err = document.Choose("saved version", name, known)
		}
		return nil, "", cmp.Or(err, fmt.Errorf("no version is saved in %s; tune save %s makes one", dir, name))
	}
	v, err := userbot.ReadVersion(dir)
	switch {
	case err != nil:
	case v.Game != t.Game.Name || (v.Snapshot == nil) != t.Game.InProcess:
		err = fmt.Errorf("%s is of another game or bot (%s)", dir, v.Game)
	case v.Referee != t.Spec.BotIsReferee():
		err = fmt.Errorf("%s cannot play: since it was saved, the [referee] has gained or lost its {p1}", dir)
	}
	return v, dir, err
}

// findSaved returns a saved version. That of a built-in bot is just its weights.
func (t *Target) findSaved(name string) (tuner.Bot, []string, error) {
	v, dir, err := t.version(name)
	switch {
	case err != nil:
		return tuner.Bot{}, nil, err
	case v.Snapshot == nil:
		return t.find(dir, "")
	}
	return v.Bot(name), nil, nil
}

// Fingerprint returns a hash of the code and weights of a bot that is not a program. It is the same
// for a saved version and today's bot if they play alike.
func (t *Target) Fingerprint(ctx context.Context, bot tuner.Bot) (string, error) {
	if t.Own == nil || bot.BuiltIn != "" && !playable.IsSaved(bot) {
		return hashOf(fmt.Sprint(bot.BuiltIn, bot.Weights, bot.Search)), nil
	}
	v := &userbot.Version{Command: t.Own.Recipe().Command, Declared: t.Game.Weights, Vector: bot.Weights}
	var err error
	if playable.IsSaved(bot) {
		v, _, err = t.version(userbot.SavedName(bot))
	} else {
		v.Snapshot, err = t.Prepare(ctx)
	}
	if err != nil {
		return "", err
	}
	return hashOf(fmt.Sprintf("%v %q %q %v", v.Snapshot.Fingerprints(false), v.Snapshot.Builder, v.Command, v.Values())), nil
}
