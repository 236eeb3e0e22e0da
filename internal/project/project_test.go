package project

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/pflag"

	"bottune/internal/config"
	"bottune/internal/process"
	"bottune/internal/store"
	"bottune/tuner"
)

func TestMain(m *testing.M) {
	process.Hook()
	defer process.Shutdown()
	m.Run()
}

type silent struct{}

func (silent) Tell(string)                                {}
func (silent) Watch(*Target, *Crew) (tuner.Hooks, func()) { return tuner.Hooks{}, func() {} }

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func given(command, line string) *config.Settings {
	flags := new(pflag.FlagSet)
	config.AddFlags(flags, command)
	return must(config.Load(must(flags, flags.Parse(strings.Fields(line)))))
}

func target(command, line string) *Target { return must(Open(given(command, line), silent{})) }

func write(name, text string) { must(0, os.WriteFile(name, []byte(text), 0o777)) }

func expect(t *testing.T, what string, got any, want string) {
	t.Helper()
	if text := fmt.Sprint(got); !strings.Contains(text, want) {
		t.Errorf("%s: got %s, want %s", what, text, want)
	}
}

func TestPlanning(t *testing.T) {
	t.Chdir(t.TempDir())
	for line, want := range map[string]string{
		"--game cellularena --only organ":                                "[organ] duels true warm false fast {26000 0 1000  0.5}",
		"--game cellularena --only organ --opponent writeup":             "duels false",
		"--game cellularena --only organ --opponent writeup --duels":     "duels true",
		"--game snake --only down,up --freeze up --duels --from shipped": "[down] duels false warm true",
		"--game snake --from shipped --warm=false":                       "warm false",
		"--game snake":                  "[start_col smaller_room ",
		"--game snake --freeze outward": "[start_row start_col down up ",
		"--game snake --optimizer cma":  "[start_row start_col down up ",
		"--game snake --warm":           "warm true",
		"--game snake --from writeup@contest --time 1m --check-games 0": "contest {0 60 0  0}",
	} {
		run := must(target("run", line).NewRun())
		run.Close()
		plan := must(LookAt(run.Folder, silent{})).Saved.Plan
		expect(t, line, fmt.Sprintf("%v duels %v warm %v %s %v", freeNames(plan.Weights), *plan.Duels, plan.Warm, plan.Start.Search, run.Saved.Budget), want)
	}
}

func TestResumeRules(t *testing.T) {
	t.Chdir(t.TempDir())
	const began = "game = 'cellularena'\nonly = 'organ,voronoi'\nseed = 3\ngames = 500\n"
	for i, c := range []struct{ config, flags, want string }{
		{began, "", "{500 0 7  0} 2"},
		{began, "--seed 04 --game Cellularena --only voronoi,organ --from initial --duels", "{500 0 7  0} 2"},
		{began, "--time 1m --time-scale 3 --check-search contest", "{0 60 7 contest 0} 3"},
		{strings.Replace(began, "500", "900", 1), "", "{900 0 7  0} 2"},
		{began, "--seed 3", "--seed: the run began with 4; to go on, start a new run with --from"},
		{began, "--duels=false", "--duels: the run began with true"},
		{began, "--warm", "--warm: the run began with false"},
		{began + "constraints = ['organ > 0']", "", "the run began with other constraints"},
		{began, "--from shipped", "--from: the run began with other weights (initial)"},
		{began, "--opponent shipped", "other opponents"},
		{began, "--freeze organ", "--freeze: the run began with other weights frozen"},
		{began + "optimizer = 'cma'", "", "my.toml:5: optimizer: the run began with"},
		{strings.Replace(began, "only", "#", 1), "", "no longer sets only"},
		{began + "[bot]\ncommand = 'x'\n[[weight]]\nname = 'a'\nvalue = 0\nmin = 0\nmax = 1", "", "the bot is not what the run began with"},
	} {
		write("my.toml", began)
		dir := fmt.Sprint("run", i)
		must(target("run", "--config my.toml --seed 4 --check-games 7 --time-scale 2 --out "+dir).NewRun()).Close()
		write("my.toml", c.config)
		run, err := Resume(given("run", c.flags), dir, silent{})
		if err != nil {
			expect(t, c.flags, err, c.want)
			continue
		}
		run.Close()
		saved := must(loadSettings(dir))
		expect(t, c.flags, fmt.Sprint(saved.Budget, saved.TimeScale), c.want)
	}
}

