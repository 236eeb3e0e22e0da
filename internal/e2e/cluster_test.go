//go:build unix

package e2e

import (
	"context"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"

	"bottune/internal/builtin"
	"bottune/internal/cluster"
	"bottune/internal/game"
	"bottune/internal/playable"
	"bottune/internal/played"
	"bottune/tuner"
)

const clusterToken = "hush-hush-0123456789"

// clusterRun is a cheap run, long enough to be disturbed midway.
var clusterRun = []string{"--game", "snake", "--from", "writeup", "--only", "down,up,chef", "--games", "400", "--check-games", "12", "--workers", "1"}

func init() { roles["odd-worker"] = oddWorker }

// oddWorker is a worker of the snake from a build that is "outdated", or that "garbles" its results.
func oddWorker(args []string) int {
	snake, _ := builtin.Find("snake")
	game := snake.Game
	game.Host = oddSnake{snake, args[0] == "outdated"}
	err := cluster.Worker{
		Link: cluster.Link{URL: args[1], Token: os.Getenv("TUNE_TOKEN")}, Name: args[0], Slots: 1,
		Games: []cluster.Game{cluster.NewGame(game, game.Played())}, Tell: func(string) {},
	}.Work(context.Background())
	fmt.Fprintln(os.Stderr, err)
	return 1
}

type oddSnake struct {
	playable.Host
	outdated bool
}

func (g oddSnake) Played() played.Record {
	id := g.Host.Played()
	if g.outdated {
		id[played.Release]["the built-in bot"] = "other"
	}
	return id
}

func (oddSnake) NewPlayer(float64) game.Player {
	return func(context.Context, tuner.Job) (tuner.Result, error) { return tuner.Result{Scores: []float64{7}}, nil }
}

func newClusterFolder(t testing.TB) *folder {
	f := newFolder(t)
	f.env = []string{"TUNE_TOKEN=" + clusterToken}
	return f
}

// withToken returns the same folder with another token, or with none.
func (f *folder) withToken(token string) *folder {
	return &folder{t: f.t, dir: f.dir, env: append(slices.Clone(f.env), "TUNE_TOKEN="+token)}
}

// awaitMatch waits for a pattern on stderr, and returns what its last group caught.
func (c *call) awaitMatch(pattern string) string {
	c.t.Helper()
	var match []string
	expression := regexp.MustCompile(pattern)
	await(c.t, pattern, func() bool {
		ended := c.ended()
		if match = expression.FindStringSubmatch(c.stderr()); match == nil && ended {
			c.t.Fatalf("%q ended without %q:\n%s", c.cmd.Args, pattern, c.stderr())
		}
		return match != nil
	})
	return match[len(match)-1]
}

func (c *call) workerURL() string { return c.awaitMatch(`tune worker --nats (\S+)\s`) }

func (c *call) sendSignal(signal os.Signal) {
	c.t.Helper()
	if err := c.cmd.Process.Signal(signal); err != nil {
		c.t.Fatal(err)
	}
}

func (f *folder) startWorker(url string, args ...string) *call {
	return f.start("tune", append([]string{"worker", "--nats", url, "--workers", "1"}, args...)...)
}

func (f *folder) startClusterRun(args ...string) *call {
	return f.start("tune", slices.Concat(clusterRun, []string{"--out", "run"}, args)...)
}

// awaitMoreGames waits until the run has logged some more games.
func (f *folder) awaitMoreGames() {
	f.t.Helper()
	logged := func() int {
		data, _ := os.ReadFile(f.path("run/games.jsonl"))
		return strings.Count(string(data), "\n")
	}
	before := logged()
	await(f.t, "more games", func() bool { return logged() >= before+20 })
}

var (
	comparedRunFiles = []string{"games.jsonl", "check.jsonl", "tuned.json", "weights.json"}
	loneRunFiles     map[string]string // of the clusterRun on one machine
	loneRunLock      sync.Mutex
)

