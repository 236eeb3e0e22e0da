//go:build windows

package windows

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

const (
	source  = "double a = tune(\"a\", 0.25, 0.0, 1.0);\nint main() {}\n"
	alone   = "[referee]\ncommand = ['bot.exe', '{seed}']\n[bot]\nsource = 'bot.cpp'\n"
	twoBots = "[referee]\ncommand = ['referee', '{seed}', '{p1}', '{p2}']\noutput = 'brutaltester'\n" +
		"[bot]\ncommand = 'bot.exe'\nsource = 'bot.cpp'\n"
)

func TestABuiltInRunAndItsExport(t *testing.T) {
	enter(t, nil)
	tune(t, 0, `--game snake --games 10 --only start_row --check-games 4 --out runs\first`)
	tune(t, 0, `report runs\first`)
	expectText(t, read(`runs\first\report.html`), "</html>")
	tune(t, 0, `export --game snake --weights runs\first\weights.json -o main.go`)
	expectText(t, read("main.go"), "func main()")
}

func TestAnOwnBotBehindAReferee(t *testing.T) {
	enter(t, map[string]string{"tune.toml": twoBots, "bot.cpp": source, "high.json": `{"a": 0.75}`})
	t.Setenv("tune_token", "a secret")
	t.Setenv("weight_stray", "1")
	expectText(t, tune(t, 0, "match high.json initial --games 4 --json"), `"wins":4`)
	if files := leftovers(); len(files) > 0 {
		t.Errorf("the match left %v", files)
	}

	tune(t, 0, "export --weights high.json --into bot.cpp --games 2")
	if got, want := read("bot.cpp"), "double a = tune(\"a\", 0.75, 0.0, 1.0);\r\nint main() {}\r\n"; got != want {
		t.Errorf("the source is %q, want %q", got, want)
	}
}

func TestABuiltBotPlaysInputsAndIsSaved(t *testing.T) {
	enter(t, map[string]string{"bot.cpp": source, "high.json": `{"a": 0.75}`, "tune.toml": `
		[bot]
		source = 'bot.cpp'
		build = ['compiler', 'bot.cpp', '{bot}']
		command = ['{bot}']
		[referee]
		inputs = 'in\*.txt'
		command = ['{p1}']
		stdin = '{input}'
		stdout = '{output}'
		scorer = ['scorer', '{input}', '{output}']`})
	must(0, os.Mkdir("in", 0o777))
	for i := range 40 {
		write(fmt.Sprintf(`in\%04d.txt`, i), fmt.Sprintf("1000\r\ncase %d\r\n", i))
	}
	tune(t, 0, "save v1 --weights high.json")
	tune(t, 0, "--games 8 --check-games 2 --out run")
	write("bot.cpp", source+"// edited")
	tune(t, 0, "--resume run")
	expectText(t, tune(t, 0, "match saved:v1 initial --games 2 --json"), `"mean":1750`)
	if files := leftovers(); len(files) > 0 {
		t.Errorf("there remain %v", files)
	}
}

func TestAKilledRunResumesToTheSameWeights(t *testing.T) {
	enter(t, map[string]string{"tune.toml": alone, "bot.cpp": source})
	const run = "--games 40 --check-games 0 --seed 1 --out "
	tune(t, 0, run+"whole")
	killWhen(t, run+"killed", func() bool { return strings.Count(read(`killed\games.jsonl`), "\n") >= 5 })
	await(t, "the lock to go", func() bool { return os.Remove(`killed\.lock`) == nil })
	tune(t, 0, "--resume killed")
	if got, want := read(`killed\tuned.json`), read(`whole\tuned.json`); got != want || want == "" {
		t.Errorf("resumed:\n%s\nin one go:\n%s", got, want)
	}
}

func TestAKillLeavesNoProcessAndNoFile(t *testing.T) {
	enter(t, map[string]string{"tune.toml": strings.Replace(twoBots, "'bot.exe'", "'parent.exe hang'", 1), "bot.cpp": source})
	t.Setenv("HELD", must(filepath.Abs("held")))
	killWhen(t, "match initial initial --games 2 --workers 1", func() bool {
		if _, err := os.Stat("held"); err != nil {
			return false
		}
		launchers := must(filepath.Glob(filepath.Join(os.TempDir(), "*", "tune-launcher-*.exe")))
		if len(launchers) != 2 || !os.SameFile(must(os.Stat(launchers[0])), must(os.Stat(launchers[1]))) {
			t.Errorf("%v are not two links to one copy", launchers)
		}
		return true
	})
	await(t, "the bot's child to end", func() bool { return os.Remove("held") == nil })
	await(t, "the temporary files to go", func() bool { return len(leftovers()) == 0 })
}

func TestAKillWhileProgramsStartLeavesNone(t *testing.T) {
	enter(t, map[string]string{"tune.toml": alone, "bot.cpp": source})
	for _, run := range []string{"first", "second", "third"} {
		killWhen(t, "--workers 8 --out "+run, func() bool { return read(run+`\games.jsonl`) != "" })
	}
	await(t, "every bot to end", func() bool { return !running("bot.exe") })
}

// hold opens a file until the test ends, and lets others do only so much with it.
func hold(t *testing.T, name string, share uint32) {
	handle := must(syscall.CreateFile(must(syscall.UTF16PtrFromString(name)), syscall.GENERIC_READ, share, nil, syscall.OPEN_EXISTING, 0, 0))
	t.Cleanup(func() { _ = syscall.CloseHandle(handle) })
}

func TestReadersDoNotEndARun(t *testing.T) {
	enter(t, map[string]string{"tune.toml": alone, "bot.cpp": source})
	tune(t, 0, "--games 8 --check-games 0 --out run")

	for _, name := range []string{"checkpoint.json", "games.jsonl", "tuned.json"} {
		hold(t, `run\`+name, syscall.FILE_SHARE_READ|syscall.FILE_SHARE_WRITE) // as Python and Go do
	}
	before := read(`run\checkpoint.json`) + read(`run\tuned.json`)
	tune(t, 0, "--resume run --games 100")
	for _, name := range []string{`run\checkpoint.json`, `run\tuned.json`} {
		if strings.Contains(before, read(name)) {
			t.Errorf("%s was not written", name)
		}
	}

	hold(t, `run\checkpoint.json`, syscall.FILE_SHARE_READ) // as .NET does
	before = read(`run\tuned.json`)
	tune(t, 0, "--resume run --games 200")
	if read(`run\tuned.json`) == before {
		t.Error("the run did not go on")
	}

	hold(t, "bot.cpp", syscall.FILE_SHARE_READ)
	expectText(t, tune(t, 1, `export --weights run\tuned.json --into bot.cpp --force`), "another program has it open")
}

func TestSlipsOfWindowsUsersAreExplained(t *testing.T) {
	enter(t, map[string]string{"bot.cpp": source, "bot.py": "print(1)\n"})
	for command, cure := range map[string]string{`["target\release\bot.exe"]`: "single quotes", `["bot.py"]`: "interpreter"} {
		write("tune.toml", strings.Replace(alone, "['bot.exe', '{seed}']", command, 1))
		output, _ := tuneOutput("match initial --games 1")
		expectText(t, output, cure)
	}
}
