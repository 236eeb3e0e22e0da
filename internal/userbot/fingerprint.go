package userbot

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"bottune/internal/config"
	"bottune/internal/source"
)

// The extensions of arguments that are part of a program, rather than its data or its output.
var (
	scriptExtensions = []string{".py", ".js", ".mjs", ".cjs", ".ts", ".rb", ".pl", ".lua", ".php", ".sh", ".java"}
	builtExtensions  = []string{".jar", ".dll", ".exe"}
)

// Files returns the hashes that runs held before they had a copy of the bot: of
// its one source, less the values that an export rewrites, and the scripts in its command.
// A built program counts only where there is no source, as building it again may change its bytes.
func (b *Bot) Files() map[string]string {
	spec := b.spec
	hashes := map[string]string{}
	hash := func(name string, content []byte) { hashes[name] = fmt.Sprintf("%x", sha256.Sum256(content)) }
	name := cmp.Or(spec.Bot.Source...)
	args, sourcePath := spec.Bot.Command, config.Resolve(spec.Dir, name)
	if name != "" {
		if file, err := source.Read(sourcePath); err == nil {
			hash(name, []byte(file.Skeleton()))
		}
	} else if args == nil && spec.Referee != nil {
		args = spec.Referee.Command
	}
	for i, arg := range args {
		path, extension := config.Resolve(spec.Dir, arg), strings.ToLower(filepath.Ext(arg))
		isBuilt := i == 0 && filepath.Base(arg) != arg || slices.Contains(builtExtensions, extension)
		if path != sourcePath && (slices.Contains(scriptExtensions, extension) || isBuilt && name == "") {
			if content, err := os.ReadFile(path); err == nil {
				hash(arg, content)
			}
		}
	}
	return hashes
}
