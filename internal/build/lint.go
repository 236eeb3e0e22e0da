package build

import (
	"fmt"
	"slices"
	"strings"

	"bottune/internal/source"
	"bottune/weights"
)

// Slips returns what suggests that the bot which plays is not the one that the user means to tune.
func (r Recipe) Slips(tuned weights.Table) (slips []string) {
	s, err := r.Gather()
	if err != nil {
		return nil // Freeze will say why
	}
	if edited, built := s.stale(); edited != "" {
		slips = append(slips, fmt.Sprintf("%s is newer than %s. Has it been built since? With a build command in the [bot], tune builds it for you.", edited, built))
	}
	for _, name := range s.names(func(f *File) bool { return !f.isBinary() }) {
		if !source.IsCode(name) && !s.Files[name].has(Source) || !s.surelyBuilt(name) {
			continue
		}
		file, err := source.Parse(name, s.Files[name].content)
		if err != nil {
			continue // not listed, so it may have a tune(...) of its own
		}
		if missed := unknown(file.Weights, tuned); missed != nil {
			slips = append(slips, fmt.Sprintf("%s declares %s, which will not be tuned; add the file to the [bot]'s source", name, list(missed)))
		} else if file.Disabled != nil {
			slips = append(slips, fmt.Sprintf("%s declares %s under #if 0, which counts; to drop a weight, comment it out", name, list(file.Disabled)))
		}
	}
	return slips
}

func unknown(declared, tuned weights.Table) (names []string) {
	for _, w := range declared {
		if !slices.ContainsFunc(tuned, func(t weights.Weight) bool { return t.Name == w.Name }) {
			names = append(names, w.Name)
		}
	}
	return names
}

func list(names []string) string {
	const most = 5
	if len(names) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(names[:most], ", "), len(names)-most)
	}
	return strings.Join(names, ", ")
}

// stale returns a source that was saved after the bot's program was built by hand, and that program.
func (s *Snapshot) stale() (edited, built string) {
	newest := func(kind func(*File) bool) (name string) {
		for _, other := range s.names(kind) {
			if name == "" || s.Files[other].modified.After(s.Files[name].modified) {
				name = other
			}
		}
		return name
	}
	edited = newest(func(f *File) bool { return f.has(Source) && !isRun(f) })
	built = newest(func(f *File) bool { return isRun(f) && f.isBinary() })
	if s.Builder != nil || edited == "" || built == "" || !s.Files[edited].modified.After(s.Files[built].modified) {
		return "", ""
	}
	return edited, built
}
