package userbot

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"bottune/internal/build"
	"bottune/internal/playable"
)

// Identity returns the bot's part of a game's.
func (b *Bot) Identity() playable.Identity {
	id, bot := playable.WeightsIdentity(b.Game.Weights), b.spec.Bot
	id.Add("the [bot]'s arguments", PortableArguments(bot.Command))
	id.Add("the [check]", fmt.Appendf(PortableArguments(b.spec.Check.Command), "%q", b.spec.Check.Env))
	AddFiles(id, b.snapshot())
	return id
}

// AddFiles leaves out compiled programs, which differ from machine to machine.
func AddFiles(id playable.Identity, files *build.Snapshot) {
	hashes := files.Fingerprints(true)
	for _, name := range slices.Sorted(maps.Keys(hashes)) {
		if slices.Contains(files.Files[name].Roles, build.Source) {
			id.Add("the [bot]'s source", []byte(hashes[name]))
		} else {
			id.Add("the file "+BaseName(name), []byte(hashes[name]))
		}
	}
}

// PortableArguments drops what may rightly differ between machines: the program, and the folders in paths.
func PortableArguments(command []string) []byte {
	var portable []byte
	for _, arg := range command[min(1, len(command)):] {
		portable = fmt.Appendf(portable, "%q", strings.TrimSuffix(BaseName(arg), ".exe"))
	}
	return portable
}

// BaseName takes the separators of every system.
func BaseName(path string) string { return path[strings.LastIndexAny(path, `/\`)+1:] }
