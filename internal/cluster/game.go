package cluster

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"slices"
	"strings"

	"bottune/bots"
	"bottune/engine"
	"bottune/internal/config"
	"bottune/internal/games"
	"bottune/internal/own"
)

// A Game is one that this machine can play, with what tells whether another plays it alike.
type Game struct {
	games.Game
	own      *config.Own // nil for a built-in bot
	identity identity
}

// An identity holds a hash of each thing that decides how games end, under the words by which
// a refusal names it. Only hashes travel, so it gives away no command.
type identity map[string]string

// NewGame identifies a game. The spec is nil unless the bot is the user's own.
func NewGame(game games.Game, spec *config.Own) Game {
	id := identity{}
	if game.Export.Engine != "" {
		id.addSources("the "+game.Name+" rules", engine.Sources, game.Export.Engine)
		id.addSources("the built-in bot", bots.Sources, game.Export.Bot)
	}
	var order []string
	for _, w := range game.Weights {
		// Initial values stay out: every job has its own, and an export rewrites them.
		declared := fmt.Sprintln(w.Min, w.Max, w.Integer, w.Log)
		if w.Off != nil {
			declared += fmt.Sprint(*w.Off)
		}
		id.add("the weight "+w.Name, []byte(declared))
		order = append(order, w.Name)
	}
	id.add("the list of weights", fmt.Append(nil, order))
	if spec != nil {
		id.addOwn(game, spec)
	}
	return Game{Game: game, own: spec, identity: id}
}

// title tells the user's bot on one of our engines from the built-in bot.
func (g Game) title() string {
	if g.own != nil {
		return g.Name + " (from a config)"
	}
	return g.Name
}

func (id identity) add(name string, content []byte) {
	const kept = 8 // bytes; it guards against accidents
	hash := sha256.Sum256(bytes.ReplaceAll(content, []byte("\r\n"), []byte("\n")))
	id[name] += fmt.Sprintf("%x", hash[:kept])
}

func (id identity) addSources(name string, sources fs.FS, dir string) {
	paths, _ := fs.Glob(sources, dir+"/*.go") // embedded files cannot fail to be read
	var all []byte
	for _, path := range paths {
		if !strings.HasSuffix(path, "_test.go") {
			content, _ := fs.ReadFile(sources, path)
			all = append(all, content...)
		}
	}
	id.add(name, all)
}

func (id identity) addOwn(game games.Game, spec *config.Own) {
	id.add("the [bot]'s arguments", portableArguments(spec.Bot.Command))
	if spec.Bot.Source != "" {
		id.add("the [bot]'s source", []byte(own.Fingerprints(spec)[spec.Bot.Source]))
	}
	id.addScripts(&config.Own{Dir: spec.Dir, Bot: spec.Bot})
	if referee := spec.Referee; referee != nil {
		id.add("the [referee]'s arguments", portableArguments(referee.Command))
		id.add("the [referee]'s output, pattern or goal", fmt.Appendf(nil, "%q %q %t", referee.Output, referee.Pattern, referee.Minimize))
		id.addScripts(&config.Own{Dir: spec.Dir, Referee: referee})
	} else if builtIn, err := games.Find(game.Name); err == nil {
		id.add("the shipped weights", builtIn.Shipped) // a job names them, and does not carry them
	}
}

// addScripts leaves out compiled programs, which differ from machine to machine.
func (id identity) addScripts(spec *config.Own) {
	if spec.Bot.Source != "" {
		return
	}
	for _, path := range slices.Sorted(maps.Keys(own.Fingerprints(spec))) {
		if content, err := os.ReadFile(config.Resolve(spec.Dir, path)); err == nil && !bytes.Contains(content, []byte{0}) {
			id.add("the file "+baseName(path), content)
		}
	}
}

// portableArguments drops what may rightly differ between machines: the program, and the folders in paths.
func portableArguments(command []string) []byte {
	var portable []byte
	for _, arg := range command[min(1, len(command)):] {
		portable = fmt.Appendf(portable, "%q", strings.TrimSuffix(baseName(arg), ".exe"))
	}
	return portable
}

// baseName takes the separators of every system.
func baseName(path string) string { return path[strings.LastIndexAny(path, `/\`)+1:] }

// differences names what is not the same in two identities.
func (id identity) differences(other identity) []string {
	both := maps.Clone(id)
	maps.Copy(both, other)
	return slices.DeleteFunc(slices.Sorted(maps.Keys(both)), func(name string) bool { return id[name] == other[name] })
}