func TestTheExportGate(t *testing.T) {
	t.Chdir(t.TempDir())
	write("weak.json", `{"weights": {"voronoi": 0, "attack_near": 0, "attack_far": 0, "starvation": 0, "harvester_c": 0}}`)
	cell := target("export", "--game cellularena --games 60")
	weak, strong := must(cell.Tunable("weak.json", "")), must(cell.Tunable("writeup", ""))
	for _, step := range []struct {
		bot, there tuner.Bot
		force      bool
		verdict    tuner.Verdict
	}{{weak, weak, false, ""}, {strong, strong, false, tuner.Better}, {strong, strong, false, ""}, {weak, strong, false, tuner.Worse}, {weak, weak, true, ""}} {
		done, err := cell.ExportInto(t.Context(), step.bot, ".", step.force)
		if (done.Match == nil) != (step.verdict == "") || done.Match != nil && done.Match.Verdict != step.verdict ||
			errors.As(err, new(Failure)) != (step.verdict == tuner.Worse) || !slices.Equal(must(cell.Tunable(store.WeightsFile, "")).Weights, step.there.Weights) {
			t.Fatalf("exporting %s: got %+v, %v", step.bot.Name, done.Match, err)
		}
	}
}

func TestExportedWeightsStayWarm(t *testing.T) {
	t.Chdir(t.TempDir())
	write("bot.py", `a, b, c = tune("a", 0.5, 0, 1), tune("b", 0.5, 0, 1), tune("c", 0.5, 0, 1)`)
	write("tune.toml", "[bot]\nsource = 'bot.py'\n[referee]\ncommand = ['echo', '1']")
	write("guess.json", `{"a": 0.1, "b": 0.2, "c": 0.3}`)
	write("tuned.json", `{"weights": {"a": 0.7, "b": 0.8, "c": 0.9}, "origin": {"seed": "1", "games": 500}}`)
	write("edited.json", `{"a": 0.7, "b": 0.8, "c": 0}`)
	for _, step := range []struct {
		file string
		warm bool
	}{{"guess.json", false}, {"tuned.json", true}, {"edited.json", true}, {"guess.json", false}} {
		own := target("export", "")
		must(own.ExportInto(t.Context(), must(own.Tunable(step.file, "")), "bot.py", true))
		if warm := must(target("run", "").Plan()).Warm; warm != step.warm {
			t.Errorf("after exporting %s, warm is %v", step.file, warm)
		}
	}
}

func FuzzSettings(f *testing.F) {
	f.Add(must(os.ReadFile("../e2e/testdata/format1/run/settings.json")))
	f.Fuzz(func(t *testing.T, data []byte) {
		dir := t.TempDir()
		write(dir+"/"+store.SettingsFile, string(data))
		if run, err := LookAt(dir, silent{}); err == nil && run.Saved.Plan.Weights.Check(run.Saved.Plan.Start.Weights) != nil {
			t.Fatalf("accepted %+v", run.Saved)
		}
	})
}

func TestFileNames(t *testing.T) {
	for text, want := range map[string]string{
		"ahc_006": "ahc_006", "蛇": "蛇", "../../up": "______up", `C:\a b`: "C__a_b", "a\x1b[2J\n": "a__2J_",
		strings.Repeat("x", 300): strings.Repeat("x", 50),
	} {
		if got := fileName(text); got != want {
			t.Errorf("%q is %q, want %q", text, got, want)
		}
	}
}
