package e2e

import (
	"regexp"
	"strings"
	"testing"
)

// lopsided gains with a on three seeds of four, and loses on the fourth, which is worth a thousand times as much.
const lopsided = `print (seed % 4 ? 1000 * (0.8 + 0.4 * a) : 1000000 * (1.2 - 0.4 * a)) + seed % 7`

func (f *folder) tuneFor(out, games, checkGames string) *call {
	return f.tune("--out", out, "--games", games, "--check-games", checkGames, "--report-games", "0").ok()
}

func TestTheConfigSaysHowTheContestCounts(t *testing.T) {
	t.Parallel()
	f := newSoloGame(t, lopsided, "")
	match := []string{"match", "set:a=1", "initial", "--games", "60"}
	league := []string{"league", "set:a=1", "initial", "--games", "60"}
	both := []string{"counts alike", "raw scores add up", `measure = "sum"`}
	f.tune(match...).ok().says("against initial: undecided").says(both...)
	f.tune(league...).ok().says("not proven the best").says(both...)
	f.tuneFor("guessed", "300", "60").says(both...).says("holds the start, as the tuned weights gain by one measure")
	f.expectOwnWeights(map[string]float64{"a": 0.5, "b": 0.5}, "guessed")
	if strings.Contains(f.read("guessed/report.html"), "What to try next") {
		t.Error("the report gives advice that holds by one measure only")
	}
	f.write("there.json", `{"a": 0.5}`)
	f.tune("export", "--weights", "guessed/tuned.json", "--into", "there.json", "--games", "60").exits(1).says("by one of the two")

	f.editOwn("tune.toml", "[referee]", "[referee]\nmeasure = 'sum'")
	f.tune(match...).ok().says("against initial: worse")
	f.tune(league...).ok().says("initial is the best (0 games played now)")
	f.tune("--resume", "guessed").exits(2).says("referee.measure")
	f.tune("--optimizer", "cma").exits(2).says("cannot tune a sum")
	f.tuneFor("sum", "300", "60").says("against start: better")

	f.editOwn("tune.toml", "'sum'", "'relative'")
	f.tune(match...).ok().says("against initial: better")
	f.tune("--resume", "guessed").ok().says("which the check proved better")
	if sum, relative := f.ownWeights("sum")["a"], f.ownWeights("guessed")["a"]; sum > 0.4 || relative < 0.6 {
		t.Errorf("a is %v for the sum, and %v where each case counts alike", sum, relative)
	}
	newSeatedGame(t, 2, runEachBot, "measure = 'sum'").tune("match", "initial").exits(2).says("measure is for one player")
}

func TestAGainAtTuningsLimitIsShownBesideALossAtTheChecks(t *testing.T) {
	t.Parallel()
	f := newSoloGame(t, `print 100 + seed % 7 + (ENVIRON["LIMIT"] == 2 ? -10 : 10) * a`, "[check]\nenv = ['LIMIT=2']\n")
	sideBySide := regexp.MustCompile(`conditions the gain is -\d.* Under tuning(&#39;|')s it is (\+|&#43;)\d`)
	run := f.tuneFor("run", "100", "24").says("holds the start, as the tuned weights are worse")
	measures := f.read("run/measures.jsonl")
	for _, text := range []string{run.stdout(), f.read("run/report.html"), f.tune("--resume", "run").ok().stdout()} {
		if !sideBySide.MatchString(text) {
			t.Errorf("the two gains are not in:\n%s", text)
		}
	}
	if f.read("run/measures.jsonl") != measures {
		t.Error("resuming played the match again")
	}
}

func TestWeightsAreCalledUnprovenUntilACheckProvesThem(t *testing.T) {
	t.Parallel()
	f := newSoloGame(t, `print 100 + seed % 7 - 10 * miss`, "")
	export := func(path string) *call { return f.tune("export", "--weights", "run", "--into", path).ok() }
	f.tuneFor("run", "100", "0").says("holds the tuned weights, which are unproven", "--check-games")
	export("first.json").says("unproven")
	f.tune("--resume", "run", "--check-games", "24").ok().says("holds the tuned weights, which the check proved better")
	if said := export("second.json").stderr(); strings.Contains(said, "unproven") {
		t.Errorf("it says %s", said)
	}
	f.tune("--resume", "run", "--games", "200", "--check-games", "0").ok().says("holds the weights that an earlier check proved")
	f.tune("export", "--weights", "run/tuned.json", "--into", "third.json").ok().says("unproven")
}

func TestWeightsThatFailMoreGamesAreNamedAndNotExported(t *testing.T) {
	t.Parallel()
	f := newSoloGame(t, `if (ENVIRON["REAL"] && a > 0.5 && seed % 25 == 0) { print "overflow"; exit 3 }
		print 10 + 100 * (a > 0.5 ? a : a - 0.45)`, "[check]\nenv = ['REAL=1']\n")
	run := f.tuneFor("run", "100", "200").says("tuned: no result in 8 games", "export needs --force")
	verdict := regexp.MustCompile(`against start: better \(tuned failed 8 games and start 0\).*\n  To see one fail: (.*)`)
	found := verdict.FindStringSubmatch(run.stdout())
	if found == nil {
		t.Fatalf("the verdict does not begin with the failures:\n%s", run.stdout())
	}
	f.runLine(found[1]).says("overflow")
	if !strings.Contains(f.read("run/report.html"), "beat the start; tuned failed 8 games") {
		t.Error("the report's headline does not name the failures")
	}
	f.tune("export", "--weights", "run", "--into", "new.json").exits(1).says("failed 8 games", "--force")
	f.write("copy.json", f.read("run/weights.json"))
	f.write("old.json", `{"a": 0.5}`)
	f.tune("export", "--weights", "copy.json", "--into", "old.json", "--games", "200").exits(1).says("To see one fail", "--force")
	f.tune("export", "--weights", "run", "--into", "new.json", "--force").ok()
}
