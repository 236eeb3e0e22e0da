package e2e

import (
	"maps"
	"math"
	"os"
	"strings"
	"testing"
)

const twoWeights = `
[[weight]]
name = "a"
value = 0.5
min = 0
max = 1
[[weight]]
name = "b"
value = 0.5
min = 0
max = 1
`

// newSoloGame sets up a game for one, in awk as that starts in a millisecond. Its statements
// see the seed and the weights a and b, and miss, their distance from (0.8, 0.2).
func newSoloGame(t *testing.T, statements, refereeSettings string) *folder {
	need(t, "awk")
	f := newFolder(t)
	f.write("game.awk", `BEGIN { seed = ARGV[1]; a = ENVIRON["WEIGHT_a"] + 0; b = ENVIRON["WEIGHT_b"] + 0
		miss = sqrt((a - 0.8)^2 + (b - 0.2)^2); `+statements+` }`)
	f.write("tune.toml", "[referee]\ncommand = ['awk', '-f', 'game.awk', '{seed}']\n"+refereeSettings+twoWeights)
	return f
}

// newSeatedGame sets up a referee script whose bots each print a score: the higher a, the higher.
func newSeatedGame(t *testing.T, seats int, script, refereeSettings string) *folder {
	f := newFolder(t)
	f.write("referee.sh", "seed=$1; shift\n"+script)
	f.write("tune.toml", "[bot]\ncommand = ['echo', '{a}']\n[referee]\ncommand = 'sh referee.sh {seed} "+
		strings.Join([]string{"{p1}", "{p2}", "{p3}", "{p4}"}[:seats], " ")+"'\n"+refereeSettings+twoWeights)
	f.write("high.json", `{"a": 0.9}`)
	return f
}

const runEachBot = `for bot; do $bot; done`

type ownOutcome struct {
	Result          string
	Games, Failures int
	Mean            float64
	Tally           struct{ Wins, Draws, Losses int }
}

type ownRun struct {
	Verdict ownOutcome
	Others  []struct{ Opponent string }
}

func (f *folder) tuneOwn(out, games string, more ...string) *call {
	return f.tune(append([]string{"--config", "tune.toml", "--out", out, "--games", games, "--check-games", "24", "--json"}, more...)...)
}

func (f *folder) ownWeights(args ...string) map[string]float64 {
	f.t.Helper()
	return decode[struct{ Weights map[string]float64 }](f.tune(append([]string{"weights", "--json"}, args...)...)).Weights
}

func (f *folder) expectOwnWeights(want map[string]float64, args ...string) {
	f.t.Helper()
	if got := f.ownWeights(args...); !maps.Equal(got, want) {
		f.t.Errorf("%v has the weights %v, want %v", args, got, want)
	}
}

func (f *folder) editOwn(name, old, replacement string) {
	f.t.Helper()
	if !strings.Contains(f.read(name), old) {
		f.t.Fatalf("%s lacks %q", name, old)
	}
	f.write(name, strings.Replace(f.read(name), old, replacement, 1))
}

func TestOwnScoresOfEveryKindConverge(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ name, game, settings, games, checkGames string }{
		{"minimised", `print 10^(seed % 7) * (1 + miss)`, "goal = 'min'", "300", "20"},
		{"negative or zero", `print (seed % 3 ? -miss * (seed % 1000) : 0)`, "", "400", "20"},
		{"the largest seeds mislead", `print (seed % 10 ? 1 - miss : 1e6 * (1 + miss))`, "measure = 'relative'", "400", "20"},
		{"0 or 1", `print (seed % 1009 / 1009 > 2 * miss)`, "", "600", "40"},
	} {
		t.Run(c.name, func(t *testing.T) {
			f := newSoloGame(t, c.game, c.settings)
			verdict := decode[ownRun](f.tuneOwn("run", c.games, "--check-games", c.checkGames)).Verdict
			if got := f.ownWeights("run"); verdict.Result != "better" || math.Hypot(got["a"]-0.8, got["b"]-0.2) > 0.15 {
				t.Errorf("got %v, %+v", got, verdict)
			}
		})
	}
}

