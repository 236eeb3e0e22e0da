package e2e

import (
	"math/rand/v2"
	"os"
	"reflect"
	"strings"
	"testing"
	"time"
)

func (f *folder) size(name string) int64 {
	info, err := os.Stat(f.path(name))
	if err != nil {
		return -1
	}
	return info.Size()
}

// sameRun checks that two folders hold the same weights and games.
func (f *folder) sameRun(a, b string) {
	f.t.Helper()
	for _, name := range []string{"/weights.json", "/tuned.json", "/games.jsonl", "/check.jsonl"} {
		if f.read(a+name) != f.read(b+name) {
			f.t.Errorf("%s differs from %s", b+name, a+name)
		}
	}
}

func TestLongARunKilledTwentyTimesEqualsAnUnbrokenOne(t *testing.T) {
	const kills = 20
	f := newFolder(t)
	args := quickRun("cellularena", "--games", "900", "--json", "--out")
	want := decode[runJSON](f.tune(append(args, "unbroken")...))

	// Moments are places in the log, so that they fall within the run on a machine of any speed.
	random, stretch := rand.New(rand.NewPCG(4, 4)), f.size("unbroken/games.jsonl")/kills
	running, killed := f.start("tune", append(args, "broken")...), 0
	for i := range int64(kills) {
		if i%4 == 3 { // while it is starting up and reading its folder
			time.Sleep(time.Duration(random.IntN(30)) * time.Millisecond)
		} else {
			moment := i*stretch + random.Int64N(stretch)
			await(t, "the log to grow", func() bool { return f.size("broken/games.jsonl") >= moment || running.ended() })
		}
		if running.kill(); !running.cmd.ProcessState.Exited() {
			killed++
		}
		running = f.start("tune", "--resume", "broken", "--json")
	}
	got := decode[runJSON](running)
	if got.Dir = want.Dir; killed < kills-2 || !reflect.DeepEqual(got, want) {
		t.Errorf("after %d kills: got %+v, want %+v", killed, got, want)
	}
	f.sameRun("unbroken", "broken")
}

func TestCtrlCSavesTheBestSoFarAndTheFolderIsLocked(t *testing.T) {
	f := newFolder(t)
	running := f.start("tune", quickRun("snake", "--games", "1000000", "--out", "my run")...)
	await(t, "a checkpoint", func() bool { return f.has("my run/checkpoint.json") })
	f.tune("--resume", "my run").exits(2).says("another tune is running")
	f.tune(quickRun("snake", "--out", "my run")...).exits(2).says("another tune is running")

	if err := running.cmd.Process.Signal(os.Interrupt); err != nil {
		t.Fatal(err)
	}
	running.exits(130).says(`tune --resume "my run"`)
	f.tune("match", "--game", "snake", "my run/weights.json", "my run/tuned.json", "--games", "1").ok()
	log := f.read("my run/games.jsonl")
	f.tune(quickRun("snake", "--out", "my run")...).exits(2).says("already holds a run", "--resume")
	if f.read("my run/games.jsonl") != log {
		t.Error("a new run touched the old one")
	}
}

func TestDamageIsRepairedFromTheLog(t *testing.T) {
	f := newFolder(t)
	f.tune(quickRun("snake", "--games", "200", "--out", "unbroken")...).ok()
	f.tune(quickRun("snake", "--games", "120", "--out", "short")...).ok()
	checkpoint, log := f.read("short/checkpoint.json"), f.read("short/games.jsonl")
	for name, damage := range map[string]struct{ file, content, warning string }{
		"none":          {"games.jsonl", log, ""},
		"truncated":     {"checkpoint.json", checkpoint[:len(checkpoint)/2], "checkpoint.json is damaged"},
		"empty":         {"checkpoint.json", "", "checkpoint.json is damaged"},
		"altered":       {"checkpoint.json", strings.Replace(checkpoint, `"generations":`, `"generations":1`, 1), "wrong checksum"},
		"torn line":     {"games.jsonl", log + `{"format":1,"gener`, ""},
		"shortened log": {"games.jsonl", log[:len(log)-20], "has lost its end"},
	} {
		f.copyIn(f.path("short"), name)
		f.write(name+"/"+damage.file, damage.content)
		warned := f.tune("--resume", name, "--games", "200").ok().stderr()
		if strings.Contains(warned, "warning") != (damage.warning != "") || !strings.Contains(warned, damage.warning) {
			t.Errorf("%s: want the warning %q, got:\n%s", name, damage.warning, warned)
		}
		f.sameRun("unbroken", name)
	}
}

