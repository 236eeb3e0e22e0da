package e2e

import (
	"bytes"
	"go/format"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"bottune/bots/snakebot"
	"bottune/engine/snake"
	"bottune/internal/builtin"
	"bottune/internal/playable"
	"bottune/tuner"
)

// exported builds a game's export with a Go toolchain, and returns the program's path.
func (f *folder) exported(goTool, game string, flags ...string) string {
	f.t.Helper()
	f.tune(append([]string{"export", "--game", game, "-o", "main.go", "--games", "1"}, flags...)...).ok().
		says("-lang=go1.18", "ready to submit")
	f.env = []string{"GOROOT=", "GOFLAGS=", "CGO_ENABLED=0"}
	f.start(goTool, "build", "-o", "bot", "main.go").ok()
	return f.path("bot")
}

// isNotReady checks that a call, whatever its status, did not call its file ready.
func (c *call) isNotReady() *call {
	c.t.Helper()
	if strings.Contains(c.stdout()+c.stderr(), "ready") {
		c.t.Errorf("%q says ready:\n%s%s", c.cmd.Args, c.stdout(), c.stderr())
	}
	return c
}

func shippedBot(t testing.TB, name, search string) (*builtin.Host, tuner.Bot) {
	game, _ := builtin.Find(name)
	file, err := game.Named(playable.Shipped)
	if err != nil {
		t.Fatal(err)
	}
	return game, tuner.Bot{Weights: file.Weights, Search: search}
}

func TestExportsCompileWithGo118AndFit(t *testing.T) {
	old := need(t, "go1.18")
	for game, limit := range map[string]int{"snake": 50_000, "cellularena": 100_000} {
		f := newFolder(t)
		f.exported(old, game)
		f.start(old, "version").ok().says("go1.18")
		source := f.read("main.go")
		size := len(source)
		if game == "cellularena" {
			size = utf8.RuneCountInString(source)
		}
		if formatted, _ := format.Source([]byte(source)); size > limit || string(formatted) != source {
			t.Errorf("%s: %d of %d, gofmt-clean: %v", game, size, limit, string(formatted) == source)
		}
		if f.exported(old, game, "--no-clock"); strings.Contains(f.read("main.go"), `"time"`) {
			t.Errorf("%s still has a clock", game)
		}
	}
}

func TestExportSaysWhatItHolds(t *testing.T) {
	f := newFolder(t)
	f.env = []string{"PATH="} // no toolchain
	f.write("mine.json", `{"voronoi": 0.61234}`)
	f.tune("export", "--game", "cellularena", "--weights", "mine.json", "-o", "main.go").ok().isNotReady().
		says("mine.json", "contest", "of 100,000 characters", "go is not installed")
	if source := strings.Join(strings.Fields(f.read("main.go")), " "); !strings.Contains(source, " Voronoi: 0.61234,") {
		t.Error("the weight is not a named literal")
	}
}

func TestTheExportedCellularenaBotPlaysTheSameMoves(t *testing.T) {
	for search, count := range map[string]int64{playable.Fast: 50, playable.Contest: 2} {
		program := tuner.Bot{Command: []string{newFolder(t).exported(need(t, "go1.18", "go"), "cellularena", "--no-clock", "--search", search)}}
		game, inProcess := shippedBot(t, "cellularena", search)
		rival := tuner.Bot{Weights: game.Game.Weights.Plain(), Search: playable.Fast}
		for seed := range count {
			var played [2]*builtin.Transcript
			for i, bot := range []tuner.Bot{inProcess, program} {
				job := tuner.Job{Seed: seed + 1, Seats: []tuner.Bot{rival, rival}}
				job.Seats[seed%2] = bot
				var err error
				if played[i], err = game.Record(t.Context(), job, 1000); err != nil {
					t.Fatal(err)
				}
			}
			if len(played[0].Turns) == 0 || !reflect.DeepEqual(played[0].Turns, played[1].Turns) || !slices.Equal(played[0].Scores, played[1].Scores) {
				t.Fatalf("%s search, seed %d: the games differ; faults %v", search, seed+1, played[1].Faults)
			}
		}
	}
}

