package e2e

import (
	"strings"
	"testing"
)

func TestOldWeightsStayUseful(t *testing.T) {
	f := newSoloGame(t, "print 10 - miss", "")
	f.write("old.json", `{"weights": {"a": 0.9, "b": 0.25, "removed": 3}}`)
	f.editOwn("tune.toml", "max = 1", "max = 0.7")
	f.tune("--from", "old.json", "--games", "20", "--check-games", "0").ok().
		says("note: old.json has removed", "note: old.json: a: 0.9 is out of its range, 0 to 0.7: moved to 0.7")
	for _, command := range []string{"match old.json", "league initial old.json", "replay --config tune.toml old.json", "save v1 --weights old.json"} {
		f.tune(strings.Fields(command)...).exits(2).says("0.9 is out of its range", "old.json --json > adapted.json")
	}
	f.write("fits.json", `{"weights": {"a": 0.6, "b": 0.25, "removed": 3}}`)
	f.tune("match", "fits.json", "--games", "2").ok().says("note: fits.json has removed")
	f.expectOwnWeights(map[string]float64{"a": 0.7, "b": 0.25}, "old.json")
	f.tune("export", "--weights", "old.json", "--into", "new.json").exits(2).says("out of its range", "old.json --json > adapted.json")
}

func TestAnOldFilePlaysWithANewWeightOff(t *testing.T) {
	f := newSoloGame(t, "print 10 - miss", "")
	f.write("tune.toml", f.read("tune.toml")+"off = -1")
	f.write("old.json", `{"weights": {"a": 0.9}}`)
	f.expectOwnWeights(map[string]float64{"a": 0.9, "b": -1}, "old.json")
	f.tune("--from", "old.json", "--games", "20", "--check-games", "2").ok().says("lacks b: switched off")
}

func TestOnlyAndFreezeTakeGlobs(t *testing.T) {
	f := newSoloGame(t, `print 10 - miss + ENVIRON["WEIGHT_pst_0"] + ENVIRON["WEIGHT_pst_1"]`, "")
	for _, name := range []string{"pst_0", "pst_1"} {
		f.write("tune.toml", f.read("tune.toml")+"[[weight]]\nname = '"+name+"'\nvalue = 0.5\nmin = 0\nmax = 1\n")
	}
	f.tuneOwn("run", "40", "--only", "PST_*,a", "--freeze", "*_1", "--check-games", "0").ok()
	if got := f.ownWeights("run"); got["a"] == 0.5 || got["b"] != 0.5 || got["pst_0"] == 0.5 || got["pst_1"] != 0.5 {
		t.Errorf("got %v", got)
	}
	f.tuneOwn("other", "40", "--only", "pts_*").exits(2).says(`"pts_*" matches no weight`)
	f.tuneOwn("other", "40", "--only", "pst_[").exits(2).says("syntax error")
}
