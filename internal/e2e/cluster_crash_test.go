//go:build unix

package e2e

import (
	"strings"
	"testing"
)

func TestClusterKeepsAWorkerWhoseBotCrashesAtItsStart(t *testing.T) {
	t.Parallel()
	f := newClusterFolder(t)
	// It spares the first seed, as a crash there would stop the match.
	f.write("bot.sh", `cd $OUTSIDE; [ -s first ] || { echo $1 >$$; mv $$ first; }; [ $((($1 + 7 * $(cat first)) % 8)) != 1 ] || exit 1
		for turn in $(seq 100); do echo WAIT; done; exec cat >/dev/null`)
	f.write("tune.toml", "game = 'cellularena'\ntime_scale = 1000\n[bot]\ncommand = 'sh bot.sh {seed}'\n"+twoWeights)
	match := []string{"match", "initial", "initial", "--games", "40", "--json"}
	alone := decode[ownOutcome](f.tune(append(match, "--workers", "1")...))

	shared := f.start("tune", append(match, "--listen", ":0", "--no-local")...)
	worker := f.startWorker(shared.workerURL(), "--config", "tune.toml")
	await(t, "the match's end", func() bool { return shared.ended() || worker.ended() })
	if worker.ended() || strings.Contains(shared.stderr(), "malformed") {
		t.Fatalf("the worker says:\n%s\nand the coordinator:\n%s", worker.stderr(), shared.stderr())
	}
	if got := decode[ownOutcome](shared); got != alone || got.Failures == 0 {
		t.Errorf("got %+v, and alone %+v", got, alone)
	}
}
