package config

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	"bottune/internal/document"
	"bottune/internal/process"
	"bottune/internal/source"
	"bottune/weights"
)

// Own is the user's own bot, and perhaps game: a config's [referee], [bot] and [[weight]] tables.
type Own struct {
	Dir     string        `json:"dir"` // the config's folder, in which the commands run
	Referee *Referee      `json:"referee,omitempty"`
	Bot     Bot           `json:"bot"`
	Weights weights.Table `json:"weights"`
}

// A Referee is a command that plays one game and prints its result.
type Referee struct {
	Command  []string `json:"command"`
	Output   string   `json:"output,omitempty"`
	Pattern  string   `json:"pattern,omitempty"`
	Minimize bool     `json:"minimize,omitempty"`
	Seconds  float64  `json:"seconds"` // after which it counts as hung
}

// A Bot is the command that runs the user's bot, and the source that declares its weights. Each is optional.
type Bot struct {
	Command []string `json:"command,omitempty"`
	Source  string   `json:"source,omitempty"`
}

// The forms of a referee's output.
const (
	ScoreOutput        = "score"
	BrutaltesterOutput = "brutaltester"
	PsyleagueOutput    = "psyleague"
)

const defaultTimeout = time.Minute

var ownKeys = []string{"referee", "bot", "weight"}

// readOwn returns nil for a config with none of the tables.
func readOwn(root *document.Node, path string) (*Own, error) {
	referee, bot, tables := root.Get("referee"), root.Get("bot"), root.Get("weight")
	if referee == nil && bot == nil && tables == nil {
		return nil, nil
	}
	dir, err := filepath.Abs(filepath.Dir(path))
	if err != nil {
		return nil, err
	}
	own := &Own{Dir: dir}
	if referee != nil {
		if own.Referee, err = readReferee(referee); err != nil {
			return nil, err
		}
	}
	if bot != nil {
		if err := own.readBot(bot, filepath.Dir(path)); err != nil {
			return nil, err
		}
	}
	if tables != nil {
		if err := own.readWeights(tables); err != nil {
			return nil, err
		}
	}
	if len(own.Weights) == 0 {
		return nil, root.Errorf(`no weights: write tune("name", 0.5, 0, 1) in the [bot]'s source, or add [[weight]] tables`)
	}
	if err := own.Weights.Validate(); err != nil {
		return nil, root.Errorf("%w", err)
	}
	return own, nil
}

// optional reads a table's value, if it has the key, into a place.
func optional[T any](table *document.Node, key string, parse func(string) (T, error), place *T) (err error) {
	if n := table.Get(key); n != nil {
		*place, err = document.As(n, parse)
	}
	return err
}

// readCommand reads a list of arguments, or one string that is split at blanks.
func readCommand(n *document.Node) ([]string, error) {
	if n.Kind == document.Scalar {
		return document.As(n, process.Split)
	}
	args, err := n.Strings()
	if err == nil && (len(args) == 0 || args[0] == "") {
		err = n.Errorf("the command is empty")
	}
	return args, err
}

func readReferee(table *document.Node) (*Referee, error) {
	if err := table.OnlyKeys("command", "output", "goal", "pattern", "timeout"); err != nil {
		return nil, err
	}
	if table.Get("command") == nil {
		return nil, table.Errorf("has no command")
	}
	command, err := readCommand(table.Get("command"))
	r := &Referee{Command: command}
	goal, timeout := "max", defaultTimeout
	err = cmp.Or(err,
		optional(table, "output", document.OneOf("output", ScoreOutput, BrutaltesterOutput, PsyleagueOutput), &r.Output),
		optional(table, "goal", document.OneOf("goal", "max", "min"), &goal),
		optional(table, "pattern", parsePattern, &r.Pattern),
		optional(table, "timeout", document.ParseDuration, &timeout))
	r.Minimize, r.Seconds = goal == "min", timeout.Seconds()
	return r, err
}

func parsePattern(text string) (string, error) {
	pattern, err := regexp.Compile(text)
	if err == nil && pattern.NumSubexp() == 0 {
		err = errors.New(`it needs a group round the score, as in 'Score = (\S+)'`)
	}
	return text, err
}

func (o *Own) readBot(table *document.Node, dir string) (err error) {
	if err := cmp.Or(table.OnlyKeys("command", "source"), optional(table, "source", document.ParseString, &o.Bot.Source)); err != nil {
		return err
	}
	if n := table.Get("command"); n != nil {
		if o.Bot.Command, err = readCommand(n); err != nil {
			return err
		}
	}
	if o.Bot.Source == "" {
		return nil
	}
	file, err := source.Read(Resolve(dir, o.Bot.Source))
	if err != nil {
		return table.Get("source").Errorf("%w", err)
	}
	o.Weights = file.Weights
	return nil
}

func (o *Own) readWeights(tables *document.Node) error {
	if tables.Kind != document.List {
		return tables.Errorf("expected a list of tables; in TOML each starts with [[weight]]")
	}
	if len(tables.Children) > weights.MaxWeights {
		return tables.Errorf("%d weights are more than the limit of %d", len(tables.Children), weights.MaxWeights)
	}
	inSource, seen := o.Weights, map[string]bool{}
	for _, table := range tables.Children {
		var w weights.Weight
		err := cmp.Or(table.OnlyKeys("name", "value", "min", "max", "integer", "log", "frozen", "about"),
			optional(table, "name", document.ParseString, &w.Name))
		if err != nil {
			return err
		}
		if seen[strings.ToLower(w.Name)] {
			return table.Errorf("duplicate weight %q (letter case does not count)", w.Name)
		}
		seen[strings.ToLower(w.Name)] = true

		i, unknown := inSource.Index(w.Name)
		if unknown == nil {
			w = inSource[i]
		}
		if err := fillWeight(&w, table, unknown == nil); err != nil {
			return err
		}
		if unknown == nil {
			o.Weights[i] = w
		} else {
			o.Weights = append(o.Weights, w)
		}
	}
	return nil
}

// fillWeight reads one [[weight]] table. For a weight that the source declares, a table can
// only add to the declaration: two places for one number would soon disagree.
func fillWeight(w *weights.Weight, table *document.Node, inSource bool) error {
	if table.Get("name") == nil {
		return table.Errorf("has no name")
	}
	for _, key := range []string{"value", "min", "max"} {
		if n := table.Get(key); inSource && n != nil {
			return n.Errorf("duplicate: the source declares %q too; keep only name, integer, log, frozen and about here", w.Name)
		} else if !inSource && n == nil {
			return table.Errorf("weight %q has no %s", document.Clip(w.Name), key)
		}
	}
	err := cmp.Or(
		optional(table, "value", document.ParseFloat, &w.Initial),
		optional(table, "min", document.ParseFloat, &w.Min),
		optional(table, "max", document.ParseFloat, &w.Max),
		optional(table, "integer", document.ParseBool, &w.Integer),
		optional(table, "log", document.ParseBool, &w.Log),
		optional(table, "frozen", document.ParseBool, &w.Frozen),
		optional(table, "about", document.ParseString, &w.About))
	if err != nil {
		return err
	}
	if err := w.Validate(); err != nil {
		return fmt.Errorf("%s: weight %q: %w", table.Where(), document.Clip(w.Name), err)
	}
	return nil
}