func TestOwnIntegersKeepMovingBesideUnequalRanges(t *testing.T) {
	t.Parallel()
	f := newSoloGame(t, `if (a != int(a)) exit 1; print seed % 5 - (a - 3)^2 - (b / 1e5 - 4)^2 + ENVIRON["WEIGHT_c"]`, "")
	f.write("bot.c", `tune_int("a", 0, 0, 4); tune("b", 1e5, 0, 1e6); tune("c", 0.0, 0, 1e-3); tune("d", 0.5, 0, 1)`)
	f.write("tune.toml", "[referee]\ncommand = 'awk -f game.awk {seed}'\n[bot]\nsource = 'bot.c'\n[[weight]]\nname = 'd'\nfrozen = true")
	run := decode[ownRun](f.tuneOwn("run", "600"))
	if got := f.ownWeights("run"); got["a"] != 3 || math.Abs(got["b"]-4e5) > 5e4 || got["d"] != 0.5 || run.Verdict.Failures > 0 {
		t.Errorf("got %v, %+v", got, run)
	}
}

func TestOwnRefereesRankTheirSeats(t *testing.T) {
	t.Parallel()
	const psyleague = `one=$($1); two=$($2); if [ $one \> $two ]; then r=0,1; else r=1,0; fi; echo "{\"ranks\": [$r], \"errors\": [0, 0]}"`
	for _, c := range []struct {
		seats            int
		script, settings string
		mean             float64
	}{
		{2, runEachBot, "", 1},
		{3, runEachBot, "goal = 'min'", 0},
		{4, `$1; $2; echo 0.7; echo 0.95`, "", (2.0/3 + 2.0/3 + 2.0/3 + 1) / 4}, // the last two seats' scores are fixed
		{2, psyleague, "output = 'psyleague'", 1},
	} {
		got := decode[ownOutcome](newSeatedGame(t, c.seats, c.script, c.settings).tune("match", "high.json", "--games", "12", "--json"))
		if got.Games != 12 || math.Abs(got.Mean-c.mean) > 1e-9 {
			t.Errorf("%+v: got %+v", c, got)
		}
	}
}

func TestOwnThreeSeatsTuneAgainstAnOutsideOpponent(t *testing.T) {
	t.Parallel()
	f := newSeatedGame(t, 3, runEachBot, "")
	run := decode[ownRun](f.tuneOwn("run", "100", "--opponent", "cmd:echo 0.6"))
	if got := f.ownWeights("run"); run.Verdict.Result != "better" || got["a"] <= 0.6 || len(run.Others) != 1 {
		t.Errorf("got %v, %+v", got, run)
	}
	f.tune("match", "initial", "shipped").exits(2).says("cannot play your own game")
	f.tune("match", "initial", "cmd:./absent").exits(1).says("cannot start ./absent")
}

func TestOwnBotMeetsShippedAndOutsideBotsOnOurEngine(t *testing.T) {
	t.Parallel()
	f := newFolder(t)
	f.write("wait.sh", `for turn in $(seq 100); do echo WAIT; done; exec cat >/dev/null`)
	f.write("tune.toml", "game = 'cellularena'\ntime_scale = 1000\nopponent = ['shipped', 'cmd:sh wait.sh']\n[bot]\ncommand = 'sh wait.sh'\n"+twoWeights)
	if got := decode[ownOutcome](f.tune("match", "initial", "shipped", "--games", "2", "--json")); got.Tally.Losses != 2 {
		t.Errorf("a bot that only waits got %+v", got)
	}
	run := decode[ownRun](f.tuneOwn("run", "1", "--check-games", "2"))
	if len(run.Others) != 2 || run.Others[0].Opponent != "shipped" || run.Others[1].Opponent != "cmd:sh wait.sh" {
		t.Errorf("got %+v", run)
	}
	f.tuneOwn("other", "1", "--from", "shipped").exits(2).says("not your bot's")
}