func TestAFullDiskLosesNothing(t *testing.T) {
	f := newFolder(t)
	f.tune(quickRun("snake", "--games", "400", "--out", "unbroken")...).ok()
	// A limit on the size of files fails a write half way, as a full disk does, even for root.
	limited := append([]string{"-c", `ulimit -f 40 && exec tune "$@"`, "tune"}, quickRun("snake", "--games", "400", "--out", "full")...)
	f.start(need(t, "bash"), limited...).exits(1).says("cannot write full/games.jsonl", "tune --resume full")
	f.tune("--resume", "full").ok()
	f.sameRun("unbroken", "full")
}

func TestAFolderThatCannotBeWritten(t *testing.T) {
	f := newFolder(t)
	f.write("file", "")
	f.tune(quickRun("snake", "--out", "file/run")...).exits(1).says("cannot create the run's folder file/run")
	unwritable := append([]string{"-c", `ulimit -f 0 && exec tune "$@"`, "tune"}, quickRun("snake", "--out", "run")...)
	f.start(need(t, "bash"), unwritable...).exits(1).says("cannot write run/settings.json")
	if f.has("run") {
		t.Error("a run that never began left its folder")
	}
}

func TestWhatConflictsWithARunIsRefusedByName(t *testing.T) {
	f := newFolder(t)
	const config = "game = 'snake'\nfrom = 'writeup'\nonly = 'down,up'\ncheck_games = 2\nseed = 3\n"
	f.write("my.toml", config+"games = 60\n")
	f.tune("--config", "my.toml", "--seed", "4", "--out", "run").ok()
	for _, flag := range []string{"--seed=3", "--game=cellularena", "--board=large", "--objective=score", "--optimizer=cma", "--only=down", "--search=contest"} {
		name, _, _ := strings.Cut(flag, "=")
		f.tune("--resume", "run", flag).exits(2).says(name+": the run", "--from run/tuned.json")
	}
	f.tune("--resume", "run", "--games", "5").exits(2).says("already played")
	f.tune("--resume", "run", "--seed", "4", "--game", "SNAKE", "--from", "writeup", "--workers", "1").ok()

	f.write("my.toml", config+"games = 60\nboard = 'large'\n")
	f.tune("--resume", "run").exits(2).says("my.toml:7: board: the run began with small")
	f.write("my.toml", config+"games = 200\n")
	if run := decode[runJSON](f.tune("--resume", "run", "--json")); run.Games <= 120 {
		t.Errorf("the config's new budget gave %d games", run.Games)
	}

	settings := f.read("run/settings.json")
	f.write("run/settings.json", strings.Replace(settings, `"seed": "4"`, `"seed": "5"`, 1))
	f.tune("--resume", "run").exits(2).says(`made with another "seed"`)
	f.write("run/checkpoint.json", "")
	f.tune("--resume", "run").exits(2).says("does not match the games")
	f.write("run/settings.json", strings.ReplaceAll(settings, `"name": "chef"`, `"name": "cook"`))
	f.tune("--resume", "run").exits(2).says(`no longer has the weight "cook"`)
	f.write("run/settings.json", strings.Replace(settings, `"format": 1`, `"format": 2`, 1))
	f.tune("--resume", "run").exits(2).says("format 2 is newer")
}

func TestARunRemembersThatItsReportPlaysNoGames(t *testing.T) {
	f := newFolder(t)
	f.tune("--game", "snake", "--from", "writeup", "--only", "down,up", "--games", "60", "--check-games", "2", "--report-games", "0", "--out", "run").ok()
	f.tune("--resume", "run", "--games", "1200").ok()
	measured := func() bool { return strings.Contains(f.read("run/measures.jsonl"), `"played"`) }
	if measured() {
		t.Error("the resumed run played games for the report")
	}
	if f.tune("--resume", "run", "--report-games", "200").ok(); !measured() {
		t.Error("a new --report-games played nothing")
	}
}

func TestARunOfFormat1GoesOn(t *testing.T) {
	f := newFolder(t)
	f.copyIn("testdata/format1/run", "run")
	before := f.read("run/games.jsonl")
	resumed := f.tune("--resume", "run", "--games", "200", "--json")
	run := decode[runJSON](resumed)
	after := f.read("run/games.jsonl")
	if strings.Contains(resumed.stderr(), "warning") || !strings.HasPrefix(after, before) || after == before || strings.Count(after, "\n") != run.Games {
		t.Errorf("%d games, and:\n%s", run.Games, resumed.stderr())
	}
	f.tune("match", "--game", "cellularena", "run", "writeup", "--games", "2").ok()
}
