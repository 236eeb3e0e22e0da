package config

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/pflag"
	"github.com/spf13/viper"
)

// Settings are what the user asked for. Option.Of reads one.
type Settings struct {
	File  *File // the config, if there is one
	flags *pflag.FlagSet

	values  Values
	origins map[string]origin
}

// Values holds options as text, by name.
type Values map[string][]string

// An origin is where a setting's value came from.
type origin struct {
	layer layer
	where string // as a message names it
}

type layer int

const (
	fromDefault layer = iota // or from the run being resumed
	fromFile
	fromVariable
	fromFlag
)

// Load reads a command's flags, and the variables of the same names.
func Load(flags *pflag.FlagSet) (*Settings, error) { return (&Settings{flags: flags}).Over(nil, nil) }

// Over returns the settings layered over a config and, below that, over what a run remembers.
// Either may be nil. Viper sees nothing but text, as its own conversions guess.
func (s *Settings) Over(file *File, remembered Values) (*Settings, error) {
	s = &Settings{
		File: file, flags: cmp.Or(s.flags, new(pflag.FlagSet)), values: Values{}, origins: map[string]origin{},
	}
	file = cmp.Or(file, new(File))
	layers, inFile := viper.New(), map[string]any{}
	for _, r := range rows {
		if texts, ok := remembered[r.name]; ok {
			layers.SetDefault(r.name, texts)
		} else if r.fallback != "" {
			layers.SetDefault(r.name, r.fallback)
		}
		flag := s.flags.Lookup(r.name)
		if flag == nil {
			continue
		}
		if texts, ok := file.Values[r.name]; ok {
			inFile[r.name], s.origins[r.name] = texts, origin{fromFile, file.where[r.name]}
		}
		layers.MustBindEnv(r.name, variable(r.name))
		if os.Getenv(variable(r.name)) != "" {
			s.origins[r.name] = origin{fromVariable, variable(r.name)}
		}
		if flag.Changed {
			s.origins[r.name] = origin{fromFlag, "--" + r.name}
		}
	}
	if err := cmp.Or(layers.MergeConfigMap(inFile), layers.BindPFlags(s.flags)); err != nil {
		return nil, err
	}
	for _, r := range rows {
		if !layers.IsSet(r.name) {
			continue
		}
		texts, isList := layers.Get(r.name).([]string)
		if !isList {
			texts = []string{layers.GetString(r.name)}
		}
		if _, err := r.canonical(texts); err != nil {
			return nil, s.Errorf(r, "%w", err)
		}
		s.values[r.name] = texts
	}
	return s, s.chooseBudget()
}

func variable(name string) string {
	return "TUNE_" + strings.ToUpper(strings.ReplaceAll(name, "-", "_"))
}

// chooseBudget lets --time replace a config's games, and the other way round.
func (s *Settings) chooseBudget() error {
	switch games, time := s.origins[Games.name].layer, s.origins[Time.name].layer; {
	case games > time:
		delete(s.values, Time.name)
	case time > games:
		delete(s.values, Games.name)
	case games != fromDefault:
		return s.Errorf(Time, "give either games or time, not both")
	}
	return nil
}

func (s *Settings) texts(name string) []string { return s.values[name] }

// ConfigPath returns the config file that the flags or the environment name, if any.
func (s *Settings) ConfigPath() string {
	if s.flags.Changed("config") {
		return s.flags.Lookup("config").Value.String()
	}
	return os.Getenv(variable("config"))
}

// Given reports whether the user set an option.
func (s *Settings) Given(o Key) bool { return s.origins[o.Name()].layer != fromDefault }

// Has reports whether an option has a value, be it given, remembered or a default.
func (s *Settings) Has(o Key) bool { return s.values[o.Name()] != nil }

// InFile reports whether an option's value is the config's.
func (s *Settings) InFile(o Key) bool { return s.origins[o.Name()].layer == fromFile }

// Errorf returns an error that starts with where an option was set.
func (s *Settings) Errorf(o Key, format string, args ...any) error {
	if !s.Given(o) {
		return fmt.Errorf(format, args...)
	}
	return fmt.Errorf("%s: %w", s.origins[o.Name()].where, fmt.Errorf(format, args...))
}

// Dir returns the folder from which the paths in an option start: the config's own, if it
// was set there, and otherwise "" for the current one.
func (s *Settings) Dir(o Key) string {
	if s.InFile(o) {
		return filepath.Dir(s.File.Path)
	}
	return ""
}

// Path returns the value of an option that is a path, as seen from the current folder.
func (s *Settings) Path(o Option[string]) string { return Resolve(s.Dir(o), o.Of(s)) }
