package e2e

import (
	"slices"
	"strings"
	"testing"
)

// Each program switches to a locale with a decimal comma, where its language has such a thing,
// and prints its weights in thousandths.
var helperPrograms = []struct{ source, text, build, run string }{
	{"bot.cpp", `HELPER
#include <cstdio>
struct Comma : std::numpunct<char> { char do_decimal_point() const { return ','; } };
int main() {
    std::locale::global(std::locale(std::locale(), new Comma));
    printf("%d %d %d", int(1000 * tune("aggression", 0.5, 0, 1)), tune_int("depth", 3, -9, 9), int(1000 * tune_log("rate", 1, 0.1, 10)));
    const auto pst = tune_array("pst", {4, 9}, -9, 9);
    printf(" %d %d", int(10 * pst[1]), tune_choice("plan", 0, 0, 3));
}`, "g++ -std=c++11 -Wall -Wextra -Werror -o bot bot.cpp", "./bot"},
	{"bot.rs", `HELPER
fn main() { print!("{} {} {}", 1000.0 * tune("aggression", 0.5, 0, 1), tune_int("depth", 3, -9, 9), 1000.0 * tune_log("rate", 1, 0.1, 10));
    print!(" {} {}", 10.0 * tune_array("pst", [4, 9], -9, 9)[1], tune_choice("plan", 0, 0, 3)); }`,
		"rustc -D warnings --edition=2021 bot.rs", "./bot"},
	{"bot.py", `HELPER
print(int(1000 * tune("aggression", 0.5, 0, 1)), tune_int("depth", 3, -9, 9), int(1000 * tune_log("rate", 1, 0.1, 10)),
    int(10 * tune_array("pst", [4, 9], -9, 9)[1]), tune_choice("plan", 0, 0, 3))`, "", "python3 bot.py"},
	{"bot.go", `package main
import ("fmt"; "os"; "strconv")
HELPER
func main() { fmt.Println(1000*tune("aggression", 0.5, 0, 1), tuneInt("depth", 3, -9, 9), 1000*tuneLog("rate", 1, 0.1, 10),
    10*tuneArray("pst", []float64{4, 9}, -9, 9)[1], tuneChoice("plan", 0, 0, 3)) }`, "go build -o bot bot.go", "./bot"},
	{"bot.java", `class Player {
HELPER
public static void main(String[] args) {
    java.util.Locale.setDefault(java.util.Locale.GERMANY);
    System.out.print((int) (1000 * tune("aggression", 0.5, 0, 1)) + " " + tuneInt("depth", 3, -9, 9) + " " + (int) (1000 * tuneLog("rate", 1, 0.1, 10)));
    System.out.print(" " + (int) (10 * tuneArray("pst", new double[] {4, 9}, -9, 9)[1]) + " " + tuneChoice("plan", 0, 0, 3));
}}`, "javac -d classes bot.java", "java -cp classes Player"},
	{"bot.cs", `class Player {
HELPER
static void Main() {
    System.Threading.Thread.CurrentThread.CurrentCulture = new System.Globalization.CultureInfo("de-DE");
    System.Console.Write(1000 * tune("aggression", 0.5, 0, 1) + " " + tuneInt("depth", 3, -9, 9) + " " + 1000 * tuneLog("rate", 1, 0.1, 10));
    System.Console.Write(" " + 10 * tuneArray("pst", new double[] {4, 9}, -9, 9)[1] + " " + tuneChoice("plan", 0, 0, 3));
}}`, "mcs -out:bot.exe bot.cs", "mono bot.exe"},
	{"bot.js", `HELPER
process.stdout.write([1000 * tune("aggression", 0.5, 0, 1), tuneInt("depth", 3, -9, 9), 1000 * tuneLog("rate", 1, 0.1, 10),
    10 * tuneArray("pst", [4, 9], -9, 9)[1], tuneChoice("plan", 0, 0, 3)].join(" "));`, "", "node bot.js"},
}

func TestLongInitHelpersReadTheirWeights(t *testing.T) {
	t.Parallel()
	for _, program := range helperPrograms {
		t.Run(program.source, func(t *testing.T) {
			f := newFolder(t)
			f.write(program.source, program.text)
			helper := f.tune("init").ok().says("for " + program.source).stdout()
			f.write(program.source, strings.Replace(program.text, "HELPER", helper, 1))
			build := func() {
				if program.build != "" {
					f.runLine(program.build)
				}
			}
			expect := func(want string, env ...string) {
				t.Helper()
				with := &folder{t: t, dir: f.dir, env: append(env, "LC_ALL=de_DE.UTF-8")}
				if got := strings.TrimSpace(with.runLine(program.run).stdout()); got != want {
					t.Errorf("with %v it printed %q, want %q", env, got, want)
				}
			}
			build()
			expect("500 3 1000 90 0")
			expect("0 -2 2500 -15 2", "WEIGHT_aggression=0", "WEIGHT_depth=-2", "WEIGHT_rate=2.5", "WEIGHT_pst_1=-1.5", "WEIGHT_plan=2")

			f.write("new.json", `{"aggression": 1, "depth": -7, "rate": 0.125, "pst_1": 0.5, "plan": 3}`)
			f.tune("export", "--weights", "new.json", "--into", program.source, "--force").ok()
			build()
			expect("1000 -7 125 5 3")

			f.tune("export", "-o", "plain").ok()
			f.write(program.source, f.read("plain"))
			build()
			expect("1000 -7 125 5 3", "WEIGHT_aggression=0", "WEIGHT_pst_1=-1.5")
		})
	}
}

