package checkup

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"bottune/internal/config"
	"bottune/internal/source"
)

var shellOperators = []string{"<", ">", ">>", "2>", "2>&1", "|", "&&"}

// readConfig warns of what is allowed, but is more often a slip.
func (c *checkup) readConfig() {
	args := c.Own.Bot.Command
	if c.Own.Referee != nil {
		args = slices.Concat(args, c.Own.Referee.Command)
	}
	if i := slices.IndexFunc(args, func(arg string) bool { return slices.Contains(shellOperators, arg) }); i >= 0 {
		c.note(Warning, "config", "%q reaches its program as a plain argument, as there is no shell. To redirect, use a script.", args[i])
	}
	if c.Own.Bot.Source != "" {
		path := config.Resolve(c.Own.Dir, c.Own.Bot.Source)
		c.warnOfWholeNumbers(path)
		c.warnOfStaleBuild(path)
	}
}

func (c *checkup) warnOfWholeNumbers(path string) {
	file, err := source.Read(path)
	if err != nil {
		return // it was read a moment ago, with the config
	}
	var names []string
	for _, w := range c.Weights {
		if !w.Integer && !w.Frozen && slices.Contains(file.Whole, w.Name) {
			names = append(names, w.Name)
		}
	}
	if names != nil {
		c.add(Finding{Warning, "config", names, fmt.Sprintf("these weights are declared with whole numbers only, yet will get fractions: %s\n"+
			"Declare one that must stay whole with tune_int, or else write its value as in 3.0.", strings.Join(names, ", "))})
	}
}

func (c *checkup) warnOfStaleBuild(path string) {
	command := c.Own.Bot.Command
	if len(command) == 0 || filepath.IsAbs(command[0]) || filepath.Base(command[0]) == command[0] {
		return // an interpreter, or some other program that is not built here
	}
	program, errProgram := os.Stat(config.Resolve(c.Own.Dir, command[0]))
	text, errText := os.Stat(path)
	if errProgram == nil && errText == nil && len(command) == 1 && text.ModTime().After(program.ModTime()) {
		c.note(Warning, "config", "%s is newer than %s. Has it been built since?", c.Own.Bot.Source, command[0])
	}
}
