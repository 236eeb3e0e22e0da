package e2e

import (
	"encoding/json"
	"maps"
	"strings"
	"testing"
)

// A scriptsView is what cgarena's and psyleague's scripts read from a log.
type scriptsView struct {
	Scores    map[string]int
	Errors    map[string][]*string
	FailCause string
}

func (f *folder) refereeAsScriptsDo(status int, args ...string) (log scriptsView) {
	f.t.Helper()
	f.write("log", "") // they make the file first
	f.tune(append([]string{"referee", "--log-format", "codingame", "--time-scale", "1000", "-l", "log"}, args...)...).exits(status)
	if err := json.Unmarshal([]byte(f.read("log")), &log); err != nil {
		f.t.Fatal(err)
	}
	return log
}

func TestTheRefereesLogForCgarenaAndPsyleague(t *testing.T) {
	f := newFolder(t)
	// Each line is begun before an answer, and ended after it.
	f.write("bot.sh", `for turn in $(seq 100); do printf '[PDATA] turn' >&2; [ $turn = 100 ] || echo WAIT; echo " = $turn" >&2; done
		echo WAIT; exec cat >/dev/null`)
	log := f.refereeAsScriptsDo(0, "--game", "cellularena", "-p1", "sh bot.sh", "-p2", "sh bot.sh", "-seed", "-7")
	if !maps.Equal(log.Scores, map[string]int{"0": 32, "1": 32}) || len(log.Errors["1"]) != 100 { // a tie goes to the proteins
		t.Fatalf("the scores are %v, after %d turns", log.Scores, len(log.Errors["1"]))
	}
	lines := 0
	for _, text := range log.Errors["1"] {
		if text != nil {
			if lines += strings.Count(*text, "[PDATA] turn = "); !strings.HasSuffix(*text, "\n") {
				t.Errorf("a turn's end cuts %q", *text)
			}
		}
	}
	if lines != 100 {
		t.Errorf("%d of 100 lines have arrived", lines)
	}

	if log = f.refereeAsScriptsDo(0, "--game", "snake", "-p1", "true", "-d", "seed=7"); log.Scores["0"] != -1 || len(log.Errors["0"]) != 1 || log.Errors["0"][0] != nil {
		t.Errorf("a silent crash gives %+v", log)
	}
	if log = f.refereeAsScriptsDo(1, "--game", "snake", "-p1", "./absent"); log.Scores != nil || !strings.Contains(log.FailCause, "cannot start ./absent") {
		t.Errorf("a missing program gives %+v", log)
	}
}