func (f *folder) expectTheLoneRun() {
	f.t.Helper()
	loneRunLock.Lock()
	defer loneRunLock.Unlock()
	if loneRunFiles == nil {
		lone := newFolder(f.t)
		lone.startClusterRun().ok()
		loneRunFiles = map[string]string{}
		for _, name := range comparedRunFiles {
			loneRunFiles[name] = lone.read("run/" + name)
		}
	}
	for name, want := range loneRunFiles {
		if f.read("run/"+name) != want {
			f.t.Errorf("%s is not that of the same run on one machine", name)
		}
	}
}

func (f *folder) expectNoToken(token string, calls ...*call) {
	f.t.Helper()
	texts := map[string]string{}
	entries, _ := os.ReadDir(f.path("run"))
	for _, entry := range entries {
		texts[entry.Name()] = f.read("run/" + entry.Name())
	}
	for _, c := range calls {
		texts[fmt.Sprint(c.cmd.Args, c.cmd.Process.Pid)] = c.stdout() + c.stderr()
	}
	for name, text := range texts {
		if strings.Contains(text, token) {
			f.t.Errorf("the token is in %s", name)
		}
	}
}

func TestClusterWorkersComeAndGo(t *testing.T) {
	t.Parallel()
	f := newClusterFolder(t)
	run := f.startClusterRun("--listen", ":0", "--no-local")
	url := run.workerURL()
	run.awaitMatch("Waiting for a worker")

	killed := f.startWorker(url)
	f.awaitMoreGames()
	killed.kill()
	frozen := f.startWorker(url)
	frozen.awaitMatch("Joined")
	f.awaitMoreGames()
	frozen.sendSignal(syscall.SIGSTOP)
	polite := f.startWorker(url)
	polite.awaitMatch("Joined")
	f.awaitMoreGames()
	polite.sendSignal(os.Interrupt)
	polite.exits(130)
	frozen.sendSignal(syscall.SIGCONT)

	run.ok().says("nats://127.0.0.1:", fmt.Sprintf("#%d left.", polite.cmd.Process.Pid))
	for _, worker := range []*call{killed, frozen, polite} {
		run.awaitMatch(fmt.Sprintf(`Played by:.*#%d \d+ game`, worker.cmd.Process.Pid))
	}
	f.expectTheLoneRun()
	f.expectNoToken(clusterToken, run, killed, frozen, polite)
	f.expectNoToken(cluster.Verifier(clusterToken))
}

func TestClusterWorkerOutlastsTheCoordinator(t *testing.T) {
	t.Parallel()
	f := newClusterFolder(t).withToken("")
	first := f.startClusterRun("--listen", ":0", "--no-local")
	url, token := first.workerURL(), first.awaitMatch(`TUNE_TOKEN=(\w+) `)
	worker := f.withToken(token).startWorker(url)
	f.awaitMoreGames()
	first.kill()

	resume := []string{"--resume", "run", "--listen", strings.TrimPrefix(url, "nats://"), "--no-local"}
	second := f.start("tune", resume...)
	f.awaitMoreGames()
	second.sendSignal(os.Interrupt)
	second.exits(130)
	third := f.tune(resume...).ok().says("Played by:", "shown when the run began")

	f.expectTheLoneRun()
	f.expectNoToken(token, second, third, worker)
	if strings.Count(first.stderr(), token) != 1 || worker.ended() {
		t.Errorf("the token is not shown once, or the worker has ended:\n%s\n%s", first.stderr(), worker.stderr())
	}
	f.tune("--resume", "run").ok().says("resume it with --listen " + strings.TrimPrefix(url, "nats://"))

	// Another run on the same port has another token.
	f.start("tune", "match", "--game", "snake", "writeup", "--listen", strings.TrimPrefix(url, "nats://"), "--no-local")
	worker.exits(1).says("refused the token")
}

