package e2e

import (
	"path/filepath"
	"strconv"
	"strings"
	"testing"
)

type runJSON struct {
	Game, Dir string
	Games     int
	Verdict   struct{ Result string }
	Others    []struct{ Opponent string }
	Totals    struct {
		Opponents []struct {
			Name   string
			Games  int
			Points float64
		}
	}
}

type matchJSON struct {
	Games           int
	Mean, Low, High float64
	Faults          []struct {
		Bot, Cause string
		Games      int
	}
	SPRT struct{ Accepted string }
}

// quickRun returns the arguments of a run whose games are cheap.
func quickRun(game string, more ...string) []string {
	only := map[string]string{"snake": "down,up,chef_radius", "cellularena": "voronoi,organ,nearness_radius"}[game]
	return append([]string{"--game", game, "--from", "writeup", "--only", only, "--check-games", "4"}, more...)
}

func TestBadUsageGetsOneLineAndStatus2(t *testing.T) {
	t.Parallel()
	f := newFolder(t)
	f.write("broken.json", `{"format": 1, "game": "snake", "weights": {"dwon": 1}}`)
	f.write("other.json", `{"format": 1, "game": "cellularena", "weights": {}}`)
	for line, cause := range map[string]string{
		"":                                                  "nothing to do",
		"--game chess":                                      `unknown game "chess"`,
		"--game snake --gmaes 5":                            "unknown flag: --gmaes",
		"--game snake --games 2.9":                          "--games: 2.9 is not a whole number",
		"--game snake --games 5 --time 5s":                  "either games or time",
		"--game snake --time 5":                             "has no unit",
		"--game snake --workers 0":                          "--workers: 0 is out of its range",
		"--game snake --board huge":                         `unknown board "huge"`,
		"--game cellularena --board large":                  "no choice of board",
		"--game snake --only dwon":                          `did you mean "down"`,
		"--game snake --only down --freeze down":            "nothing to tune",
		"--game snake --opponent shipped":                   "has no opponents",
		"--game snake --from cmd:bot":                       "is a program",
		"--game snake --optimizer spsa --time 1s":           "give --games",
		"--game snake --from broken.json":                   `broken.json:1: weights.dwon: unknown weight`,
		"--config missing.toml":                             "missing.toml: no such file",
		"--resume nowhere":                                  "not a run's folder",
		"mtach":                                             `did you mean "match"`,
		"match --game snake":                                "one or two BOTs",
		"match --game snake other.json":                     `these weights are for "cellularena"`,
		"match --game snake shiped":                         "a BOT is initial",
		"match --game snake shipped@slow":                   `unknown search size "slow"`,
		"match --game snake shipped --sprt 0,0.01":          "second bot",
		"match --game cellularena shipped --sprt 10,0":      "--sprt",
		"export --game snake":                               "either -o",
		"export --game snake --weights broken.json -o x.go": "broken.json",
		"referee --game cellularena -p1 a":                  "-p2",
		"referee --game snake -p1 a -d seed=x":              "not a number",
		"referee --game snake -p1 a -league 2":              "full rules",
	} {
		c := f.tune(strings.Fields(line)...).exits(2).says(cause)
		if c.stdout() != "" || strings.Count(c.stderr(), "\n") != 1 {
			t.Errorf("tune %s: want one line on stderr, got:\n%s%s", line, c.stdout(), c.stderr())
		}
	}
	if f.has("runs") {
		t.Error("a refused run left a folder")
	}
}

func TestTheSameSeedGivesTheSameWeightsOnAnyNumberOfWorkers(t *testing.T) {
	t.Parallel()
	for _, game := range []string{"snake", "cellularena"} {
		f := newFolder(t)
		tuned := func(seed, workers string) string {
			run := decode[runJSON](f.tune(quickRun(game, "--games", "140", "--seed", seed, "--workers", workers, "--json")...))
			if run.Game != game || filepath.Dir(run.Dir) != "runs" || run.Games > 140 {
				t.Errorf("got %+v", run)
			}
			weights, _, _ := strings.Cut(f.read(filepath.Join(run.Dir, "tuned.json")), "origin")
			return weights
		}
		if one := tuned("-5", "1"); one != tuned("-5", "2") || one == tuned("6", "2") {
			t.Errorf("%s: the weights should follow the seed alone", game)
		}
	}
}

func TestARunFixesBadWeightsAndSaysWhatNext(t *testing.T) {
	t.Parallel()
	f := newFolder(t)
	f.write("bad.json", `{"format": 1, "weights": {"voronoi": 0, "attack_near": 0, "attack_far": 0}}`)
	f.tune("--game", "cellularena", "--from", "bad.json", "--only", "voronoi,attack_near,attack_far", "--games", "600", "--check-games", "120", "--out", "run").
		ok().says("weight ", "before", "after", "shipped", "tuned against start: better", "tuned against shipped", "Elo",
		"tune export --game cellularena --weights run/weights.json -o main.go")
	if f.read("run/weights.json") != f.read("run/tuned.json") {
		t.Error("weights.json is not the answer")
	}
}

func TestATimedRunRecordsTheGamesThatRepeatIt(t *testing.T) {
	t.Parallel()
	f := newFolder(t)
	timed := decode[runJSON](f.tune(quickRun("snake", "--time", "300ms", "--out", "timed", "--json")...))
	f.tune(quickRun("snake", "--games", strconv.Itoa(timed.Games), "--out", "counted")...).ok()
	if f.read("timed/tuned.json") != f.read("counted/tuned.json") || f.read("timed/settings.json") != f.read("counted/settings.json") {
		t.Errorf("%d games do not repeat the timed run", timed.Games)
	}
}

func TestMatch(t *testing.T) {
	t.Parallel()
	f := newFolder(t)
	snake := decode[matchJSON](f.tune("match", "--game", "Snake", "writeup", "--games", "50", "--json"))
	if snake.Games != 50 || !(0.2 < snake.Low && snake.Low < snake.Mean && snake.Mean < snake.High && snake.High < 0.35) {
		t.Errorf("snake: %+v", snake)
	}
	even := decode[matchJSON](f.tune("match", "--game", "cellularena", "writeup", "writeup@fast", "--games", "20", "--json"))
	if even.Games != 20 || even.Mean != 0.5 || even.Low >= 0.5 || even.High <= 0.5 {
		t.Errorf("a bot against itself, from both seats: %+v", even)
	}
	f.write("weak.json", `{"weights": {"voronoi": 0, "attack_near": 0, "attack_far": 0, "starvation": 0, "harvester_c": 0}}`)
	test := decode[matchJSON](f.tune("match", "--game", "cellularena", "writeup", "weak.json", "--sprt", "0,100", "--json"))
	if test.SPRT.Accepted != "high" || test.Games > 500 {
		t.Errorf("SPRT: %+v", test)
	}
}
