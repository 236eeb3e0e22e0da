package setup

import (
	"cmp"
	"path"

	"bottune/internal/config"
	"bottune/internal/store"
)

// AtCoder is the tools folder of an AtCoder heuristic contest, as it comes or once it is built.
type AtCoder struct {
	Tester string // of an interactive problem, or else
	Scorer string
	gen    string
}

// findAtCoder returns nil unless there is a generator or its inputs, and something that scores.
func findAtCoder() *AtCoder {
	a := &AtCoder{Tester: findTool("tester"), Scorer: findTool("vis", "score"), gen: findTool("gen")}
	if a.Tester == "" && a.Scorer == "" || a.gen == "" && !store.Exists("tools/in") {
		return nil
	}
	return a
}

// findTool returns where the first of some programs is, or where it will be once it is built.
func findTool(names ...string) string {
	for _, name := range names {
		inCargo, beside := program("tools/target/release/"+name), program("tools/"+name)
		switch {
		case store.Exists(inCargo):
			return inCargo
		case store.Exists(beside):
			return beside
		case store.Exists("tools/src/bin/" + name + ".rs"):
			return inCargo
		case len(glob("tools/src/"+name+".*")) > 0:
			return beside
		}
	}
	return ""
}

func (a *AtCoder) firstSteps() (steps []string) {
	used, noInputs := cmp.Or(a.Tester, a.Scorer), len(glob("tools/in/*.txt")) == 0
	if !store.Exists(used) || noInputs && a.gen != "" && !store.Exists(a.gen) {
		step := "Build the programs in tools, so that there is " + path.Clean(used)
		if store.Exists("tools/Cargo.toml") {
			step = "Build the contest's tools: cd tools && cargo build --release"
		}
		steps = append(steps, step)
	}
	if noInputs {
		steps = append(steps, "Write about 200 seeds into tools/seeds.txt, and make tools/in with gen seeds.txt, run in tools.")
	}
	return append(steps, `Look at the [referee] in `+config.DefaultFile+`. It assumes that a higher score is better; if not, set goal = "min".`)
}
