package snapshot

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"bottune/internal/process"
)

// A copy links to what lies around its files, as a program may work out a path that nothing names. Most links
// are never used, and what they lead to may change freely. Once a game has followed one, its files are pinned.

// A liveLink leads from a copy to the user's own file or folder.
type liveLink struct{ at, target string }

// followed returns the targets of the links in a copy that games have used since the last call.
func (c *Copies) followed(dir string) (targets []string, _ error) {
	c.mu.Lock()
	links := c.links[dir]
	c.mu.Unlock()

	var unused []liveLink
	var err error
	if systemNotes().links {
		targets, unused = accessed(links)
	} else {
		targets, err = c.named(links)
	}
	if err != nil {
		return nil, err
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.links[dir] = unused
	return targets, nil
}

// accessed tells the links that were followed by their time of last access.
func accessed(links []liveLink) (targets []string, unused []liveLink) {
	for _, l := range links {
		if lastRead(l.at).After(placeholderWritten) {
			targets = append(targets, l.target)
		} else {
			unused = append(unused, l)
		}
	}
	return targets, unused
}

// named stands in for accessed where the system keeps no such times. A program that finds a file most likely
// holds its name, or its name less a number.
func (c *Copies) named(links []liveLink) (targets []string, _ error) {
	if len(links) == 0 {
		return nil, nil
	}
	var names []string
	for _, l := range links {
		names = append(names, l.stem(), filepath.Base(l.at))
	}
	found, err := c.mentions(names, "")
	for _, l := range links {
		if found[l.stem()] || found[filepath.Base(l.at)] {
			targets = append(targets, l.target)
		}
	}
	return targets, err
}

// stem returns the link's name up to its first digit.
func (l liveLink) stem() string {
	name := filepath.Base(l.at)
	if digit := strings.IndexAny(name, "0123456789"); digit > 0 {
		return name[:digit]
	}
	return name
}

// filesBehind returns the files that a link leads to, less those that are known not to matter.
func (c *Copies) filesBehind(target string) map[string]fs.FileInfo {
	files := map[string]fs.FileInfo{}
	var visit func(path string, above []fs.FileInfo)
	visit = func(path string, above []fs.FileInfo) {
		info, err := os.Stat(path)
		switch {
		case err != nil || len(files) > MaxFiles || !mayBeData(path) || isInstalled(c.Dir, path):
		case isShared(path, info) || process.IsCache(path) || c.Skips != nil && c.Skips(path, info):
		case !info.IsDir():
			files[path] = info
		case !slices.ContainsFunc(above, func(dir fs.FileInfo) bool { return os.SameFile(dir, info) }):
			entries, _ := os.ReadDir(path)
			for _, entry := range entries {
				visit(filepath.Join(path, entry.Name()), append(above, info))
			}
		}
	}
	visit(target, nil)
	return files
}

// Follow looks at a copy after a game that began at some time. It refuses the game if it has read a placeholder,
// and pins the files behind each link that it has used.
func (w *Watch) Follow(c *Copies, dir string, began time.Time) error {
	targets, err := c.followed(dir)
	if err != nil {
		return err
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	for _, target := range targets {
		outputs := readOutputs(c.Dir)
		for path, info := range c.filesBehind(target) {
			if w.pins[path] != nil {
				continue
			}
			p := &pin{dir: c.Dir, hash: unhashed, info: info, played: true}
			if slices.Contains(outputs, path) {
				p.hash = ""
			}
			modified := info.ModTime()
			if modified.After(c.Taken) && modified.Before(time.Now()) {
				p.info, p.played = nil, modified.Before(began.Add(-process.FileTick))
			}
			w.pins[path] = p
		}
	}
	return c.checkReads(dir)
}

// notes says which uses of a file leave a mark in its time of last access.
type notes struct{ reads, links bool }

// systemNotes tries that out where the copies are.
var systemNotes = sync.OnceValue(func() (n notes) {
	scratch, err := process.Scratch()
	if err != nil {
		return n
	}
	file, link := filepath.Join(scratch, "probe"), filepath.Join(scratch, "probe-link")
	_ = addPlaceholder(file)
	_, _ = os.ReadFile(file)
	_ = os.Symlink(file, link)
	markUnread(link)
	n.reads, n.links = lastRead(file).After(placeholderWritten), lastRead(link).Equal(placeholderRead)
	_, _ = os.Stat(link)
	n.links = n.links && lastRead(link).After(placeholderWritten)
	return n
})
