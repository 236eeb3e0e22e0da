package process

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"unicode"
)

var shellOperator = regexp.MustCompile(`^(&&?|\|\|?|;|\d?>.*|<.*)$|&&|;$`)

// Split cuts a command line into arguments at blanks outside quotes. Backslashes are ordinary
// characters, as Windows paths need. The path of a file, as seen from the folder in which the command
// runs, is one argument, blanks and all.
func Split(line, dir string) ([]string, error) {
	path := line
	if !filepath.IsAbs(line) {
		path = filepath.Join(dir, line)
	}
	if info, err := os.Stat(path); err == nil && !info.IsDir() {
		return []string{line}, nil
	}
	var (
		args       []string
		word, bare strings.Builder // bare is the word with its quoted parts masked
		quote      rune
	)
	for _, r := range line + " " {
		switch {
		case quote == 0 && (r == '"' || r == '\''):
			quote = r
			bare.WriteByte('_')
		case quote != 0 && r == quote:
			quote = 0
		case quote != 0:
			word.WriteRune(r)
		case !unicode.IsSpace(r):
			word.WriteRune(r)
			bare.WriteRune(r)
		case shellOperator.MatchString(bare.String()):
			return nil, fmt.Errorf("%q needs a shell, and commands run without one; "+
				"put it in a script, or write sh -c '…'", word.String())
		case bare.Len() > 0:
			args = append(args, word.String())
			word.Reset()
			bare.Reset()
		}
	}
	if quote != 0 {
		return nil, fmt.Errorf("the command has an unclosed %c", quote)
	}
	if len(args) == 0 || args[0] == "" {
		return nil, errors.New("the command is empty")
	}
	return args, nil
}

var plainWord = regexp.MustCompile(`^[\w@%+=:,./-]+$`)

// Quote joins arguments into a line that can be pasted into a shell, and that Split reads back.
func Quote(args ...string) string {
	words := make([]string, len(args))
	for i, arg := range args {
		switch {
		case plainWord.MatchString(arg):
			words[i] = arg
		case !strings.ContainsAny(arg, "\"$`!") && !strings.Contains(arg, `\\`) && !strings.HasSuffix(arg, `\`):
			words[i] = `"` + arg + `"` // the one form that Windows shells read too
		default:
			words[i] = "'" + strings.ReplaceAll(arg, "'", `'"'"'`) + "'"
		}
	}
	return strings.Join(words, " ")
}

// environment is ours, less the cluster's secret and any weights that the user's shell has set:
// those would reach every seat alike.
func environment(cmd *exec.Cmd) []string {
	return slices.DeleteFunc(cmd.Environ(), func(variable string) bool {
		if runtime.GOOS == "windows" { // where names ignore case
			variable = strings.ToUpper(variable)
		}
		return strings.HasPrefix(variable, "TUNE_TOKEN=") || strings.HasPrefix(variable, "WEIGHT_")
	})
}