func TestInitLeavesABotThatRuns(t *testing.T) {
	for language, tool := range map[string]string{"cpp": "g++", "rust": "rustc", "python": "python3", "go": "go", "java": "javac", "csharp": "mcs", "javascript": "node"} {
		t.Run(language, func(t *testing.T) {
			need(t, tool)
			f := newFolder(t)
			f.tune("init", "--lang", language).ok().says("1. Try it: tune check")
			f.write("bold.json", `{"aggression": 0.7}`)
			if played := decode[struct{ Gain struct{ Mean float64 } }](f.tune("match", "bold.json", "initial", "--games", "2", "--json")); played.Gain.Mean < 0.1 {
				t.Errorf("the better weight gains %v", played.Gain.Mean)
			}
		})
	}
}

func TestInitGivesJavaScriptTheContestsReadline(t *testing.T) {
	need(t, "node")
	f := newFolder(t)
	f.write("bot.js", `for (let line; (line = readline()) !== null; ) print("<" + line + ">")`)
	f.tune("init").ok().says("readline.cjs")
	if want := `command = ["node", "-r", "./readline.cjs", "bot.js"]`; !strings.Contains(f.read("tune.toml"), want) {
		t.Errorf("the config lacks %s", want)
	}
	if got := f.start("sh", "-c", `printf 'é\r\n\nend' | node -r ./readline.cjs bot.js`).ok().stdout(); got != "<é>\n<>\n<end>\n" {
		t.Errorf("it read %q", got)
	}
}

func TestInitGuessesFromTheFolder(t *testing.T) {
	const declaring = `tune("a", 0.5, 0, 1)`
	for _, c := range []struct {
		files map[string]string
		args  []string
		want  []string // lines of the config
	}{
		{map[string]string{"main.py": "", "my \"best\".cpp": declaring}, nil,
			[]string{`build = ["g++", "-std=c++20", "-O2", "-o", "{bot}", "my \"best\".cpp"]`, `command = ["{bot}", "{seed}"]`}},
		{map[string]string{"main.cpp": `#include "eval.h"`, "eval.h": "", "eval.cpp": "#include \"eval.h\"\n" + declaring}, nil,
			[]string{`source = ["main.cpp", "eval.cpp"]`, `build = ["g++", "-std=c++20", "-O2", "-o", "{bot}", "main.cpp", "eval.cpp"]`}},
		{map[string]string{"a.cpp": declaring, "b.py": declaring}, []string{"--lang", "Py", "--game", "Snake"},
			[]string{`game = "snake"`, `command = ["python3", "b.py"]`}},
		{map[string]string{"src/main.rs": declaring, "Cargo.toml": "[package]\nname = 'ant'", "cg.jar": ""}, []string{"src/main.rs"},
			[]string{`command = ["./target/release/ant"]`, `command = ["java", "--add-opens", "java.base/java.lang=ALL-UNNAMED", "-jar", "cg.jar", "-p1", "{p1}", "-p2", "{p2}", "-d", "seed={seed}"]`}},
		{map[string]string{"referee.py": "", "x.cs": declaring, "Ant.csproj": ""}, nil,
			[]string{`command = ["dotnet", "{bot}/Ant.dll"]`, `command = ["python3", "referee.py", "-p1", "{p1}", "-p2", "{p2}", "-d", "seed={seed}"]`}},
	} {
		f := newFolder(t)
		for name, text := range c.files {
			f.write(name, text)
		}
		f.tune(append([]string{"init"}, c.args...)...).ok().says("tune check")
		for _, line := range c.want {
			if !slices.Contains(strings.Split(f.read("tune.toml"), "\n"), line) {
				t.Errorf("the config lacks %s:\n%s", line, f.read("tune.toml"))
			}
		}
		f.expectOwnWeights(map[string]float64{"a": 0.5}, "initial")
	}
}

func TestInitTakesNoNegativeScoreForAFailureExceptCodinGames(t *testing.T) {
	const bot = `tune("a", 0.5, 0, 1)`
	f := newFolder(t)
	f.write("bot.py", bot)
	f.write("referee", "#!/bin/sh\necho 5 -5\n")
	f.tune("init", "bot.py").ok()
	if match := f.tune("match", "initial", "--games", "2"); match.cmd.ProcessState.Success() {
		t.Errorf("the match guessed what -5 means:\n%s", match.stdout())
	} else {
		match.says("invalid = []")
	}

	f = newFolder(t)
	f.write("bot.py", bot)
	f.write("referee.jar", "")
	f.tune("init", "bot.py").ok()
	if !strings.Contains(f.read("tune.toml"), "\ninvalid = [-1]") {
		t.Errorf("the config lacks CodinGame's score for a failure:\n%s", f.read("tune.toml"))
	}
}

func TestInitReplacesNothing(t *testing.T) {
	f := newFolder(t)
	f.tune("init", "--lang", "pyton").exits(2).says(`did you mean "python"`)
	f.tune("init", "--game", "chess").exits(2).says("your own referee")
	f.tune("init", "bot.kt").exits(2).says("--lang")
	if f.has("tune.toml") {
		t.Fatal("a refused init wrote a config")
	}
	f.write("tune.toml", "mine")
	f.tune("init", "--lang", "c#").exits(2).says("exists already", "InvariantCulture")
	if got := f.read("tune.toml"); got != "mine" {
		t.Errorf("the config is now %q", got)
	}
}
