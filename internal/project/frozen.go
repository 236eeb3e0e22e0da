package project

import (
	"context"
	"crypto/sha256"
	"fmt"
	"maps"
	"slices"

	"bottune/internal/build"
	"bottune/internal/config"
	"bottune/internal/store"
	"bottune/internal/userbot"
)

// Prepare builds the user's bot if its sources have changed, and freezes it for all of the target's games.
// It returns nil for a built-in bot.
func (t *Target) Prepare(ctx context.Context) (*build.Snapshot, error) {
	if t.Own == nil {
		return nil, nil
	}
	snapshot, err := t.Own.Freeze(ctx, t.console.Tell)
	if err == nil {
		t.WarnOfSlips()
	}
	return snapshot, Failed(err)
}

// WarnOfSlips tells, once, of a stale program and of declarations that will not be tuned.
func (t *Target) WarnOfSlips() {
	if t.Own != nil && !t.warned && t.Spec.Frozen == "" {
		for _, slip := range t.Own.Recipe().Slips(t.Game.Weights) {
			t.warn(slip)
		}
	}
	t.warned = true
}

// keepBot stores a copy of the user's bot in a run that has none, and notes what the run plays.
func (r *Run) keepBot(ctx context.Context) error {
	snapshot, err := r.Prepare(ctx)
	if err != nil {
		return err
	}
	if snapshot != nil && r.Spec.Frozen == "" {
		archive, err := snapshot.Encode()
		if err == nil {
			err = store.WriteFile(r.Path(build.ArchiveFile), archive)
		}
		if err != nil {
			return Failed(err)
		}
		r.Saved.Frozen, r.Saved.Files = true, snapshot.Fingerprints(false)
	}
	if now := r.playsAs(snapshot); store.Size(r.Path(store.GamesFile)) == 0 {
		r.Saved.PlaysAs = now
	} else if r.Saved.PlaysAs != now {
		r.Saved.PlaysAs = "" // its games are no longer all of one kind
	}
	return r.saveSettings()
}

// playsAs returns a hash of the bot, the rules and the referee's scripts.
func (t *Target) playsAs(snapshot *build.Snapshot) string {
	return hashOf(fmt.Sprint(t.Game.Identity(), snapshot.Fingerprints(false)))
}

func hashOf(text string) string { return fmt.Sprintf("%x", sha256.Sum256([]byte(text))) }

// ownCopy returns the run's spec, pointed at its frozen bot if it has one.
func (r *Run) ownCopy() *config.Spec {
	if path := r.Path(build.ArchiveFile); r.Saved.Frozen && r.Saved.Spec != nil && store.Exists(path) {
		r.Saved.Spec.Frozen = path
	}
	return r.Saved.Spec
}

// changedFile lets a run with its own copy of the bot go on whatever the user has edited.
// One without, as from an earlier release, needs the bot that it began with.
func (r *Run) changedFile() error {
	if r.Own == nil {
		return nil
	}
	now := r.Own.Files()
	if r.Saved.Frozen {
		now = fingerprints(r.Own)
	}
	changed := differences(r.Saved.Files, now)
	switch {
	case changed == nil:
	case r.Spec.Frozen == "":
		return fmt.Errorf("the bot's %s has changed since the run began", changed[0])
	default:
		r.Edited = changed
	}
	return nil
}

// fingerprints returns those of the user's files as they are now.
func fingerprints(own *userbot.Bot) map[string]string {
	if own == nil {
		return map[string]string{}
	}
	snapshot, _ := own.Recipe().Gather() // a file that cannot be read has changed
	return snapshot.Fingerprints(false)
}

// differences names the files that are no longer as they were.
func differences(before, now map[string]string) (names []string) {
	for _, name := range slices.Sorted(maps.Keys(before)) {
		if now[name] != before[name] {
			names = append(names, name)
		}
	}
	return names
}

// readConfig reads a config for the run. Once the bot's files have changed, the build, sources and
// weights that it names are those of a later bot, and no concern of a run that has its own copy.
func (r *Run) readConfig(path string) (*config.File, error) {
	if began := r.ownCopy(); began != nil && began.Frozen != "" {
		file, err := config.ReadFileKeeping(path, began)
		if err != nil {
			return nil, err
		}
		game, err := openGame(r.Saved.Plan.Game.Name, file.Spec)
		if err == nil && differences(r.Saved.Files, fingerprints(userbot.Of(game))) != nil {
			return file, nil
		}
		if now, err := config.ReadFile(path); err != nil || began.Difference(now.Spec) != "" {
			return now, err
		}
		return file, nil
	}
	return config.ReadFile(path)
}
