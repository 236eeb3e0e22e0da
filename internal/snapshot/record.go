package snapshot

import (
	"cmp"
	"io"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"bottune/internal/played"
)

// Record returns the files' part of what played.
// isBots, if set, tells those that cannot matter to the referee.
func (s *Snapshot) Record(isBots func(name string, file *File) bool) played.Record {
	r := played.Record{}
	for name, file := range s.Files {
		kind, local := played.Game, played.GameLocal
		if isBots != nil && isBots(name, file) {
			kind, local = played.Bot, played.BotLocal
		}
		if file.Compiled {
			kind = local
		}
		if !file.Aside || file.NamedBy&Referee != 0 { // a build may make the referee too
			r.Add(kind, name, cmp.Or(file.Gist, file.Hash))
		}
	}
	for path, hash := range s.Pinned {
		if hash != "" {
			r.Add(played.GameLocal, path, hash)
		}
		if hash != "" && !IsBuilt(path) { // another machine may keep it elsewhere
			r.Add(played.Game, ".../"+filepath.Base(path), hash)
		}
	}
	return r
}

// sessionVariable matches those that say who and where the user is, and differ from one terminal to the next.
var sessionVariable = regexp.MustCompile(`(?i)^(_|PATH|HOME|USER|USERNAME|USERPROFILE|LOGNAME|HOSTNAME|COMPUTERNAME|` +
	`PWD|OLDPWD|SHELL|SHLVL|PS1|PROMPT|TERM|COLORTERM|COLUMNS|LINES|DISPLAY|EDITOR|PAGER|MAIL|LANG|LANGUAGE|` +
	`OS|TMPDIR|TMP|TEMP|(LC|SSH|XDG|TERM|DBUS|VSCODE|WT|TUNE|BOTTUNE|WEIGHT)_.*|(TMUX|WSL).*|)$`)

// Variables returns the record of each inherited variable whose name occurs in the files or in some commands,
// apart from those that are set anew. Only its hash is kept, as it may be a secret.
func (s *Snapshot) Variables(commands, set []string) (played.Record, error) {
	values := map[string]string{}
	for _, variable := range os.Environ() {
		name, value, _ := strings.Cut(variable, "=")
		isSet := slices.ContainsFunc(set, func(other string) bool { return strings.HasPrefix(other, name+"=") })
		if !isSet && !sessionVariable.MatchString(name) {
			values[name] = value
		}
	}
	found, err := s.mentions(slices.Collect(maps.Keys(values)), strings.Join(commands, " "))
	r := played.Record{}
	for name := range found {
		kind := played.Game
		if filepath.IsAbs(values[name]) {
			kind = played.GameLocal
		}
		r.Add(kind, "the variable "+name, values[name])
	}
	return r, err
}

// mentions returns those of some names that occur in the files, or in a text.
func (s *Snapshot) mentions(names []string, text string) (map[string]bool, error) {
	m := newMatcher(names)
	m.scan(strings.NewReader(text), false)
	err := s.eachContent(func(_ string, file *File, content io.Reader) error {
		if !file.Aside || file.Program {
			m.scan(content, file.Binary)
		}
		return nil
	})
	for path, hash := range s.Pinned {
		if hash != "" {
			m.scanFile(path)
		}
	}
	return m.found, err
}
