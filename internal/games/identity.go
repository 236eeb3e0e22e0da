package games

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"

	"bottune/bots"
	"bottune/engine"
	"bottune/internal/build"
	"bottune/weights"
)

// An Identity holds a hash of each thing that decides how games end, under the words by which
// a refusal names it. Only hashes travel, so it gives away no command.
type Identity map[string]string

func (g *BuiltIn) Identity() Identity { return g.addSources(weightsIdentity(g.info.Weights)) }

func (g *onEngine) Identity() Identity {
	id := g.builtIn.addSources(g.identity())
	id.add("the shipped weights", g.builtIn.shipped) // a job names them, and does not carry them
	return id
}

func (g *refereed) Identity() Identity {
	id, referee := g.identity(), g.spec.Referee
	id.add("the [referee]'s arguments", portableArguments(referee.Command))
	id.add("the [referee]'s output, pattern or goal", fmt.Appendf(nil, "%q %q %t", referee.Output, referee.Pattern, referee.Minimize))
	id.add("the [referee]'s invalid, stream, decimal or take", fmt.Appendln(nil, referee.Invalid == nil, referee.Invalid, referee.Stream, referee.Decimal, referee.Take))
	id.add("the [referee]'s stdin, stdout, scorer, seats or send_seed",
		fmt.Appendln(portableArguments(referee.Scorer), referee.Scorer == nil, baseName(referee.Stdin), referee.Stdout, referee.Seats, referee.NoSeedLine))
	commands := [][]string{referee.Scorer, g.spec.Check.Command}
	if !g.info.BotIsReferee {
		commands = append(commands, referee.Command)
	}
	for _, command := range commands {
		files, _ := build.Recipe{Dir: g.spec.Dir, Command: command}.Gather() // what cannot be read differs
		id.addFiles(files)
	}
	if inputs, _ := InputsOf(g); inputs != nil {
		var list []byte
		for _, name := range slices.Concat(inputs.Tuning, inputs.HeldOut) {
			list = fmt.Appendln(list, name, inputs.Hash(name))
		}
		id.add("the input files", list)
	}
	return id
}

func (b ownBot) identity() Identity {
	id, bot := weightsIdentity(b.info.Weights), b.spec.Bot
	id.add("the [bot]'s arguments", portableArguments(bot.Command))
	id.add("the [check]", fmt.Appendf(portableArguments(b.spec.Check.Command), "%q", b.spec.Check.Env))
	id.addFiles(b.snapshot())
	return id
}

func weightsIdentity(table weights.Table) Identity {
	id := Identity{}
	var order []string
	for _, w := range table {
		// Initial values stay out: every job has its own, and an export rewrites them.
		declared := fmt.Sprintln(w.Min, w.Max, w.Integer, w.Log, w.Choice, w.Step)
		if w.Off != nil {
			declared += fmt.Sprint(*w.Off)
		}
		id.add("the weight "+w.Name, []byte(declared))
		order = append(order, w.Name)
	}
	id.add("the list of weights", fmt.Append(nil, order))
	return id
}

func (g *BuiltIn) addSources(id Identity) Identity {
	id.addSources("the "+g.info.Name+" rules", engine.Sources, g.recipe.Engine)
	id.addSources("the built-in bot", bots.Sources, g.recipe.Bot)
	return id
}

func (id Identity) add(name string, content []byte) {
	const kept = 8 // bytes; it guards against accidents
	hash := sha256.Sum256(bytes.ReplaceAll(content, []byte("\r\n"), []byte("\n")))
	id[name] += fmt.Sprintf("%x", hash[:kept])
}

func (id Identity) addSources(name string, sources fs.FS, dir string) {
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

// addFiles leaves out compiled programs, which differ from machine to machine.
func (id Identity) addFiles(files *build.Snapshot) {
	hashes := files.Fingerprints(true)
	for _, name := range slices.Sorted(maps.Keys(hashes)) {
		if slices.Contains(files.Files[name].Roles, build.Source) {
			id.add("the [bot]'s source", []byte(hashes[name]))
		} else {
			id.add("the file "+baseName(name), []byte(hashes[name]))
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

// Differences names what is not the same in two identities.
func (id Identity) Differences(other Identity) []string {
	both := maps.Clone(id)
	maps.Copy(both, other)
	return slices.DeleteFunc(slices.Sorted(maps.Keys(both)), func(name string) bool { return id[name] == other[name] })
}
