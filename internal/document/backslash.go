package document

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
)

// In double quotes a Windows path is either a syntax error, as "C:\Users" is, or else valid text
// with control characters in it, as "target\release\bot.exe" is.

const backslashCure = `in double quotes a backslash begins an escape, so write a path with / or \\, or in single quotes`

var (
	quotedBackslash = regexp.MustCompile(`"[^"]*[\w.:]\\[\w*][^"]*"`)
	mangledPath     = regexp.MustCompile(`^[\pL\d_.:*/\\-]+([\a\x08\x1b\f\n\r\t\v][\pL\d_.*-]+)+$`)
	asTyped         = strings.NewReplacer("\a", `\a`, "\b", `\b`, "\x1b", `\e`, "\f", `\f`, "\n", `\n`, "\r", `\r`, "\t", `\t`, "\v", `\v`)
)

// checkBackslashes refuses a path whose backslashes, in the file's text, were read as escapes.
func (n *Node) checkBackslashes(text string) error {
	for i, word := range strings.Split(n.Text, " ") {
		typed := asTyped.Replace(word)
		if !mangledPath.MatchString(word) || !strings.Contains(text, typed) {
			continue
		}
		// A one-line script may well hold \n or \t.
		_, missing := os.Stat(filepath.Join(filepath.Dir(n.file), filepath.FromSlash(strings.ReplaceAll(typed, `\`, "/"))))
		if missing == nil || strings.ContainsAny(word, "\a\b\f\r\v") || i == 0 && filepath.Ext(typed) != "" {
			return n.Errorf("%s: %s", Clip(typed), backslashCure)
		}
	}
	for _, child := range n.Children {
		if err := child.checkBackslashes(text); err != nil {
			return err
		}
	}
	return nil
}