func TestClusterRefusesBadWorkersAndGoesOn(t *testing.T) {
	t.Parallel()
	f := newClusterFolder(t)
	run := f.startClusterRun("--listen", ":0", "--no-local")
	url := run.workerURL()

	wrong := f.withToken("not-the-secret").startWorker(url).exits(1).says("refused the token in TUNE_TOKEN")
	f.withToken("").startWorker(url).exits(1).says("set TUNE_TOKEN")
	f.start("odd-worker", "outdated", url).exits(1).says("turned away", "differ in the built-in bot")
	f.startWorker(url, "--game", "cellularena").exits(1).says("turned away: the run plays snake")
	f.start("odd-worker", "garbles", url).exits(1).says("turned away: it keeps sending malformed results")
	f.startWorker(url)

	run.ok().says("127.0.0.1: wrong token", "turned away worker outdated: the worker and the coordinator differ in the built-in bot",
		"refused a malformed result from worker garbles", "the share 7 is out of its range")
	f.expectTheLoneRun()
	f.expectNoToken("not-the-secret", run, wrong)
}

func TestClusterMatchIsTheSameAsAlone(t *testing.T) {
	t.Parallel()
	f := newClusterFolder(t)
	match := []string{"match", "--game", "cellularena", "writeup", "initial", "--games", "4000", "--sprt", "400,800", "--json", "--workers", "1"}
	alone := f.tune(match...).ok()
	spread := f.start("tune", append(match, "--listen", ":0", "--no-local")...)
	f.startWorker(spread.workerURL(), "--workers", "2")
	times := regexp.MustCompile(`"mean":[^,]*,"slowest":[^}]*`)
	if times.ReplaceAllString(spread.ok().stdout(), "") != times.ReplaceAllString(alone.stdout(), "") {
		t.Errorf("alone:\n%s\nwith a worker:\n%s", alone.stdout(), spread.stdout())
	}
}

func TestClusterPlaysTheUsersOwnGame(t *testing.T) {
	t.Parallel()
	const config = "[bot]\nexclude = 'data.txt'\n[referee]\ncommand = ['sh', 'game.sh', '{seed}', '{x}']\n[[weight]]\nname = 'x'\nvalue = 20\nmin = 0\nmax = 100\ninteger = true\n"
	f := newClusterFolder(t)
	for _, dir := range []string{"home", "away", "edited", "broken"} {
		f.write(dir+"/tune.toml", config)
		f.write(dir+"/game.sh", "read best < data.txt || exit 1\necho $((10000 - ($2 - best) * ($2 - best) + $1 % 7))\n")
		if dir != "broken" {
			f.write(dir+"/data.txt", "70\n")
		}
	}
	f.write("edited/game.sh", "echo 1\n")
	f.write("home/tune.toml", "listen = ':0'\nno_local = true\n"+config)
	size := []string{"--games", "60", "--check-games", "6"}
	f.tune(append(size, "--config", "away/tune.toml", "--out", "alone")...).ok()

	run := f.start("tune", append(size, "--config", "home/tune.toml", "--out", "run")...)
	url := run.workerURL()
	f.startWorker(url).exits(1).says("give the worker a copy of that config")
	f.startWorker(url, "--config", "edited/tune.toml").exits(1).says("differ in game.sh")
	f.startWorker(url, "--config", "broken/tune.toml").exits(1).says("cannot play", "data.txt")
	f.startWorker(url, "--config", "away/tune.toml")
	run.ok().says("--config home/tune.toml", "left, as the worker cannot play", "data.txt")
	if f.read("run/games.jsonl") != f.read("alone/games.jsonl") {
		t.Error("the games are not those of the same run on one machine")
	}

	resumed := f.start("tune", "--resume", "run", "--games", "100") // it listens as its config says
	resumed.awaitMatch("Waiting for a worker")
	resumed.sendSignal(os.Interrupt)
	resumed.exits(130)
}

