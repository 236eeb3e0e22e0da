package snapshot

import (
	"cmp"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"time"

	"bottune/internal/played"
	"bottune/internal/process"
)

// A hidden or git-ignored file that nothing names is withheld. It may be a secret or a log, so it is not
// taken, and it may change, so it is not linked. A copy has an empty file in its place. That file's time of
// last access gives away a game that needs the real one, even if the game plays on without a word.

// withhold lists the placeholders for a file or a folder. In a large folder, those nearest the top get one.
// The folders that a copy has already, as they hold a file that is taken, are always reached.
func (g *gatherer) withhold(top string, folders map[string]bool) {
	const most = 200
	queue := []string{top}
	for i := 0; i < len(queue); i++ {
		name := queue[i]
		at := Path(g.Dir, name)
		info, err := os.Stat(at)
		switch {
		case err != nil || g.Files[name] != nil || folders[name]:
		case g.isSkipped(at, info) || isShared(at, info) || g.walked[at]: // walk found only files to skip
			g.LeftOut = append(g.LeftOut, name)
		case !info.IsDir():
			g.Withheld = append(g.Withheld, name)
		default:
			g.Folders = append(g.Folders, name)
			entries, _ := os.ReadDir(at)
			isCache := process.IsCache(at)
			for _, entry := range entries {
				inner := path.Join(name, entry.Name())
				_, isNeeded := folders[inner]
				if isNeeded || len(queue) < most && !isCache {
					queue = append(queue, inner)
				}
			}
		}
	}
}

// A placeholder was last read before it was written, as only then do most systems note the next read.
var (
	placeholderRead    = time.Date(2000, 1, 1, 0, 0, 0, 0, time.UTC)
	placeholderWritten = placeholderRead.AddDate(1, 0, 0)
)

func (s *Snapshot) addPlaceholders(dir string) error {
	for _, name := range s.Withheld {
		path := filepath.Join(dir, name)
		file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL|noPolling, 0o700)
		if os.IsExist(err) { // the snapshot lies over another, and one of them has the file
			continue
		}
		if err != nil {
			return err
		}
		err = cmp.Or(file.Close(), os.Chtimes(path, placeholderRead, placeholderWritten))
		if err != nil {
			return err
		}
	}
	return nil
}

// CheckReads refuses a copy in which a game has read a placeholder. One that games have written is their own.
func (s *Snapshot) CheckReads(dir string) error {
	var read []string
	for _, name := range s.Withheld {
		path := filepath.Join(dir, name)
		info, err := os.Lstat(path)
		if err == nil && info.ModTime().Equal(placeholderWritten) && lastRead(path).After(placeholderWritten) {
			read = append(read, name)
		}
	}
	if read == nil {
		return nil
	}
	slices.Sort(read)
	return fmt.Errorf("a game read %s, but hidden and git-ignored files are no part of the bot; "+
		"list what games need under include in the [bot], as in include = [%q], "+
		"and then start a new run or save the version again", played.List(slices.Compact(read)), read[0])
}
