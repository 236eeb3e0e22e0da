package e2e

import (
	"path/filepath"
	"strconv"
	"strings"
	"testing"
)

// eachFormat1Project runs a test in a copy of each sample project. Its folder "run" was written by
// the first release, with noisy-cma, while the project was in /home/user/bot.
func eachFormat1Project(t *testing.T, test func(*testing.T, *folder)) {
	for _, name := range []string{"snake", "single-player", "three-seats", "own-bot-on-engine"} {
		t.Run(name, func(t *testing.T) {
			need(t, "awk")
			need(t, "sh")
			f := newFolder(t)
			f.copyIn(filepath.Join("testdata", "format1", name), ".")
			test(t, f)
		})
	}
}

func TestFormat1RunsAreReportedAndResumed(t *testing.T) {
	eachFormat1Project(t, func(t *testing.T, f *folder) {
		f.tune("report", "run").ok()
		if page := f.read("run/report.html"); !strings.Contains(page, "The gain is") || !strings.Contains(page, `class="values"`) || strings.Contains(page, `class="estimate`) {
			t.Errorf("the report lacks the verdict or the weights, or has guessed their effects:\n%.2000s", page)
		}

		before := f.read("run/games.jsonl")
		resumed := f.tune("--resume", "run", "--config", "tune.toml", "--games", "150", "--json")
		games, after := decode[struct{ Games int }](resumed).Games, f.read("run/games.jsonl")
		if strings.Contains(resumed.stderr(), "warning") || !strings.HasPrefix(after, before) || after == before || strings.Count(after, "\n") != games {
			t.Errorf("%d games, and:\n%s", games, resumed.stderr())
		}
	})
}

func TestFormat1RunsKeepTheirWeightsAndPlayTheSameToday(t *testing.T) {
	for _, lost := range [][]string{{"check.jsonl"}, {"check.jsonl", "checkpoint.json"}} {
		eachFormat1Project(t, func(t *testing.T, f *folder) {
			before := map[string]string{}
			for _, name := range []string{"games.jsonl", "tuned.json", "weights.json", "check.jsonl"} {
				before[name] = f.read("run/" + name)
			}
			for _, name := range lost {
				f.remove("run/" + name)
			}
			played := strconv.Itoa(strings.Count(before["games.jsonl"], "\n"))
			f.tune("--resume", "run", "--config", "tune.toml", "--optimizer", "noisy-cma", "--games", played).ok()
			for name, want := range before {
				if got := f.read("run/" + name); got != want {
					t.Errorf("without %v, %s differs from the sample's:\n%.2000s", lost, name, got)
				}
			}
		})
	}
}
