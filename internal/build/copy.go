package build

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"syscall"

	"bottune/internal/process"
)

// A Copy is a snapshot that can be played. Scripts run from the user's own folder for as long as that holds
// the same bytes, so that they find and leave files where the user expects. After an edit the copy takes over.
type Copy struct {
	*Snapshot
	live, copied Recipe // only their folders

	mu      sync.Mutex
	reach   reach
	watched map[string]os.FileInfo
	linked  bool
}

// A reach is how much of the user's folder the copy has taken over.
type reach int

const (
	program   reach = iota // the command's compiled program, which the user must be free to replace
	arguments              // every file that the command names
	folder                 // the working folder too
)

// Unpack writes the snapshot to a folder that goes when we do. The config's folder is dir.
// A bot that was built on another kind of machine is built again.
func (s *Snapshot) Unpack(ctx context.Context, dir string, tell func(string)) (*Copy, error) {
	scratch, err := process.Scratch()
	if err == nil {
		scratch, err = os.MkdirTemp(scratch, "bot")
	}
	if err != nil {
		return nil, err
	}
	c := &Copy{Snapshot: s, live: Recipe{Dir: dir}, copied: Recipe{Dir: filepath.Join(scratch, s.home()), Build: s.Builder}, watched: map[string]os.FileInfo{}}
	if err := c.write(); err != nil {
		return nil, fmt.Errorf("cannot copy the bot: %w", err)
	}
	if s.Platform != platform && s.Builder != nil {
		tell("Building for this machine: " + process.Quote(s.Builder...))
		c.reach = folder
		return c, c.copied.build(ctx)
	}
	for _, name := range s.names(isRun) {
		c.watch(name)
	}
	return c, nil
}

func (c *Copy) write() error {
	// A child that is forked meanwhile would hold the files open, and they could not be run.
	syscall.ForkLock.RLock()
	defer syscall.ForkLock.RUnlock()
	err := os.MkdirAll(c.copied.Dir, 0o777)
	for name, file := range c.Files {
		path := filepath.Join(c.copied.Dir, name)
		err = cmp.Or(err, os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, file.content, file.mode()))
	}
	return err
}

// watch notes how the user's file looks, if it is still the snapshot's.
func (c *Copy) watch(name string) bool {
	info, _ := os.Stat(c.live.path(name))
	content, err := os.ReadFile(c.live.path(name))
	if err != nil || !bytes.Equal(content, c.Files[name].content) {
		info = nil
	}
	c.watched[name] = info
	return info != nil
}

// A Place is where a Copy runs. A game counts only if the Place is the same after it as before.
type Place struct {
	from  *Copy
	reach reach
}

// Place looks for edits, and returns where the bot is to run now.
func (c *Copy) Place() (Place, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	before := c.reach
	for name, was := range c.watched {
		if now, err := os.Stat(c.live.path(name)); err == nil && was != nil && os.SameFile(now, was) && now.ModTime().Equal(was.ModTime()) && now.Size() == was.Size() {
			continue
		}
		switch file := c.Files[name]; {
		case file.has(Pinned) && !c.watch(name):
			return Place{}, fmt.Errorf("%s has changed, and no copy can stand in for a file on the PATH or named by its full path; "+
				"put it back as it was, and in future write a path that starts from the config's folder", c.live.path(name))
		case file.has(Pinned):
			continue
		case file.has(Opened):
			c.reach = folder
		default:
			c.reach = max(c.reach, arguments)
		}
		delete(c.watched, name)
	}
	if !c.linked || c.reach != before {
		c.link(filepath.Join(c.copied.Dir, strings.Repeat("../", c.Up)))
		c.linked = true
	}
	return Place{c, c.reach}, nil
}

// link fills a folder of the copy with links to all else that the user's holds, such as the bot's data.
func (c *Copy) link(dir string) {
	name := c.copied.name(dir)
	copies, _ := os.ReadDir(dir)
	others, _ := os.ReadDir(c.live.path(name))
	for _, entry := range others {
		// Where the name is taken the copy stays. Windows may allow only hard links.
		from, to := filepath.Join(c.live.path(name), entry.Name()), filepath.Join(dir, entry.Name())
		if entry.Name() != "__pycache__" && entry.Name() != Cache && os.Symlink(from, to) != nil && entry.Type().IsRegular() {
			_ = os.Link(from, to)
		}
	}
	for _, entry := range copies {
		if entry.IsDir() && entry.Name() != Cache {
			c.link(filepath.Join(dir, entry.Name()))
		}
	}
}

// Dir returns the folder in which the bot's command runs.
func (p Place) Dir() string {
	if p.reach == folder {
		return p.from.copied.Dir
	}
	return p.from.live.Dir
}

// Args points a command at the bot's files.
func (p Place) Args(args []string) []string {
	c, args := p.from, slices.Clone(args)
	for i, arg := range args {
		if name := c.Arguments[arg]; c.Files[name] != nil && (p.reach > program || i == 0 && c.Files[name].isBinary()) {
			args[i] = filepath.Join(c.copied.Dir, name)
		}
	}
	if !Mentions(c.Builder) {
		return args // where {bot} may be a weight
	}
	return fillProduct(args, c.copied.product())
}
