package userbot

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	"bottune/internal/document"
	"bottune/internal/game"
	"bottune/internal/playable"
	"bottune/internal/snapshot"
	"bottune/internal/store"
	"bottune/weights"
)

// SavedDir, in the config's folder, holds the saved versions. Each plays as saved:NAME.
const SavedDir = "saved"

// A Version is the content of a saved version's version.json. Beside that lie its weights.json
// and, unless the bot is a built-in one, its bot.zip.
type Version struct {
	Format   int           `json:"format"`
	Saved    time.Time     `json:"saved"`
	Game     string        `json:"game"`
	Command  []string      `json:"command,omitempty"`
	Referee  bool          `json:"is_referee,omitempty"` // the command plays the whole game
	Declared weights.Table `json:"declared"`

	Vector   []float64          `json:"-"`
	Snapshot *snapshot.Snapshot `json:"-"`
}

var versionName = regexp.MustCompile(`^[\pL\pN_](?:[\pL\pN_.+-]{0,62}[\pL\pN_+-])?$`)

// VersionDir returns the folder of a version, from the config's.
func VersionDir(dir, name string) (string, error) {
	if !versionName.MatchString(name) {
		return "", fmt.Errorf("%q cannot name a version: use up to 64 letters, digits and _ . + -, as in v7",
			document.Clip(name))
	}
	return filepath.Join(dir, SavedDir, name), nil
}

// ReadVersion reads the version in a folder.
func ReadVersion(dir string) (*Version, error) {
	store.Recover(dir)
	path := filepath.Join(dir, store.VersionFile)
	v, err := store.Load[Version](path)
	if err != nil {
		return nil, err
	} else if err := v.Declared.Validate(); err != nil {
		return nil, fmt.Errorf("%s is damaged: %w", path, err)
	}
	file, err := v.Declared.Read(v.Game, filepath.Join(dir, store.WeightsFile))
	v.Vector = file.Vector
	if err == nil && len(v.Command) > 0 {
		v.Snapshot, err = snapshot.Read(filepath.Join(dir, store.ArchiveFile), Skeleton)
	}
	return &v, err
}

// Values returns the version's weights by name.
func (v *Version) Values() map[string]float64 {
	values := map[string]float64{}
	for i, w := range v.Declared {
		values[w.Name] = v.Vector[i]
	}
	return values
}

// Bot returns the version as a bot that the games of the user's bot know by name. The name ends in a hash,
// so that no run or worker plays another version in its stead.
func (v *Version) Bot(name string) game.Bot {
	hash := sha256.Sum256(fmt.Appendf(nil, "%s %q %v", v.Snapshot.Hash(), v.Command, v.Values()))
	return game.Bot{BuiltIn: fmt.Sprintf("%s%s#%x", playable.SavedPrefix, name, hash[:6])}
}

// SavedName returns the name of the version that a bot is.
func SavedName(bot game.Bot) string {
	name, _, _ := strings.Cut(strings.TrimPrefix(bot.BuiltIn, playable.SavedPrefix), "#")
	return name
}

func (b *Bot) findVersion(id string) (*Version, error) {
	name := SavedName(game.Bot{BuiltIn: id})
	dir, err := VersionDir(b.spec.Dir, name)
	if err != nil {
		return nil, err
	} else if _, err := os.Stat(dir); err != nil {
		return nil, fmt.Errorf("%s%s is not in %s; copy it there from where it was saved", playable.SavedPrefix, name,
			filepath.Dir(dir))
	}
	v, err := ReadVersion(dir)
	if err == nil && (v.Snapshot == nil || v.Bot(name).BuiltIn != id) {
		err = fmt.Errorf("%s is not the version that these games began with; put that one back", dir)
	}
	return v, err
}
