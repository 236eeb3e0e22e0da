package config

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/spf13/pflag"

	"bottune/internal/document"
	"bottune/internal/document/saved"
	"bottune/weights"
)

// loadAll reads settings as a run would.
func loadAll(t testing.TB, name string, data []byte, args ...string) (*Settings, error) {
	flags := pflag.NewFlagSet("", pflag.ContinueOnError)
	AddFlags(flags, "run")
	if err := flags.Parse(args); err != nil {
		t.Fatal(err)
	}
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, data, 0o600); err != nil {
		t.Fatal(err)
	}
	file, err := ReadFile(path)
	if err != nil {
		return nil, err
	}
	return (&Settings{flags: flags}).Over(file, nil)
}

func TestHowAConfigIsSavedDoesNotMatter(t *testing.T) {
	const want = `cellularena 20000 500 -9007199254740993 2.5 true ["shipped" "cmd:python3 my_bot.py"] [organ voronoi]`
	retyped := map[string]string{
		".toml": "Freeze = 'organ, voronoi'\nOPPONENT = ['shipped', 'cmd:python3 my_bot.py']\nDuels = 'yes'\ntime-scale = '2.5'\n" +
			"seed = '-9007199254740993'\ncheck-games = 5e2\nGames = 20_000\nGame = 'Cellularena' # caf\xe9\n",
		".yaml": "---\nFreeze: organ,voronoi\nOPPONENT: [shipped, 'cmd:python3 my_bot.py']\nDuels: on\ntime-scale: '2.5'\n" +
			"seed: \"-9007199254740993\"\ncheck-games: 0500\nGames: 20_000\nGame: CELLULARENA\n...\n",
		".json": `{"Freeze": "organ,voronoi", "OPPONENT": ["shipped", "cmd:python3 my_bot.py"], "Duels": "true", "time-scale": "2.5",
			"seed": "-9007199254740993", "check-games": 500.0, "Games": "20000", "Game": "Cellularena",}`,
	}
	for extension, text := range retyped {
		sample, err := os.ReadFile("testdata/format1" + extension)
		if err != nil {
			t.Fatal(err)
		}
		files := saved.Ways(string(sample))
		files["retyped"] = []byte(text)
		for way, data := range files {
			s, err := loadAll(t, "tune"+extension, data)
			if err != nil {
				t.Errorf("%s, %s: %v", extension, way, err)
				continue
			}
			got := fmt.Sprintf("%s %d %d %d %v %v %q %v", document.Fold(Game.Of(s)), Games.Of(s), CheckGames.Of(s), Seed.Of(s), TimeScale.Of(s), Duels.Of(s), Opponents.Of(s), Freeze.Of(s))
			if got != want {
				t.Errorf("%s, %s: got %s", extension, way, got)
			}
		}
	}
}

var brokenConfigs = []struct{ name, text, cause string }{
	{"c.yaml", "game: snake\ngames: 2.9", "c.yaml:2: games: 2.9 is not a whole number"},
	{"c.toml", "games = 2.9", "c.toml:1: games: 2.9 is not a whole number"},
	{"c.json", `{"games": 2.9}`, "c.json:1: games: 2.9 is not a whole number"},
	{"c.yaml", "games: 20.000", "thousands separator"},
	{"c.toml", "games = 20.000", "thousands separator"},
	{"c.yaml", "games: 20,000", "has a comma"},
	{"c.toml", "\ntime_scale = 1,5", `c.toml:2: "1,5" has a comma`},
	{"c.yaml", "time: 50", "time: 50 has no unit"},
	{"c.toml", "games\u00a0= 10", "c.toml:1: a no-break space"},
	{"c.toml", "time = 10m", `write "10m"`},
	{"c.toml", "time_scale = nan", "not a finite number"},
	{"c.yaml", "time_scale: .nan", "time_scale"},
	{"c.yaml", "games: 0", "0 is out of its range"},
	{"c.yaml", "games:", "games: has no value"},
	{"c.yaml", "games: [1, 2]", "expected a single value"},
	{"c.yaml", "seed: 9223372036854775808", "does not fit a signed 64-bit number"},
	{"c.toml", "seed = 9223372036854775808", "c.toml:1:"},
	{"c.json", `{"seed": 9.007199254740993e15}`, "too large to be exact"},
	{"c.toml", "seed = 9007199254740993.0", "too large to be exact"},
	{"c.toml", "gamse = 10", `unknown key "gamse" (did you mean "game`},
	{"c.toml", "games = 1\ngames = 2", "duplicate key"},
	{"c.toml", "games = 1\nGames = 2", "duplicate key"},
	{"c.yaml", "check_games: 1\ncheck-games: 2", "c.yaml:2: check-games: duplicate key"},
	{"c.json", `{"games": 1, "games": 2}`, "duplicate key"},
	{"c.yaml", "games: 1\ntime: 1s", "either games or time"},
	{"c.yaml", "optimizer: spas", `did you mean "spsa"`},
	{"c.yaml", "format: 2\nnew: 1", "2 is newer"},
	{"c.yaml", "games: 1\n---\ngames: 2", "a second YAML document"},
	{"c.yaml", "only: &a [*a]", "c.yaml"},
	{"c.toml", "a" + strings.Repeat(".a", 100) + " = 1", "nested more than"},
	{"c.toml", strings.Repeat("#\n", document.MaxBytes), "larger than the limit"},
	{"c.ini", "games=1", "name it .toml, .yaml or .json"},
}

func TestABrokenConfigGetsOneLineWithItsCause(t *testing.T) {
	for _, c := range brokenConfigs {
		_, err := loadAll(t, c.name, []byte(c.text))
		if err == nil || !strings.Contains(err.Error(), c.name) || !strings.Contains(err.Error(), c.cause) || strings.Contains(err.Error(), "\n") {
			t.Errorf("%.40q: got %v, want one line with %q", c.text, err, c.cause)
		}
	}
}

