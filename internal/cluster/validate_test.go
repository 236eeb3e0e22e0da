package cluster

import (
	"encoding/json"
	"errors"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"bottune/internal/builtin"
	"bottune/internal/config"
	"bottune/internal/game"
	"bottune/internal/playable"
	"bottune/internal/played"
	"bottune/internal/process"
	"bottune/internal/referee"
	"bottune/internal/userbot"
)

func TestMain(m *testing.M) {
	process.Hook()
	defer process.Shutdown()
	m.Run()
}

func snakeAndJob() (Game, job) {
	snake := must(builtin.Find("snake")).Game
	game := NewGame(snake, snake.Played())
	return game, job{Game: "snake", Variant: game.Variant, Seats: []seat{{Weights: game.Weights.Initial(), Search: playable.Fast}}}
}

const ownConfig = `
[referee]
command = ["python3", "tools/referee.py", "--league", "3", "{p1}", "{p2}"]
output = "brutaltester"
timeout = "5s"
[bot]
command = ["./bot"]
source = "bot.c"
`

// ownGame makes a game of the user's, after replacing pairs of texts in its files.
func ownGame(t *testing.T, edits ...string) Game {
	dir := t.TempDir()
	for name, text := range map[string]string{
		"tune.toml": ownConfig, "tools/referee.py": "print(1)\nprint(0)\n", "elsewhere/referee.py": "print(1)\nprint(0)\n",
		"bot.c": "int depth = 4;\ndouble a = tune(\"greed\", 0.5, 0, 1);\n",
	} {
		path := filepath.Join(dir, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, []byte(strings.NewReplacer(edits...).Replace(text)), 0o666)); err != nil {
			t.Fatal(err)
		}
	}
	spec := must(config.ReadFile(filepath.Join(dir, "tune.toml"))).Spec
	g := must(referee.Open("", spec))
	return NewGame(g, g.Played().Merge(must(userbot.Of(g).Files(t.Context(), game.Bot{}))))
}

func helloFrom(game Game) hello {
	return hello{
		Protocol: protocol, Worker: "w", Slots: 1,
		Keys: map[string]string{game.title(): game.key}, Games: map[string]played.Record{game.title(): game.played},
	}
}

func TestWhatMayDifferInAnOwnGame(t *testing.T) {
	ours := ownGame(t)
	theirs := ownGame(t, "\n", "\r\n", "python3", "py", "tools/", "elsewhere/", "./bot", "bot.exe", "5s", "9s", "0.5", "0.75")
	if err := ours.checkHello(helloFrom(theirs)); err != nil {
		t.Error(err)
	}
	for want, edit := range map[string][]string{
		"weight.greed":     {"0, 1)", "0, 2)"},
		"bot.c":            {"depth = 4", "depth = 5"},
		"bot.command":      {`"./bot"`, `"./bot", "--fast"`},
		"referee.command":  {`"3"`, `"4"`},
		"referee.output":   {"brutaltester", "psyleague"},
		"tools/referee.py": {"print(0)", "print(2)"},
	} {
		expectText(t, ours.checkHello(helloFrom(ownGame(t, edit...))), want)
	}
}

func TestBadHellos(t *testing.T) {
	snake, _ := snakeAndJob()
	for want, spoil := range map[string]func(*hello){
		"speaks protocol":       func(h *hello) { h.Protocol++ },
		"1 to 1024 slots":       func(h *hello) { h.Slots = -1 },
		"plays snake":           func(h *hello) { h.Keys = nil },
		"their config or files": func(h *hello) { h.Keys["snake"], h.Games = "other", nil },
		"and 2 more": func(h *hello) {
			h.Games["snake"][played.Game] = map[string]string{"a": "1", "b": "1", "c": "1", "d": "1", "e": "1", "f": "1", "g": "1"}
		},
		"the snake rules": func(h *hello) { h.Games["snake"][played.Release]["the snake rules"] = "other" },
	} {
		theirs, _ := snakeAndJob()
		h := helloFrom(theirs)
		spoil(&h)
		if record := h.Games["snake"]; record != nil && h.Keys != nil {
			h.Keys["snake"] = record.Key()
		}
		expectText(t, snake.checkHello(h), want)
	}
}

func TestBadJobs(t *testing.T) {
	for want, spoil := range map[string]func(*job){
		"<nil>":               func(*job) {},
		"unknown game":        func(j *job) { j.Game = "chess" },
		"unknown board":       func(j *job) { j.Board = "" },
		"unknown objective":   func(j *job) { j.Objective = "fame" },
		"0 seats":             func(j *job) { j.Seats = nil },
		"unknown search size": func(j *job) { j.Seats[0].Search = "deep" },
		"1 values for":        func(j *job) { j.Seats[0].Weights = []float64{0} },
		"out of its range":    func(j *job) { j.Seats[0].Weights[0] = 1e300 },
		"NaN is out":          func(j *job) { j.Seats[0].Weights[0] = math.NaN() },
		"has no place":        func(j *job) { j.Seats[0].BuiltIn = playable.Shipped },
	} {
		snake, j := snakeAndJob()
		spoil(&j)
		_, err := snake.readChunk(must(json.Marshal(chunk{Jobs: []job{j}})))
		expectText(t, err, want)
	}
}

func TestBadResults(t *testing.T) {
	check := func(game Game, j job, cases map[string]string) {
		for text, want := range cases {
			_, err := game.readResults([]byte(text), []job{j})
			expectText(t, err, want)
		}
	}
	snake, j := snakeAndJob()
	check(snake, j, map[string]string{
		`[{"scores":[0.5]}]`:     "<nil>",
		``:                       "EOF",
		`[]`:                     "0 results for 1 games",
		`[null]`:                 "0 scores",
		`[{"scores":[0.5,0.5]}]`: "2 scores",
		`[{"scores":[1.5]}]`:     "out of its range",
		`[{"scores":[1e999]}]`:   "cannot unmarshal",
		`[{"scores":[NaN]}]`:     "invalid character",
		`[{"failure":"no"}]`:     "no outside referee",
		`[{"scores":[0],"faults":[{"seat":0,"cause":"crash"}]}]`: "a built-in bot",
	})
	faulty := func(faults string) string { return `[{"scores":[-1,7],"faults":[` + faults + `]}]` }
	check(ownGame(t), job{Seats: make([]seat, 2)}, map[string]string{
		`[{"failure":"no"}]`:                                            "<nil>",
		`[{"failure":"no","scores":[1,0]}]`:                             "a failed game with scores",
		`[{"failure":"\u001b[2J"}]`:                                     "control characters",
		`[{"failure":"` + strings.Repeat("x", maxText+1) + `"}]`:        "over 4096 bytes",
		faulty(`{"seat":0,"cause":"crash"}`):                            "<nil>",
		faulty(`{"seat":2,"cause":"crash"}`):                            "a fault in seat 2",
		faulty(`{"seat":-1,"cause":"crash"}`):                           "a fault in seat -1",
		faulty(`{"seat":0,"cause":"gloom"}`):                            "unknown cause",
		faulty(`{"seat":0,"cause":"crash"},{"seat":0,"cause":"crash"}`): "two faults",
	})
}
