package config

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"bottune/internal/document"
)

// An Option is one setting, whose value is a T.
type Option[T any] struct {
	*row
	parse func(texts []string) (T, error)
}

// A row is an option whatever its type. Until it is used, its value is text.
type row struct {
	name, usage, fallback string
	commands              []string
	policy                policy
	isList, isToggle      bool
	// canonical checks a value, and returns a form that is the same for equal ones.
	canonical func(texts []string) (string, error)
}

// A Key is any Option.
type Key interface{ Name() string }

// Name returns the option's name, as its flag spells it.
func (r *row) Name() string { return r.name }

// rows holds every option, in the order of the table.
var rows []*row

func define[T any](r row, commands string, parse func([]string) (T, error)) Option[T] {
	r.commands = strings.Fields(commands)
	r.canonical = func(texts []string) (string, error) {
		value, err := parse(texts)
		return document.Fold(fmt.Sprint(value)), err
	}
	rows = append(rows, &r)
	return Option[T]{&r, parse}
}

func single[T any](name, commands string, policy policy, fallback string, parse func(string) (T, error),
	usage string) Option[T] {
	r := row{name: name, policy: policy, fallback: fallback, usage: usage}
	return define(r, commands, func(texts []string) (value T, err error) {
		if len(texts) == 0 {
			return value, nil
		}
		return parse(strings.TrimSpace(texts[0]))
	})
}

func toggle(name, commands string, policy policy, usage string) Option[bool] {
	o := single(name, commands, policy, "", document.ParseBool, usage)
	o.isToggle = true
	return o
}

func list(name, commands string, policy policy, split func(string) []string, usage string) Option[[]string] {
	r := row{name: name, policy: policy, usage: usage, isList: true}
	return define(r, commands, func(texts []string) (items []string, _ error) {
		for _, text := range texts {
			items = append(items, split(text)...)
		}
		return items, nil
	})
}

// Of returns the option's value in some Settings, or in what embeds them.
func (o Option[T]) Of(s interface{ texts(name string) []string }) T {
	value, _ := o.parse(s.texts(o.name)) // it was checked when the settings were loaded
	return value
}

// AddFlags gives a command --config and the flags of its options. They all hold text, which
// Load reads: the flag package would take 010 for 8.
func AddFlags(flags *pflag.FlagSet, command string) {
	flags.SortFlags = false
	flags.String("config", "", "read settings from this `FILE` (TOML, YAML or JSON)")
	for _, r := range rows {
		switch {
		case !slices.Contains(r.commands, command):
		case r.isList:
			flags.StringArray(r.name, nil, r.usage)
		case r.isToggle:
			flags.Bool(r.name, false, r.usage)
		case r.fallback != "":
			flags.String(r.name, "", r.usage+" (default "+r.fallback+")")
		default:
			flags.String(r.name, "", r.usage)
		}
	}
}