func TestLongTheExportedSnakePlaysTheSameMoves(t *testing.T) {
	t.Parallel()
	f := newFolder(t)
	program := f.exported(need(t, "go1.18", "go"), "snake", "--no-clock")
	_, shipped := shippedBot(t, "snake", playable.Contest)
	game, bot := new(snake.Game), snakebot.New()
	for seed := range int64(50) {
		if game.Reset(seed, snake.Small); seed == 0 {
			game.Reset(seed, snake.Large)
		}
		bot.Reset(game.Board(), snakebot.Schema.Bind(shipped.Weights))
		input, want := snake.AppendHeader(nil, game.Board()), []byte(nil)
		for !game.Over() {
			move := bot.Move()
			if err := game.Play(move); err != nil {
				t.Fatal(err)
			}
			reply := game.Reply()
			bot.Observe(reply)
			input, want = snake.AppendMove(input, reply), snake.AppendMove(want, move)
		}
		cmd := exec.Command(program)
		cmd.Stdin = bytes.NewReader(input)
		if got, err := cmd.Output(); err != nil || !bytes.Equal(bytes.TrimSuffix(got, []byte("EXIT\n")), want) {
			t.Fatalf("seed %d: the moves differ (%v)", seed, err)
		}
	}
	// And turn by turn, through the referee.
	flags := []string{"match", "--game", "snake", "--objective", "score", "--games", "1", "--time-scale", "100", "--json"}
	if a, b := decode[matchJSON](f.tune(append(flags, "cmd:./bot")...)), decode[matchJSON](f.tune(append(flags, "shipped@contest")...)); a.Mean != b.Mean || a.Mean == 0 {
		t.Errorf("the export scores %v, the built-in bot %v", a.Mean, b.Mean)
	}
}

// copySources copies what a fresh clone needs to build.
func (f *folder) copySources(to string) {
	for _, dir := range []string{"bots", "cmaes", "cmd", "engine", "internal", "tuner", "weights"} {
		f.copyIn(filepath.Join("../..", dir), filepath.Join(to, dir))
	}
	for _, name := range []string{"Makefile", "experiments/weights.mk", "go.mod", "go.sum"} {
		content, err := fs.ReadFile(os.DirFS("../.."), name)
		if err != nil {
			f.t.Fatal(err)
		}
		f.write(filepath.Join(to, name), string(content))
	}
}

func TestLongExportIntoAndInstall(t *testing.T) {
	t.Parallel()
	f := newFolder(t)
	f.copySources("clone")
	const target = "clone/bots/snakebot/weights.json"
	f.write("poor.json", `{"weights": {"down": 0, "up": 0, "taken_side": -1, "other_end": 0, "chef": 0}}`)
	f.write("fair.json", `{"weights": {"down": 1.25}}`)
	into := func(file string, more ...string) *call {
		return f.tune(append([]string{"export", "--game", "snake", "--weights", file, "--into", filepath.Dir(target), "--games", "20"}, more...)...)
	}
	before := f.read(target)
	if into("poor.json").exits(1).says("is worse", "--force", "tune --game snake --from shipped"); f.read(target) != before {
		t.Fatal("worse weights were written")
	}
	into("poor.json", "--force").ok()
	into("fair.json").ok().says("better", "make install")

	f.env = []string{"GOBIN=" + f.path("bin")}
	f.start(need(t, "make"), "-C", "clone", "install").ok()
	if err := os.RemoveAll(f.path("clone")); err != nil {
		t.Fatal(err)
	}
	installed := f.path("bin/tune")
	coverage := func(bot string) float64 {
		return decode[matchJSON](f.start(installed, "match", "--game", "snake", bot, "--games", "5", "--json")).Mean
	}
	if coverage("shipped") != coverage("fair.json") || coverage("shipped") == coverage("writeup") {
		t.Error("shipped does not play as the exported weights do")
	}
	for _, game := range builtin.Names() {
		f.start(installed, quickRun(game, "--games", "70")...).ok()
		f.start(installed, "export", "--game", game, "-o", game+".go", "--games", "1").ok()
	}
}
