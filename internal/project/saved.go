package project

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"

	"bottune/internal/document"
	"bottune/internal/placeholder"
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
	store.Recover(dir)
	ours := []string{path(store.VersionFile), path(store.WeightsFile), path(store.ArchiveFile)}
	if !replace && slices.ContainsFunc(ours, store.Exists) {
		return "", fmt.Errorf("%s exists already; choose another name, or replace it with --force", dir)
	}
	v := userbot.Version{Format: store.Format, Saved: time.Now().UTC(), Game: t.Game.Name}
	v.Referee, v.Declared = t.Spec.BotIsReferee(), t.Game.Weights
	var archive []store.File
	if t.Own != nil {
		v.Command = t.Own.Command()
		folder, err := t.Prepare(ctx)
		if err != nil {
			return "", err
		}
		err = process.Findable(process.Command{Args: v.Command, Dir: t.Spec.Dir})
		if err != nil && !placeholder.Mentions(v.Command[:1], "bot") {
			return "", err
		}
		archive = append(archive, folder.Archive(path(store.ArchiveFile)))
	}
	err = os.MkdirAll(dir, 0o777)
	if err == nil {
		files := []store.File{store.JSON(path(store.VersionFile), v),
			store.Bytes(path(store.WeightsFile), t.WeightsFile(bot))}
		err = store.Write(dir, append(files, archive...)...)
	}
	if err != nil {
		_ = os.Remove(dir) // only if it is empty
	}
	return dir, Failed(err)
}

// Versions returns the names of the game's saved versions, oldest first.
func (t *Target) Versions() (names []string, _ error) {
	saved := map[string]time.Time{}
	entries, _ := os.ReadDir(filepath.Join(t.home(), userbot.SavedDir)) // there may be none yet
	for _, entry := range entries {
		path := filepath.Join(t.home(), userbot.SavedDir, entry.Name(), store.VersionFile)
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
	if !store.Exists(filepath.Join(dir, store.VersionFile)) {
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