func TestOwnWeightTablesInEverySyntax(t *testing.T) {
	t.Parallel()
	f := newFolder(t)
	const script = `echo $((WEIGHT_maxDepth + $0))`
	for name, text := range map[string]string{
		"a.toml": "[referee]\ncommand = ['sh', '-c', '" + script + "', '{maxDepth}']\n[[weight]]\nname = 'maxDepth'\nvalue = 3\nmin = 1\nmax = 8\ninteger = true",
		"b.yaml": "referee:\n  command: [sh, -c, '" + script + "', '{maxDepth}']\nweight:\n  - {name: maxDepth, value: 3, min: 1, max: 8, integer: yes}",
		"c.json": `{"referee": {"command": ["sh", "-c", "` + script + `", "{maxDepth}"]}, "weight": [{"name": "maxDepth", "value": 3, "min": 1, "max": 8, "integer": true}]}`,
	} {
		f.write("sub/"+name, text)
		f.tune("weights", "--config", "sub/"+name).ok().says("maxDepth", "1 to 8, whole")
		if got := decode[ownOutcome](f.tune("match", "--config", "sub/"+name, "initial", "--games", "1", "--json")); got.Mean != 6 {
			t.Errorf("%s: got %+v", name, got)
		}
	}
}

func TestOwnBadWeightTablesAreRefused(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ old, replacement, says string }{
		{`name = "b"`, `name = "A"`, "duplicate"},
		{"min = 0\nmax = 1", "min = 0.5\nmax = 0.5", "widen the range"},
		{"max = 1", "mx = 1", `did you mean "max"`},
		{"value = 0.5\n", "", "has no value"},
		{"value = 0.5", "value = nan", "not a finite number"},
		{`name = "a"`, `name = "a; rm x"`, "letters, digits"},
	} {
		f := newSoloGame(t, "print 1", "")
		f.editOwn("tune.toml", c.old, c.replacement)
		f.tuneOwn("run", "100").exits(2).says("tune.toml", c.says)
	}
}

func TestOwnExportKeepsTheFileAndRefusesWorseWeights(t *testing.T) {
	t.Parallel()
	f := newSoloGame(t, `print seed % 10 - miss`, "")
	const before = "\ufeff// é\r\nx = tune(\"a\", 0.5f, 0, 1);\r\ny = tune(\"b\", 0.5, 0, 1);"
	f.write("real/my bot.cs", before)
	f.write("tune.toml", "[referee]\ncommand = 'awk -f game.awk {seed}'\n[bot]\nsource = 'link.cs'")
	if os.Chmod(f.path("real/my bot.cs"), 0o741) != nil || os.Symlink("real/my bot.cs", f.path("link.cs")) != nil {
		t.Fatal("cannot set up the source")
	}
	export := func(weights string, more ...string) *call {
		f.write("new.json", weights)
		return f.tune(append([]string{"export", "--weights", "new.json", "--into", "link.cs", "--games", "20"}, more...)...)
	}
	expect := func(a string) {
		t.Helper()
		info, err := os.Stat(f.path("real/my bot.cs"))
		if got := f.read("real/my bot.cs"); err != nil || got != strings.Replace(before, "0.5f", a, 1) || info.Mode().Perm() != 0o741 {
			t.Errorf("the source is %q with mode %v, want a = %s", got, info.Mode(), a)
		}
	}
	export(`{"a": 0.75}`).ok().says("@@ -2 +2 @@\n-x = tune(\"a\", 0.5f, 0, 1);\n+x = tune(\"a\", 0.75f, 0, 1);\n")
	expect("0.75f")
	export(`{"a": 0.5}`).exits(1).says("is worse than link.cs", "--force")
	export(`{"a": 7}`).exits(2).says("out of its range")
	expect("0.75f")
	export(`{"a": 0}`, "--force").ok()
	expect("0.0f")
}
