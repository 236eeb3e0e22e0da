package own

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"bottune/internal/config"
	"bottune/internal/source"
)

// codeExtensions are those of arguments that are part of a program, rather than its data or its output.
var codeExtensions = []string{".py", ".js", ".mjs", ".cjs", ".ts", ".rb", ".pl", ".lua", ".php", ".sh", ".jar", ".java", ".dll", ".exe"}

// Fingerprints returns a hash for each file that makes the user's bot, to notice that it has
// changed. That is its source, less the values that an export rewrites; or, with no source, the
// program and scripts in its command.
func Fingerprints(spec *config.Own) map[string]string {
	hashes := map[string]string{}
	hash := func(name string, content []byte) { hashes[name] = fmt.Sprintf("%x", sha256.Sum256(content)) }
	if spec.Bot.Source != "" {
		if file, err := source.Read(config.Resolve(spec.Dir, spec.Bot.Source)); err == nil {
			hash(spec.Bot.Source, []byte(file.Skeleton()))
		}
		return hashes
	}
	args := spec.Bot.Command
	if args == nil && spec.Referee != nil {
		args = spec.Referee.Command
	}
	for i, arg := range args {
		isProgram := i == 0 && filepath.Base(arg) != arg
		if isProgram || slices.Contains(codeExtensions, strings.ToLower(filepath.Ext(arg))) {
			if content, err := os.ReadFile(config.Resolve(spec.Dir, arg)); err == nil {
				hash(arg, content)
			}
		}
	}
	return hashes
}
