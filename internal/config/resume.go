package config

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// Remembered returns the options that a run keeps.
func (s *Settings) Remembered() Values {
	values := Values{}
	for _, r := range rows {
		if texts, set := s.values[r.name]; set && (r.policy == fixed || r.policy == kept) {
			values[r.name] = texts
		}
	}
	return values
}

// Edits returns the file with only its machine options and what was added or changed since it held
// the old values. The rest of it counts no more, as flags may have overridden it when the run began.
func (f *File) Edits(old Values) *File {
	edits := *f
	edits.Values, edits.removed = Values{}, nil
	for _, r := range rows {
		now, is := f.Values[r.name]
		before, was := old[r.name]
		if was && !is {
			edits.removed = append(edits.removed, r.name)
		} else if is && (!was || !slices.Equal(now, before) || r.policy == machine) {
			edits.Values[r.name] = now
		}
	}
	return &edits
}

// Conflict names the first option that a run cannot change, and that now differs from what it remembers.
func (s *Settings) Conflict(remembered Values) error {
	for _, r := range rows {
		before, known := remembered[r.name]
		if !known {
			before = strings.Fields(r.fallback)
		}
		then, _ := r.canonical(before)
		now, _ := r.canonical(s.values[r.name])
		switch {
		case r.policy == fixed && now != then:
			return s.Errorf(r, "the run began with %s", cmp.Or(then, "none"))
		case r.policy <= planned && !s.Given(r) && s.File != nil && slices.Contains(s.File.removed, r.name):
			return fmt.Errorf("%s no longer sets %s", s.File.Path, r.name)
		}
	}
	return nil
}

// MachineFlags returns the flags that make a resumed run play with the same other machines.
func (s *Settings) MachineFlags() (flags []string) {
	for _, r := range rows {
		switch {
		case r.policy != machine || r == Workers.row || !s.Given(r) || s.InFile(r):
		case r.isToggle:
			flags = append(flags, strings.TrimSuffix("--"+r.name+"="+s.values[r.name][0], "=true"))
		default:
			flags = append(flags, "--"+r.name, s.values[r.name][0])
		}
	}
	return flags
}
