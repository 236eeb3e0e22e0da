package config

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/spf13/pflag"
	"github.com/spf13/viper"
)

// An origin is where a setting's value came from.
type origin struct {
	layer layer
	where string // as a message names it
}

type layer int

const (
	fromDefault layer = iota
	fromFile
	fromVariable
	fromFlag
)

// AddFlags gives a command --config and the flags of some options. They all hold text, which
// Load reads: the flag package would take 010 for 8.
func AddFlags(flags *pflag.FlagSet, names ...string) {
	if flags.Lookup("config") == nil {
		flags.String("config", "", "read settings from this `FILE` (TOML, YAML or JSON)")
	}
	for _, name := range names {
		o := options[slices.IndexFunc(options, func(o option) bool { return o.name == name })]
		switch o.shape {
		case list:
			flags.StringArray(name, nil, o.usage)
		case toggle:
			flags.Bool(name, false, o.usage)
		default:
			flags.String(name, "", o.usage)
		}
	}
}

// Path returns the config file that the flags or the environment name, if any.
func Path(flags *pflag.FlagSet) string {
	if flag := flags.Lookup("config"); flag.Changed {
		return flag.Value.String()
	}
	return os.Getenv(variable("config"))
}

func variable(name string) string {
	return "TUNE_" + strings.ToUpper(strings.ReplaceAll(name, "-", "_"))
}

// Load reads the options that a command has flags for. The file may be nil.
// Viper only chooses among the layers, and sees nothing but text: its own conversions guess.
func Load(flags *pflag.FlagSet, file *File) (*Settings, error) {
	s := &Settings{Seed: 1, Workers: runtime.GOMAXPROCS(0), TimeScale: 1, File: file, origins: map[string]origin{}}
	layers := viper.New()
	for _, o := range options {
		flag := flags.Lookup(o.name)
		if flag == nil {
			continue
		}
		if texts, ok := file.lookup(o.name); ok {
			s.origins[o.name] = origin{fromFile, file.where[o.name]}
			if err := layers.MergeConfigMap(map[string]any{o.name: texts}); err != nil {
				return nil, err
			}
		}
		if os.Getenv(variable(o.name)) != "" {
			s.origins[o.name] = origin{fromVariable, variable(o.name)}
			layers.MustBindEnv(o.name, variable(o.name))
		}
		if flag.Changed {
			s.origins[o.name] = origin{fromFlag, "--" + o.name}
			if err := layers.BindPFlag(o.name, flag); err != nil {
				return nil, err
			}
		}
		if !s.Given(o.name) {
			continue
		}
		texts, isList := layers.Get(o.name).([]string)
		if !isList {
			texts = []string{layers.GetString(o.name)}
		}
		for _, text := range texts {
			if err := o.set(s, text); err != nil {
				return nil, s.Errorf(o.name, "%w", err)
			}
		}
	}
	return s, s.chooseBudget()
}

// chooseBudget lets --time replace a config's games, and the other way round.
func (s *Settings) chooseBudget() error {
	games, time := s.origins["games"], s.origins["time"]
	switch {
	case games.layer > time.layer:
		s.Time = 0
	case time.layer > games.layer:
		s.Games = 0
	case games.layer != fromDefault:
		return s.Errorf("time", "give either games or time, not both")
	}
	return nil
}

// Given reports whether the user set an option.
func (s *Settings) Given(name string) bool { return s.origins[name].layer != fromDefault }

// InFile reports whether an option's value is the config's.
func (s *Settings) InFile(name string) bool { return s.origins[name].layer == fromFile }

// Errorf returns an error that starts with where an option was set.
func (s *Settings) Errorf(name, format string, args ...any) error {
	if !s.Given(name) {
		return fmt.Errorf(format, args...)
	}
	return fmt.Errorf("%s: %w", s.origins[name].where, fmt.Errorf(format, args...))
}

// Dir returns the folder from which the paths in an option start: the config's own, if it
// was set there, and otherwise "" for the current one.
func (s *Settings) Dir(name string) string {
	if s.InFile(name) {
		return filepath.Dir(s.File.Path)
	}
	return ""
}

// Resolve returns a path as seen from a folder.
func Resolve(dir, path string) string {
	if dir == "" || filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(dir, path)
}
