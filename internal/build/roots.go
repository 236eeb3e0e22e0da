package build

import (
	"path"
	"slices"

	"bottune/internal/source"
)

// Roots returns the paths of the bot's sources that no other takes in, and of all that it is surely made of.
func (r Recipe) Roots() (roots, all []string, err error) {
	s, err := r.Gather()
	included := map[string]bool{}
	for _, name := range s.names(func(f *File) bool { return !f.isBinary() }) {
		file := s.Files[name]
		if !file.has(Source) && !source.SameLanguage(name, r.Sources[0]) || !s.surelyBuilt(name) && path.Base(name) != "main"+path.Ext(name) {
			continue
		}
		all = append(all, r.path(name))
		for _, inner := range source.Includes(r.path(name), file.content, r.IncludeDirs()) {
			included[inner] = included[inner] || inner != r.path(name)
		}
		if file.has(Source, Input, Argument, Nearby) {
			roots = append(roots, r.path(name))
		}
	}
	if roots = slices.DeleteFunc(roots, func(path string) bool { return included[path] }); len(roots) == 0 {
		roots = []string{r.path(r.Sources[0])} // they take each other in
	}
	return roots, all, err
}

// surelyBuilt is false for a file that merely lies near the bot, unless its language takes in whole folders.
func (s *Snapshot) surelyBuilt(name string) bool {
	return !slices.Equal(s.Files[name].Roles, []Role{Nearby}) || slices.Contains([]string{".go", ".cs"}, path.Ext(name))
}