func TestFlagsBeatVariablesBeatTheFile(t *testing.T) {
	t.Setenv("TUNE_SEED", "2")
	t.Setenv("TUNE_WORKERS", "2")
	t.Setenv("TUNE_OPPONENT", "cmd:python3 bot.py")
	s, err := loadAll(t, "c.yaml", []byte("seed: 1\nworkers: 1\ncheck_games: 1\ngames: 9\nopponent: shipped\nonly: a"),
		"--seed", "010", "--time", "1h 30min", "--only", "b,c", "--only", "d")
	if err != nil {
		t.Fatal(err)
	}
	if Seed.Of(s) != 10 || Workers.Of(s) != 2 || CheckGames.Of(s) != 1 || TimeScale.Of(s) != 1 || Games.Of(s) != 0 || Time.Of(s) != 90*time.Minute ||
		fmt.Sprintf("%q %q", Opponents.Of(s), Only.Of(s)) != `["cmd:python3 bot.py"] ["b" "c" "d"]` {
		t.Errorf("got %+v", s)
	}
	t.Setenv("TUNE_WORKERS", "many")
	if _, err := loadAll(t, "c.yaml", []byte("seed: 1")); err == nil || !strings.HasPrefix(err.Error(), "TUNE_WORKERS: ") {
		t.Errorf("got %v, want the variable named", err)
	}
}

// A row is all that a new option needs, to be read from each layer and to be kept by a run.
func TestANewOptionFollowsItsRow(t *testing.T) {
	defer func(table []*row) { rows = table }(rows)
	depth := single("max-depth", "run", fixed, "3", Count(1, 9), "look `N` moves ahead")
	began, err := loadAll(t, "c.toml", []byte("max_depth = 4"))
	if err != nil || depth.Of(began) != 4 {
		t.Fatalf("got %v, %v", began, err)
	}
	remembered := began.Remembered()
	for given, want := range map[string]string{"": "4 <nil>", "04": "4 <nil>", "5": "5 TUNE_MAX_DEPTH: the run began with 4"} {
		t.Setenv("TUNE_MAX_DEPTH", given)
		resumed, err := began.Over(nil, remembered)
		if got := fmt.Sprint(depth.Of(resumed), resumed.Conflict(remembered)); err != nil || got != want {
			t.Errorf("resumed with %q: got %s, %v", given, got, err)
		}
	}
}

func TestACommandMeansTheSameFromAnyFolder(t *testing.T) {
	dir := t.TempDir()
	const text = "[referee]\ncommand = './my ref.sh'\n[[weight]]\nname = 'a'\nvalue = 0\nmin = 0\nmax = 1\n"
	if err := errors.Join(os.WriteFile(dir+"/my ref.sh", nil, 0o700), os.WriteFile(dir+"/c.toml", []byte(text), 0o600)); err != nil {
		t.Fatal(err)
	}
	if file, err := ReadFile(dir + "/c.toml"); err != nil || !slices.Equal(file.Spec.Referee.Command, []string{"./my ref.sh"}) {
		t.Errorf("got %+v, %v", file, err)
	}
}

func FuzzConfig(f *testing.F) {
	extensions := []string{".toml", ".yaml", ".json"}
	for i, extension := range extensions {
		sample, err := os.ReadFile("testdata/format1" + extension)
		if err != nil {
			f.Fatal(err)
		}
		f.Add(uint8(i), sample)
		for _, c := range brokenConfigs {
			if filepath.Ext(c.name) == extension && len(c.text) < 1000 {
				f.Add(uint8(i), []byte(c.text))
			}
		}
	}
	f.Fuzz(func(t *testing.T, syntax uint8, data []byte) {
		name := "c" + extensions[int(syntax)%len(extensions)]
		s, err := loadAll(t, name, data)
		if err != nil && !strings.Contains(err.Error(), name) {
			t.Fatalf("%v does not name the file", err)
		}
		if err == nil && (Games.Of(s) < 0 || Games.Of(s) > MaxGames || Workers.Of(s) < 1 || !(TimeScale.Of(s) > 0) || Time.Of(s) < 0) {
			t.Fatalf("accepted %+v", s)
		}
	})
}

func TestEveryFormatTakesTheMostWeightsWithEveryKey(t *testing.T) {
	keys := []string{"value", "1", "min", "1", "max", "3", "integer", "true", "choice", "false", "step", "1",
		"off", "1", "log", "false", "frozen", "false", "about", `"x"`}
	for name, form := range map[string]struct{ start, weight, key, end, last string }{
		"c.toml": {"[referee]\ncommand = 'x'\n", "[[weight]]\nname = 'w%d'\n", "%s = %s\n", "", ""},
		"c.yaml": {"referee:\n  command: x\nweight:\n", "- name: w%d\n", "  %s: %s\n", "", ""},
		"c.json": {`{"referee": {"command": "x"}, "weight": [`, `{"name": "w%d"`, `, "%s": %s`, "},\n", "]}"},
	} {
		text := []byte(form.start)
		for i := range weights.Limit {
			text = fmt.Appendf(text, form.weight, i)
			for pair := range slices.Chunk(keys, 2) {
				text = fmt.Appendf(text, form.key, pair[0], pair[1])
			}
			text = append(text, form.end...)
		}
		path := filepath.Join(t.TempDir(), name)
		err := os.WriteFile(path, append(text, form.last...), 0o600)
		file, errRead := ReadFile(path)
		if err != nil || errRead != nil || len(file.Spec.Weights) != weights.Limit {
			t.Errorf("%s: %v, %v", name, err, errRead)
		}
	}
}
