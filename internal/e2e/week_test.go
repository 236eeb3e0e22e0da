package e2e

import (
	"math"
	"strconv"
	"strings"
	"testing"
)

// The week's bot loses by each weight's distance from its best value, and has a BONUS that each version raises.
const (
	weekConfig = `[bot]
source = ["main.cpp", "eval/*.h"]
build = ["g++", "-std=c++20", "-o", "{bot}", "main.cpp"]
command = ["{bot}", "{seed}"]
[referee]
command = ["{p1}"]
timeout = "10m" # games are held while the bot is rebuilt`
	weekMain = `#include <cstdio>
#include <cstdlib>
#include <string>
#include <unistd.h>
#include "eval/terms.h"
const double GREED = tune("greed", 0.5, 0, 1);
const double LUCK = tune("luck", 0.5, 0, 1);
const int BONUS = 100;
int main(int, char** argv) {
    while (access((std::string(getenv("OUTSIDE") ? getenv("OUTSIDE") : ".") + "/hold").c_str(), F_OK) == 0) usleep(1000);
    usleep(2000);
    printf("Score = %f\n", BONUS + atol(argv[1]) % 7 - 20 * miss(GREED, 0.9) - LUCK - terms());
}`
	weekTerms = `#pragma once
HELPER
const auto PST = tune_array("pst", {0, 0}, -5, 5);
inline double miss(double a, double b) { return a > b ? a - b : b - a; }
inline double terms() { return 2 * miss(PST[0], 3) + 2 * miss(PST[1], -2); }`
)

func TestLongAContestWeek(t *testing.T) {
	need(t, "g++")
	f := newFolder(t)
	f.write("main.cpp", weekMain)
	f.write("eval/terms.h", strings.Replace(weekTerms, "HELPER", f.tune("init", "main.cpp").ok().stdout(), 1))
	f.write("tune.toml", weekConfig)
	meanOf := func(bot string) float64 {
		return decode[ownOutcome](f.tune("match", bot, "--games", "7", "--json")).Mean
	}

	// Monday: the bot is edited and rebuilt while a run goes on, and the run is killed.
	run := f.start("tune", "--out", "mon", "--games", "300", "--check-games", "20", "--workers", "2")
	await(t, "a game", func() bool { return f.size("mon/games.jsonl") > 0 || run.ended() })
	f.write(outside+"hold", "")
	f.editOwn("main.cpp", "BONUS = 100;", "BONUS = 200")
	f.tune("save", "v1").exits(1).says("main.cpp:", "error")
	f.editOwn("main.cpp", "BONUS = 200", "BONUS = 200;")
	f.tune("save", "v1").ok().says("Building: g++", "saved:v1")
	played := f.size("mon/games.jsonl")
	f.remove(outside + "hold")
	await(t, "a game after the rebuild", func() bool { return f.size("mon/games.jsonl") > played || run.ended() })
	run.kill()
	f.tune("--resume", "mon").ok().says("main.cpp changed since", "against start: better")
	if log := f.read("mon/games.jsonl") + f.read("mon/check.jsonl"); strings.Contains(log, `"scores":[2`) || strings.Contains(log, `"scores":[19`) {
		t.Error("the run played the rebuilt bot")
	}
	if saving := f.tune("save", "v2", "--weights", "mon").ok(); strings.Contains(saving.stderr(), "Building") {
		t.Error("an unchanged bot was built again")
	}

	// Tuesday: a weight goes and a range narrows. The old run still resumes, and is the start of the next.
	f.editOwn("main.cpp", `tune("luck", 0.5, 0, 1)`, "0")
	f.editOwn("main.cpp", `"greed", 0.5, 0, 1`, `"greed", 0.5, 0, 0.6`)
	f.editOwn("main.cpp", "BONUS = 200", "BONUS = 300")
	f.tune("--resume", "mon", "--games", "340").ok()
	f.tuneOwn("tue", "100", "--from", "mon").ok().says("luck", "greed")
	f.tune("save", "v3", "--weights", "tue").ok()
	f.tune("save", "v3").exits(2).says("--force")
	v1, v2, v3 := meanOf("saved:v1"), meanOf("saved:v2"), meanOf("saved:v3")
	if !(170 < v1 && v1+10 < v2 && v2 < 210 && 280 < v3) {
		t.Errorf("the versions score %v, %v and %v", v1, v2, v3)
	}
	var ranked []string
	for _, bot := range decode[struct{ Bots []struct{ Name string } }](f.tune("league", "--games", "12", "--json")).Bots {
		ranked = append(ranked, bot.Name)
	}
	if got := strings.Join(ranked, " "); got != "saved:v3 saved:v2 saved:v1" {
		t.Errorf("the league ranks %s", got)
	}

	// Sunday: both files get the weights, and the copy plays as they do with nothing beside it.
	f.tune("export", "--weights", "saved:v3", "--games", "20").ok().says("+++ main.cpp", "+++ eval/terms.h")
	f.expectOwnWeights(f.ownWeights("tue"))
	f.tune("export", "-o", "main.cpp").exits(2).says("part of the bot")
	f.tune("export", "-o", "submit.cpp").ok()
	site, w := newFolder(t), f.ownWeights()
	site.write("submit.cpp", f.read("submit.cpp"))
	site.runLine("g++ -std=c++20 -Wall -Werror -o bot submit.cpp")
	site.env = []string{"WEIGHT_greed=0", "WEIGHT_pst_0=-5"}
	score, _ := strconv.ParseFloat(strings.Fields(site.runLine("./bot 7").stdout())[2], 64)
	if want := 300 - 20*(0.9-w["greed"]) - 2*math.Abs(w["pst_0"]-3) - 2*math.Abs(w["pst_1"]+2); math.Abs(score-want) > 1e-5 {
		t.Errorf("the submission scores %v, want %v", score, want)
	}
}
