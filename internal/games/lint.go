package games

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"bottune/internal/source"
	"bottune/weights"
)

var shellOperators = []string{"<", ">", ">>", "2>", "2>&1", "|", "&&"}

// A Slip is a likely mistake, with the weights that it concerns.
type Slip struct {
	Message string
	Weights []string
}

func (b ownBot) Lint(table weights.Table) (slips []Slip) {
	args := slices.Concat(b.spec.Bot.Command, cmp.Or(b.spec.Referee, new(RefereeSpec)).Command)
	if i := slices.IndexFunc(args, func(arg string) bool { return slices.Contains(shellOperators, arg) }); i >= 0 {
		slips = append(slips, Slip{Message: fmt.Sprintf("%q reaches its program as a plain argument, as there is no shell. To redirect, use a script.", args[i])})
	}
	if names := b.writtenWhole(table); names != nil {
		slips = append(slips, Slip{"these weights are declared with whole numbers only, yet will get fractions: " + strings.Join(names, ", ") +
			"\nDeclare one that must stay whole with tune_int, or else write its value as in 3.0.", names})
	}
	if b.staleBuild() {
		slips = append(slips, Slip{Message: fmt.Sprintf("%s is newer than %s. Has it been built since?", b.spec.Bot.Source, b.spec.Bot.Command[0])})
	}
	return slips
}

func (b ownBot) writtenWhole(table weights.Table) (names []string) {
	file, err := source.Read(b.info.Source)
	for _, w := range table {
		if err == nil && !w.Integer && !w.Frozen && slices.Contains(file.Whole, w.Name) {
			names = append(names, w.Name)
		}
	}
	return names
}

func (b ownBot) staleBuild() bool {
	command := b.spec.Bot.Command
	if len(command) != 1 || filepath.IsAbs(command[0]) || filepath.Base(command[0]) == command[0] {
		return false // an interpreter, or some other program that is not built here
	}
	program, errProgram := os.Stat(Resolve(b.spec.Dir, command[0]))
	text, errText := os.Stat(b.info.Source)
	return errProgram == nil && errText == nil && text.ModTime().After(program.ModTime())
}
