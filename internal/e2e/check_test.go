package e2e

import (
	"encoding/json"
	"slices"
	"testing"
)

type checkReport struct {
	OK           bool
	Games        int
	GamesPerHour int `json:"games_per_hour"`
	Findings     []struct {
		Level, Topic, Message string
		Weights               []string
	}
}

// at lists the topics of the findings at a level, each followed by its weights.
func (r checkReport) at(level string) (topics []string) {
	for _, f := range r.Findings {
		if f.Level == level {
			topic := f.Topic
			for _, name := range f.Weights {
				topic += " " + name
			}
			topics = append(topics, topic)
		}
	}
	return topics
}

// countGames makes n differ from one game to the next, like a clock. It only appends, so a game that is killed cannot reset it.
const countGames = `count = ENVIRON["OUTSIDE"] "/count"; print "" >> count; close(count); while ((getline line < count) > 0) n++; `

func TestCheckSaysWhatIsWrong(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		name, game         string
		problems, warnings []string
		says               string
	}{
		{"sound", `print seed % 100 + a + b`, nil, nil, "the score was"},
		{"rare wins", `print (seed % 7 < 3 * a + b)`, nil, nil, "the seed changes the game"},
		{"crash", `print "no board" > "/dev/stderr"; exit 1`, []string{"play"}, nil, "no board"},
		{"no score", `print "all done"`, []string{"play"}, nil, "all done"},
		{"seed ignored", `print 10 + a + b`, []string{"seed"}, nil, "on all 8 seeds the score was 11"},
		{"one idle weight", `print seed % 100 + a`, nil, []string{"weights b"}, "changed nothing"},
		{"all weights idle", `print seed % 100`, []string{"weights a b"}, nil, "WEIGHT_a"},
		{"fatal end", `if (b == 0) exit 1; print seed % 100 + a`, nil, []string{"weights b"}, "b = 0"},
		{"noise", countGames + `print 1000 * a + n * n % 13`, nil, []string{"repeat", "weights b"}, "too noisy to tell"},
	} {
		t.Run(c.name, func(t *testing.T) {
			f := newSoloGame(t, c.game, "")
			call := f.tune("check", "--json", "--workers", "1").exits(min(1, len(c.problems))).says(c.says)
			var report checkReport
			if err := json.Unmarshal([]byte(call.stdout()), &report); err != nil {
				t.Fatal(err)
			}
			if !slices.Equal(report.at("problem"), c.problems) || !slices.Equal(report.at("warning"), c.warnings) || report.OK != (c.problems == nil) {
				t.Errorf("got %+v", report)
			}
		})
	}
}

func TestCheckStopsAtTheFirstDifference(t *testing.T) {
	t.Parallel()
	const seeds, weights = 8, 2
	report := decode[checkReport](newSoloGame(t, `print seed % 100 + a + b`, "").tune("check", "--json"))
	if report.Games != 2*seeds+2*weights || report.GamesPerHour <= 0 {
		t.Errorf("got %+v", report)
	}
}

func TestCheckNamesABotThatDoesNotStart(t *testing.T) {
	t.Parallel()
	const bot = "[bot]\ncommand = ['./bot']\n"
	for _, config := range []string{"game = 'snake'\ntime_scale = 1000\n", "[referee]\ncommand = ['true', '{p1}', '{p2}']\n"} {
		f := newFolder(t)
		f.write("tune.toml", config+bot+twoWeights)
		f.tune("check").exits(1).says("problem  cannot start ./bot")
	}
	f := newFolder(t)
	f.write("bot", "#!/bin/sh\necho no such module >&2; exit 1")
	f.write("tune.toml", "game = 'cellularena'\ntime_scale = 1000\n"+bot+twoWeights)
	f.tune("check").exits(1).says("before its first answer", "no such module")
	f.write("tune.toml", "game = 'cellularena'\n[bot]\ncommand = 'bot'\n"+twoWeights)
	f.tune("check").exits(1).says("write ./bot")
}

func TestCheckWarnsOfLikelySlips(t *testing.T) {
	t.Parallel()
	f := newSoloGame(t, `print seed % 100 + a + b + ENVIRON["WEIGHT_c"]`, "")
	f.write("bot.c", `tune("a", 3, 1, 8); tune("b", 3.0, 1, 8); tune_int("c", 3, 1, 8);`)
	f.write("tune.toml", "[bot]\nsource = 'bot.c'\n[referee]\ncommand = ['awk', '-f', 'game.awk', '{seed}', '<', 'in.txt']")
	call := f.tune("check", "--json").says("tune_int", "there is no shell")
	if got := decode[checkReport](call).at("warning"); !slices.Equal(got, []string{"config", "config a"}) {
		t.Errorf("got the warnings %q", got)
	}
}

func TestCheckTakesTheBuiltInGames(t *testing.T) {
	t.Parallel()
	for game, weight := range map[string]string{"snake": "down", "cellularena": "organ"} {
		newFolder(t).tune("check", "--game", game, "--from", "writeup", "--only", weight, "--seeds", "3").ok().
			says("results repeat", "change the result: "+weight, "the seed changes the game", "games an hour", "tune --game "+game)
	}
}

func TestCheckTriesEveryValueOfAChoice(t *testing.T) {
	t.Parallel()
	f := newFolder(t)
	f.write("tune.toml", `[referee]
command = ["awk", "BEGIN { print {seed} % 100 + 1000 * ({plan} == 2) }"]
[[weight]]
name = "plan"
value = 0
min = 0
max = 3
choice = true`)
	f.tune("check").ok().says("these weights change the result: plan\n")
}
