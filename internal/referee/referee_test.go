//go:build unix

package referee

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"bottune/internal/config"
	"bottune/internal/process"
	"bottune/tuner"
	"bottune/weights"
)

func TestMain(m *testing.M) {
	process.Hook()
	defer process.Shutdown()
	m.Run()
}

func newSpec(t testing.TB, referee, bot []string) *config.Spec {
	return &config.Spec{
		Dir: t.TempDir(), Referee: &config.RefereeSpec{Command: referee, Seconds: 300}, Bot: config.BotSpec{Command: bot},
		Weights: weights.Table{{Name: "Greed", Max: 100}},
	}
}

func shell(script string, args ...string) []string {
	return append([]string{"sh", "-c", script, "sh"}, args...)
}

func newJob(greeds ...float64) tuner.Job {
	job := tuner.Job{Seed: 7}
	for _, greed := range greeds {
		job.Seats = append(job.Seats, tuner.Bot{Weights: []float64{greed}})
	}
	return job
}

func newPlayer(t testing.TB, spec *config.Spec) tuner.Player {
	t.Helper()
	game, err := Open("", spec)
	if err != nil {
		t.Fatal(err)
	}
	return game.NewPlayer(1)
}

func play(t *testing.T, player tuner.Player, job tuner.Job) tuner.Result {
	t.Helper()
	result, err := player.Play(t.Context(), job)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

// runEach starts its bots as brutaltester's referees do: with one environment, splitting each command at blanks.
const runEach = `cd /; for bot; do $bot; done`

func TestEachSeatGetsItsOwnWeights(t *testing.T) {
	t.Setenv("WEIGHT_Greed", "99") // the user's shell must not reach the bots
	for way, bot := range map[string][]string{
		"variable": shell(`echo $WEIGHT_Greed`),
		"argument": {"echo", "{greed}"},
		"file":     {"sed", "-n", `s/.*"Greed": //p`, "{weights}"},
	} {
		for seats := 2; seats <= 4; seats++ {
			player := newPlayer(t, newSpec(t, shell(runEach, []string{"{p1}", "{p2}", "{p3}", "{p4}"}[:seats]...), bot))
			for _, greeds := range [][]float64{{0.25, 2, 30, 0.00001}, {4, 3, 2, 1}} {
				if got := play(t, player, newJob(greeds[:seats]...)); !slices.Equal(got.Scores, greeds[:seats]) {
					t.Errorf("by %s, the weights %v gave %+v", way, greeds[:seats], got)
				}
			}
		}
	}
}

func TestAnOutsideOpponentGetsNoWeights(t *testing.T) {
	bot := shell(`echo ${WEIGHT_Greed:-0}`)
	spec, job := newSpec(t, shell(runEach, "{p1}", "{p2}"), bot), newJob(5, 6)
	job.Seats[1] = tuner.Bot{Command: bot, Dir: spec.Dir}
	if got := play(t, newPlayer(t, spec), job); !slices.Equal(got.Scores, []float64{5, 0}) {
		t.Errorf("got %+v", got)
	}
}

func TestArgumentsNeverMeetAShell(t *testing.T) {
	odd := []string{"two words", "$(touch hit)", "; touch hit", `C:\new\"bot"`, "*", "", "${seed}", "{print}", "é'"}
	spec := newSpec(t, shell(runEach, "{p1}"), append([]string{"./my bot; $x", "--greed={Greed} {seed}"}, odd...))
	spec.Dir = filepath.Join(spec.Dir, "a folder & 'more'")
	if err := os.Mkdir(spec.Dir, 0o777); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(filepath.Join(spec.Dir, "my bot; $x"), []byte("#!/bin/sh\nprintf '%s\\n' \"$@\" > \"$ARGS\"; echo 1"), 0o755); err != nil {
		t.Fatal(err)
	}
	t.Setenv("ARGS", filepath.Join(spec.Dir, "args"))
	result := play(t, newPlayer(t, spec), newJob(0.5))
	got, _ := os.ReadFile(filepath.Join(spec.Dir, "args"))
	if want := "--greed=0.5 7\n" + strings.Join(odd, "\n") + "\n"; string(got) != want {
		t.Errorf("the bot got %q, want %q; %+v", got, want, result)
	}
}

func TestTheWeightsFileIsAWeightsFile(t *testing.T) {
	spec := newSpec(t, shell(`cp "$1" "$SEEN"; echo 1`, "{weights}"), nil)
	t.Setenv("SEEN", filepath.Join(spec.Dir, "seen.json"))
	play(t, newPlayer(t, spec), newJob(1.5))
	var seen struct{ Weights map[string]float64 }
	data, _ := os.ReadFile(filepath.Join(spec.Dir, "seen.json"))
	if err := json.Unmarshal(data, &seen); err != nil || seen.Weights["Greed"] != 1.5 {
		t.Errorf("got %s, %v", data, err)
	}
}

func TestAFailedRefereeIsNeverADraw(t *testing.T) {
	for script, want := range map[string]string{
		`true`: "did not print 2 scores",
		`echo 0; echo 0; echo no map >&2; exit 3`: "exit status 3; its stderr ends:\n    no map",
		`echo 0; echo 0; kill -KILL $$`:           "killed",
		`echo -1; echo -1`:                        "every bot failed",
	} {
		spec := newSpec(t, shell(script, "{p1}", "{p2}"), []string{"true"})
		spec.Referee.Invalid = []float64{-1}
		got := play(t, newPlayer(t, spec), newJob(1, 2))
		if got.Scores != nil || !strings.Contains(got.Failure, want) {
			t.Errorf("%s: got %+v, want %q", script, got, want)
		}
	}
}

func TestAChattyRefereeIsNotBlocked(t *testing.T) {
	const script = `yes noise | head -c 3000000 >&2; yes noise | head -c 3000000; echo; echo 5`
	if got := play(t, newPlayer(t, newSpec(t, shell(script), nil)), newJob(1)); !slices.Equal(got.Scores, []float64{5}) {
		t.Errorf("got %+v", got)
	}
}

func TestCommandsThatCannotWorkAreRefused(t *testing.T) {
	bot := []string{"./bot"}
	for want, spec := range map[string]*config.Spec{
		"has {p2} but no {p1}":          newSpec(t, []string{"x", "{p2}"}, bot),
		"the [bot] needs a command":     newSpec(t, []string{"x", "{p1}"}, nil),
		"seats are {p1} to {p8}":        newSpec(t, []string{"x", "{p0}", "{p1}"}, bot),
		"did you mean {seed}":           newSpec(t, []string{"x", "{seeed}"}, bot),
		"did you mean {greed}":          newSpec(t, []string{"x", "{p1}"}, []string{"./bot", "{gread}"}),
		"each seat has its own weights": newSpec(t, []string{"x", "{p1}", "{p2}", "{greed}"}, bot),
	} {
		if _, err := Open("", spec); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestALauncherStartsItsBotUnderAnyName(t *testing.T) {
	for _, how := range []string{"ln -s", "cp", "mv"} {
		script := `for bot; do d=$(mktemp -d); ` + how + ` "$bot" $d/a.out; $d/a.out; rm -r $d; done`
		player := newPlayer(t, newSpec(t, shell(script, "{p1}", "{p2}"), []string{"echo", "{greed}"}))
		for _, greeds := range [][]float64{{1, 2}, {4, 3}} {
			if got := play(t, player, newJob(greeds...)); !slices.Equal(got.Scores, greeds) {
				t.Errorf("after %s: %+v", how, got)
			}
		}
	}
}

func TestAScoreIsFoundAnywhereInALongOutput(t *testing.T) {
	const log = `yes "turn 7 of 300" | head -c 4200000; `
	for _, c := range []struct {
		script, pattern string
		want            []float64
	}{
		{`echo Score = 5; ` + log, "", []float64{5}},
		{log + `echo Score = 5; ` + log, "", []float64{5}},
		{`exec >&2; ` + log + `echo points 5; ` + log, `points (\d+)`, []float64{5}},
		{log + `echo 5; echo 3; ` + log + `: {p1} {p2}`, "", []float64{5, 3}},
	} {
		spec := newSpec(t, shell(c.script), []string{"true"})
		spec.Referee.Pattern = c.pattern
		got := play(t, newPlayer(t, spec), newJob(c.want...))
		if !slices.Equal(got.Scores, c.want) {
			t.Errorf("%s: got %.300s", c.script, fmt.Sprint(got))
		}
	}
}
