// Package config gathers settings from flags, TUNE_* variables, a config file and defaults,
// in that order of precedence, and reads them strictly.
package config

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"bottune/cmaes"
	"bottune/internal/arena"
	"bottune/internal/document"
)

// Limits, far above real use.
const (
	MaxGames   = 100_000_000
	MaxWorkers = 1024
)

// Settings are what the user asked for. A zero value stands for the command's or the game's default.
type Settings struct {
	Game        string
	Board       string
	Objective   string
	Search      string
	Seed        int64
	Games       int
	Time        time.Duration
	CheckGames  int
	CheckSearch string
	From        string
	Opponents   []string
	Duels       bool
	Optimizer   string
	Only        []string
	Freeze      []string
	Workers     int
	TimeScale   float64
	Out         string
	JSON        bool

	Listen, NATS           string
	NoLocal                bool
	TLSCert, TLSKey, TLSCA string

	File    *File // the config, if there is one
	origins map[string]origin
}

// An option is one setting: a flag, a TUNE_* variable and a config key of the same name.
type option struct {
	name  string
	usage string // a `quoted` word names the flag's value
	shape shape
	set   func(s *Settings, text string) error // called for each item of a list
}

type shape int

const (
	single shape = iota
	toggle
	list
)

var options = []option{
	{"game", "the `GAME` to play: snake or cellularena", single,
		field(document.ParseString, func(s *Settings) *string { return &s.Game })},
	{"board", "the snake's board `SIZE`: small, large, or contest for both (default small)", single,
		field(document.ParseString, func(s *Settings) *string { return &s.Board })},
	{"objective", "the snake's `MEASURE`: coverage or score (default coverage)", single,
		field(document.ParseString, func(s *Settings) *string { return &s.Objective })},
	{"search", "search `SIZE` of the built-in bots: fast or contest (default fast; contest for export -o)", single,
		field(ParseSearch, func(s *Settings) *string { return &s.Search })},
	{"seed", "the number `S` that decides every random choice (default 1)", single,
		field(document.ParseInt, func(s *Settings) *int64 { return &s.Seed })},
	{"games", "play `N` games", single,
		field(count(1, MaxGames), func(s *Settings) *int { return &s.Games })},
	{"time", "tune for a `DURATION` such as 90s or 8h, instead of a number of games", single,
		field(document.ParseDuration, func(s *Settings) *time.Duration { return &s.Time })},
	{"check-games", "check the answer on `N` unseen games", single,
		field(count(0, MaxGames), func(s *Settings) *int { return &s.CheckGames })},
	{"check-search", "search `SIZE` in the final check: fast or contest (default as in tuning)", single,
		field(ParseSearch, func(s *Settings) *string { return &s.CheckSearch })},
	{"from", "start from this `BOT` (default initial)", single,
		field(document.ParseString, func(s *Settings) *string { return &s.From })},
	{"opponent", "add a `BOT` to the pool of opponents; repeatable", list,
		func(s *Settings, text string) error { s.Opponents = append(s.Opponents, text); return nil }},
	{"duels", "let candidates play each other too (default true, unless there is an --opponent)", toggle,
		field(document.ParseBool, func(s *Settings) *bool { return &s.Duels })},
	{"optimizer", "the `METHOD`: " + strings.Join(methods(), ", ") + " (default " + methods()[0] + ")", single,
		field(document.OneOf("optimizer", methods()...), func(s *Settings) *string { return &s.Optimizer })},
	{"only", "tune only these weights: `NAMES` with commas between", list,
		names(func(s *Settings) *[]string { return &s.Only })},
	{"freeze", "leave these weights as they start: `NAMES` with commas between", list,
		names(func(s *Settings) *[]string { return &s.Freeze })},
	{"workers", "play `N` games at a time (default one for each core)", single,
		field(count(1, MaxWorkers), func(s *Settings) *int { return &s.Workers })},
	{"time-scale", "multiply outside programs' time limits by `X` (default 1)", single,
		field(ParseTimeScale, func(s *Settings) *float64 { return &s.TimeScale })},
	{"out", "the run's `DIR` (default a new one in runs/)", single,
		field(document.ParseString, func(s *Settings) *string { return &s.Out })},
	{"listen", "serve games to workers on `HOST:PORT`; without a host, to this machine only", single,
		field(document.ParseString, func(s *Settings) *string { return &s.Listen })},
	{"nats", "share games through the NATS server at this `URL`", single,
		field(parseServer, func(s *Settings) *string { return &s.NATS })},
	{"no-local", "leave all games to the workers", toggle,
		field(document.ParseBool, func(s *Settings) *bool { return &s.NoLocal })},
	{"tls-cert", "the TLS certificate `FILE` to present", single,
		field(document.ParseString, func(s *Settings) *string { return &s.TLSCert })},
	{"tls-key", "the `FILE` of that certificate's key", single,
		field(document.ParseString, func(s *Settings) *string { return &s.TLSKey })},
	{"tls-ca", "trust the NATS server's certificate if this `FILE` vouches for it", single,
		field(document.ParseString, func(s *Settings) *string { return &s.TLSCA })},
	{"json", "print the result as one JSON object", toggle,
		field(document.ParseBool, func(s *Settings) *bool { return &s.JSON })},
}

func field[T any](parse func(string) (T, error), place func(*Settings) *T) func(*Settings, string) error {
	return func(s *Settings, text string) (err error) {
		*place(s), err = parse(strings.TrimSpace(text))
		return err
	}
}

func names(place func(*Settings) *[]string) func(*Settings, string) error {
	return func(s *Settings, text string) error {
		*place(s) = append(*place(s), strings.Fields(strings.ReplaceAll(text, ",", " "))...)
		return nil
	}
}

func count(least, most int64) func(string) (int, error) {
	return func(text string) (int, error) {
		n, err := document.ParseInt(text)
		if err == nil && (n < least || n > most) {
			err = fmt.Errorf("%d is out of its range, %d to %d", n, least, most)
		}
		return int(n), err
	}
}

// parseServer keeps secrets out of process arguments and of settings.json, which holds a config's values.
func parseServer(url string) (string, error) {
	if strings.Contains(url, "@") {
		return "", errors.New("a URL must not hold a user or a secret; put the secret in TUNE_TOKEN")
	}
	return url, nil
}

// ParseSearch reads a search size.
var ParseSearch = document.OneOf("search size", arena.Fast, arena.Contest)

// ParseTimeScale reads a factor for time limits.
func ParseTimeScale(text string) (float64, error) {
	const most = 1e6
	scale, err := document.ParseFloat(text)
	if err == nil && (scale <= 0 || scale > most) {
		err = fmt.Errorf("%v is out of its range: above 0, and at most %d", scale, int(most))
	}
	return scale, err
}

func methods() []string {
	var all []string
	for _, method := range cmaes.Methods() {
		all = append(all, string(method))
	}
	return all
}
