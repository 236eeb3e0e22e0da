package builtin

import (
	"io/fs"
	"strings"

	"bottune/bots"
	"bottune/engine"
	"bottune/internal/played"
)

// Played holds the sources of the rules and of the bot, which declare its weights too.
func (h *Host) Played() played.Record {
	r := played.Record{}
	r.Add(played.Release, "the "+h.Game.Name+" rules", sourcesIn(engine.Sources, h.Recipe.Engine))
	r.Add(played.Release, "the built-in bot", sourcesIn(bots.Sources, h.Recipe.Bot))
	return r
}

func sourcesIn(sources fs.FS, dir string) string {
	paths, _ := fs.Glob(sources, dir+"/*.go") // embedded files cannot fail to be read
	var all strings.Builder
	for _, path := range paths {
		if !strings.HasSuffix(path, "_test.go") {
			content, _ := fs.ReadFile(sources, path)
			all.Write(content)
		}
	}
	return strings.ReplaceAll(all.String(), "\r\n", "\n")
}
