package userbot

import (
	"bytes"
	"encoding/json"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"bottune/internal/snapshot"
	"bottune/internal/source"
)

// Command returns what runs the bot, which may be the referee's command.
func (b *Bot) Command() []string {
	if b.spec.BotIsReferee() {
		return b.spec.Referee.Command
	}
	return b.spec.Bot.Command
}

// recipe says what belongs to the bot and its game.
func (b *Bot) recipe() snapshot.Recipe {
	spec := b.spec
	r := snapshot.Recipe{Dir: spec.Dir, Whole: true, Sources: spec.Bot.Source, Build: spec.Bot.Build}
	r.Include, r.Exclude = spec.Bot.Include, spec.Bot.Exclude
	r.Skip, r.Gist = b.skips(), b.gist
	r.Bot = [][]string{b.Command()}
	r.Referee = [][]string{slices.Concat([]string{""}, spec.Env, spec.Check.Env)}
	for tool, read := range map[string]string{"make": "Makefile", "cargo": ".cargo/config.toml"} {
		if slices.Contains(strings.Fields(strings.Join(spec.Bot.Build, " ")), tool) {
			r.Bot = append(r.Bot, []string{"", read}) // to run the tool is to name this file
		}
	}
	if spec.BotIsReferee() {
		r.Bot = append(r.Bot, spec.Check.Command)
	} else if spec.Referee != nil {
		r.Referee = append(r.Referee, spec.Referee.Command, spec.Check.Command)
	}
	if spec.Referee != nil {
		r.Referee = append(r.Referee, spec.Referee.Scorer, []string{"", spec.Referee.Stdin})
	}
	return r
}

// skips tells the inputs, and the files that are tune's rather than the bot's.
func (b *Bot) skips() func(string, fs.FileInfo) bool {
	self, _ := os.Executable()
	var own []fs.FileInfo
	for _, path := range append(slices.Clip(b.Private), self) {
		info, _ := os.Stat(path)
		own = append(own, info)
	}
	for _, stream := range []*os.File{os.Stdout, os.Stderr} {
		info, _ := stream.Stat()
		own = append(own, info)
	}
	return func(path string, info fs.FileInfo) bool {
		isOwn := slices.ContainsFunc(own, func(other fs.FileInfo) bool { return os.SameFile(info, other) })
		return isOwn || b.IsInput != nil && b.IsInput(path)
	}
}

// gist returns a text file less its line ends, and a source less the values that an export rewrites.
// It returns nil for a note, a log, a page, a weights file and the config, whose keys count instead.
func (b *Bot) gist(name string, content []byte) []byte {
	path := snapshot.Path(b.spec.Dir, name)
	switch extension := strings.ToLower(filepath.Ext(name)); {
	case b.isSource(name):
		return Skeleton(name, content)
	case slices.Contains([]string{".md", ".log", ".html"}, extension), path == b.spec.File:
		return nil
	case extension == ".json" && b.holdsWeights(content):
		return nil
	}
	if !bytes.Contains(content, []byte("\r\n")) {
		return content
	}
	return bytes.ReplaceAll(content, []byte("\r\n"), []byte("\n"))
}

// Skeleton returns a source less its line ends, and the values that an export rewrites.
func Skeleton(name string, content []byte) []byte {
	file, err := source.Parse(name, content)
	if err != nil {
		return append([]byte{}, content...)
	}
	return []byte(file.Skeleton())
}

func (b *Bot) isSource(name string) bool {
	path := snapshot.Path(b.spec.Dir, name)
	return slices.ContainsFunc(b.spec.Bot.Source, func(listed string) bool {
		return snapshot.Path(b.spec.Dir, listed) == path
	})
}

func (b *Bot) holdsWeights(content []byte) bool {
	const largest = 256 << 10
	if len(content) > largest {
		return false
	}
	var header struct{ Game string }
	if json.Unmarshal(content, &header) == nil && header.Game == b.Game.Name {
		return bytes.Contains(content, []byte(`"weights"`))
	}
	_, err := b.spec.Weights.Decode(b.Game.Name, "", content)
	return err == nil
}
