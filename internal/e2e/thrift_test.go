package e2e

import (
	"regexp"
	"strconv"
	"strings"
	"testing"
)

func TestAShortRunPlaysNoMoreThanItSays(t *testing.T) {
	t.Parallel()
	const game = `print "" >> (ENVIRON["OUTSIDE"] "/count"); print 100 + seed % 7 + (seed + 1000 * (a + b)) % 13`
	for name, config := range map[string]string{"plain": "", "with a check of its own": "[check]\nenv = ['LIMIT=2']\n"} {
		t.Run(name, func(t *testing.T) {
			f := newSoloGame(t, game, "")
			f.write("tune.toml", f.read("tune.toml")+config)
			call := f.tune("--games", "300", "--out", "run").ok().says("that takes about")
			said := regexp.MustCompile(`plays up to (\d+) games in all: 300 to tune`).FindStringSubmatch(call.stderr())
			if said == nil {
				t.Fatal(call.stderr())
			}
			most, _ := strconv.Atoi(said[1])
			if played := len(f.read(outside + "count")); played > most || played < 400 || most > 510 {
				t.Errorf("it played %d games, and said %d", played, most)
			}
			if !strings.Contains(f.read("run/measures.jsonl"), `"glance"`) {
				t.Error("no gain was measured for the progress line")
			}
		})
	}
}

func TestTheSnakeStartsFromTheWriteup(t *testing.T) {
	t.Parallel()
	newFolder(t).tune("--game", "snake", "--games", "40", "--out", "run").ok().
		says("Tuning snake from writeup").says("contestant's own bot").says("tuned against shipped")
}
