package config

import (
	"slices"
	"strings"

	"bottune/internal/document"
)

const format = 1

// A File is a config file whose keys and values have been checked.
type File struct {
	Path   string
	Values map[string][]string // by option
	Own    *Own                // nil for a built-in bot
	where  map[string]string
}

// ReadFile reads a config. It checks every value, also those that this command does not use.
func ReadFile(path string) (*File, error) {
	root, err := document.Read(path)
	if err != nil {
		return nil, err
	}
	if err := root.CheckFormat(format); err != nil {
		return nil, err
	}
	known := append([]string{"format"}, ownKeys...)
	for _, o := range options {
		known = append(known, strings.ReplaceAll(o.name, "-", "_"))
	}
	if err := root.OnlyKeys(known...); err != nil {
		return nil, err
	}

	f := &File{Path: path, Values: map[string][]string{}, where: map[string]string{}}
	for _, o := range options {
		if n := root.Get(o.name); n != nil {
			if f.Values[o.name], err = o.read(n); err != nil {
				return nil, err
			}
			f.where[o.name] = n.Where()
		}
	}
	f.Own, err = readOwn(root, path)
	return f, err
}

func (o option) read(n *document.Node) ([]string, error) {
	if o.shape != list && n.Kind == document.List {
		return nil, n.Errorf("expected a single value")
	}
	texts, err := n.Strings()
	if err != nil {
		return nil, err
	}
	for _, text := range texts {
		if err := o.set(new(Settings), text); err != nil {
			return nil, n.Errorf("%w", err)
		}
	}
	return texts, nil
}

func (f *File) lookup(name string) ([]string, bool) {
	if f == nil {
		return nil, false
	}
	texts, ok := f.Values[name]
	return texts, ok
}

// machineOptions say where games are played, which a run does not remember.
var machineOptions = []string{"workers", "listen", "nats", "no-local", "tls-cert", "tls-key", "tls-ca"}

// Since returns the file with only its machine options and what was added or changed since it
// held the old values; and the options that were removed.
func (f *File) Since(old map[string][]string) (changed *File, removed []string) {
	edit := *f
	edit.Values = map[string][]string{}
	for _, o := range options {
		now, is := f.Values[o.name]
		before, was := old[o.name]
		if was && !is {
			removed = append(removed, o.name)
		} else if is && (!was || !slices.Equal(now, before) || slices.Contains(machineOptions, o.name)) {
			edit.Values[o.name] = now
		}
	}
	return &edit, removed
}
