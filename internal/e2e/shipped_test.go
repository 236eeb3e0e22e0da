//go:build unix

package e2e

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestMakeChainsTheTuningStepsAndResumes(t *testing.T) {
	program := need(t, "make")
	root, err := filepath.Abs("../..")
	if err != nil {
		t.Fatal(err)
	}
	f := newFolder(t)
	reach := func(games, step string) *call {
		f.env = []string{"TUNE_GAMES=" + games}
		return f.start(program, "-C", root, "TUNE=tune", "STEPS="+f.dir, f.path(step)).wait().ok()
	}

	reach("40", "snake/2-large.json").says("from initial", "from "+f.path("snake/1-small.json"))
	played := f.read("snake/2-large/games.jsonl")
	if err := os.Remove(f.path("snake/2-large.json")); err != nil { // as if it had been interrupted
		t.Fatal(err)
	}
	again := reach("80", "snake/2-large.json")
	if strings.Contains(again.stdout(), "1-small.toml") {
		t.Error("a finished step ran again")
	}
	if now := f.read("snake/2-large/games.jsonl"); len(now) == len(played) || !strings.HasPrefix(now, played) {
		t.Error("the step did not keep its games and go on")
	}
	if f.read("snake/2-large.json") != f.read("snake/2-large/tuned.json") {
		t.Error("the step's answer is not its run's")
	}
}