func TestClusterRefusesBadSettings(t *testing.T) {
	t.Parallel()
	f := newClusterFolder(t)
	f.write("empty.pem", "")
	for flags, want := range map[string]string{
		"--no-local":                            "nobody would play",
		"--tls-ca empty.pem":                    "no use without --listen",
		"--listen nowhere":                      "expected HOST:PORT",
		"--listen :0 --nats 127.0.0.1:1":        "not both",
		"--listen :0 --tls-cert empty.pem":      "go together",
		"--nats 127.0.0.1:1 --tls-ca empty.pem": "holds no certificate",
		"--nats nats://me:sesame@127.0.0.1:1":   "put the secret in TUNE_TOKEN",
	} {
		if c := f.startClusterRun(strings.Fields(flags)...).exits(2).says(want); strings.Contains(c.stderr(), "sesame") || f.has("run") {
			t.Errorf("%s shows the secret, or leaves a folder:\n%s", flags, c.stderr())
		}
	}
	f.tune("worker").exits(2).says("needs --nats URL")
	f.tune("--game", "cellularena", "--opponent", "cmd:cat", "--listen", ":0", "--no-local", "--out", "run").exits(2).
		says("cmd:cat can play only on this machine", "leave out --no-local")
	if f.has("run") {
		t.Error("a run that never began leaves a folder")
	}

	holder := f.start("tune", "match", "--game", "snake", "writeup", "--listen", ":0", "--no-local")
	f.startClusterRun("--listen", strings.TrimPrefix(holder.workerURL(), "nats://")).exits(1).says("cannot listen on", "address already in use")
}

func TestClusterOpensNoPortUnlessAsked(t *testing.T) {
	t.Parallel()
	sockets := func(c *call) (count int) {
		dir := fmt.Sprintf("/proc/%d/fd/", c.cmd.Process.Pid)
		entries, err := os.ReadDir(dir)
		if err != nil {
			t.Skip("this test needs /proc")
		}
		for _, entry := range entries {
			if target, _ := os.Readlink(dir + entry.Name()); strings.HasPrefix(target, "socket:") {
				count++
			}
		}
		return count
	}
	for flags, wanted := range map[string]bool{"": false, "--listen :0": true} {
		f := newClusterFolder(t)
		run := f.startClusterRun(append(strings.Fields(flags), "--games", "1000000")...)
		f.awaitMoreGames()
		if open := sockets(run); open > 0 != wanted {
			t.Errorf("with the flags %q, %d sockets are open", flags, open)
		}
		run.kill()
	}
}

func TestAWorkerBuildsForItselfAndPlaysSavedVersions(t *testing.T) {
	f := newClusterFolder(t)
	for _, dir := range []string{"home", "away"} {
		f.write(dir+"/tune.toml", "[bot]\nsource = 'bot.awk'\nbuild = 'cp bot.awk {bot}'\ncommand = 'awk -f {bot}'\n[referee]\ncommand = '{p1}'")
		f.write(dir+"/bot.awk", `function unused() { tune("a", 0.5, 0, 1) } function tune(n, v, lo, hi) {} BEGIN { print 10 + ENVIRON["WEIGHT_a"] }`)
	}
	f.editOwn("home/bot.awk", "10", "20")
	f.tune("save", "old", "--config", "home/tune.toml").ok()
	f.editOwn("home/bot.awk", "20", "10")

	match := f.start("tune", "match", "initial", "saved:old", "--config", "home/tune.toml", "--games", "4", "--json", "--listen", ":0", "--no-local")
	url := match.workerURL()
	f.startWorker(url, "--config", "away/tune.toml").exits(1).says("Building: cp", "saved:old is not in")
	f.copyIn(f.path("home/saved"), "away/saved")
	f.startWorker(url, "--config", "away/tune.toml")
	type figure struct{ Mean float64 }
	if got := decode[struct {
		figure
		Second figure
	}](match); got.Mean != 10.5 || got.Second.Mean != 20.5 {
		t.Errorf("the scores are %+v", got)
	}
}
