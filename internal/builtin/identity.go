package builtin

import (
	"fmt"
	"io/fs"
	"strings"

	"bottune/bots"
	"bottune/engine"
	"bottune/internal/playable"
)

func (h *Host) Identity() playable.Identity {
	return h.AddSources(playable.WeightsIdentity(h.Game.Weights))
}

// AddSources adds the rules and the built-in bot.
func (h *Host) AddSources(id playable.Identity) playable.Identity {
	addSources(id, "the "+h.Game.Name+" rules", engine.Sources, h.Recipe.Engine)
	addSources(id, "the built-in bot", bots.Sources, h.Recipe.Bot)
	return id
}

func addSources(id playable.Identity, name string, sources fs.FS, dir string) {
	paths, _ := fs.Glob(sources, dir+"/*.go") // embedded files cannot fail to be read
	var all []byte
	for _, path := range paths {
		if !strings.HasSuffix(path, "_test.go") {
			content, _ := fs.ReadFile(sources, path)
			all = append(all, content...)
		}
	}
	id.Add(name, all)
}

// Rules includes the built-in bot, as its weights alone do not say how it plays.
func (h *Host) Rules() string { return fmt.Sprint(h.Identity()) }
