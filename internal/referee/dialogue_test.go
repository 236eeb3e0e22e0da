//go:build unix

package referee

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"bottune/internal/config"
	"bottune/internal/scores"
	"bottune/tuner"
)

// askEach gives each bot the seed, and notes its answer in a, b and c.
const askEach = `read _ seed; read _ seats
for k in $(seq 0 $((seats - 1))); do printf '###Input %d\n%d\n' $k $seed; done
echo "###Output 0 1"; read a; echo "###Output 1 1"; read b
if [ $seats = 3 ]; then echo "###Output 2 1"; read c; fi
`

// dialogueBot answers with its weight plus the seed; with a weight of 0 it crashes, and with 1 it hangs.
var dialogueBot = shell(`read seed; case $WEIGHT_Greed in 0) echo oops >&2; exit 3;; 1) sleep 600;; esac; echo $((WEIGHT_Greed + seed))`)

func TestTheOldDialogue(t *testing.T) {
	for _, c := range []struct {
		script  string
		greeds  []float64
		scores  []float64
		faults  string
		failure string
	}{
		{script: `[ "$a $b" = "12 13" ] && echo "###End 1 0"`, greeds: []float64{5, 6}, scores: []float64{1, 2}},
		{script: `printf '###End 1 02\r\n'`, greeds: []float64{5, 6, 7}, scores: []float64{2, 3, 2}},
		{script: `echo "###Error 0 InvalidInput"; echo "###End 1 0"`, greeds: []float64{5, 6}, scores: []float64{1, 2}, faults: "0 reported"},
		{script: `echo "###Error 1 Lost" >&2; echo "###End 0 1"`, greeds: []float64{5, 6}, scores: []float64{2, 1}, faults: "1 reported"},
		{script: `echo "###End 0 1"`, greeds: []float64{0, 6}, scores: []float64{0, 2}, faults: "0 no-start"},
		{script: `[ "$b,$c" = ,14 ] && echo "###End 1 2 0"`, greeds: []float64{5, 0, 7}, scores: []float64{1, 0, 2}, faults: "1 no-start"},
		{script: `echo "###End 0 1"`, greeds: []float64{1, 6}, scores: []float64{0, 2}, faults: "0 timeout"},
		{script: `echo no map >&2; exit 1`, greeds: []float64{5, 6}, failure: "no map"},
		{script: `echo "###End 0 2"`, greeds: []float64{5, 6}, failure: "no ranking"},
		{script: `echo "###Output 2 1"`, greeds: []float64{5, 6}, failure: "no command"},
	} {
		spec := newSpec(t, shell(askEach+c.script), dialogueBot)
		spec.Referee.Output, spec.Referee.Seats, spec.Referee.TurnSeconds = scores.OldBrutaltester, len(c.greeds), 100
		if c.faults == "0 timeout" {
			spec.Referee.TurnSeconds = 0.01
		}
		got := play(t, newPlayer(t, spec), newJob(c.greeds...))
		faults := ""
		for _, fault := range got.Faults {
			faults += fmt.Sprint(fault.Seat, " ", fault.Cause)
		}
		if !slices.Equal(got.Scores, c.scores) || faults != c.faults || !strings.Contains(got.Failure, c.failure) {
			t.Errorf("%s with %v: got %+v", c.script, c.greeds, got)
		}
	}
}

func TestARefereeThatSkipsOneLineGetsNoSeedLine(t *testing.T) {
	const script = `read start; for k in 0 1; do echo "###Input $k"; echo go; done
echo "###Output 0 2"; read a; read b; echo "###Output 1 2"; read c; read d
[ "$a $b $c $d" = "5 5 6 6" ] && echo "###End 0 1"`
	spec := newSpec(t, shell(script), shell(`read go; echo $WEIGHT_Greed; echo $WEIGHT_Greed`))
	spec.Referee.Output, spec.Referee.Seats, spec.Referee.TurnSeconds = scores.OldBrutaltester, 2, 100
	player := newPlayer(t, spec)
	for range 2 {
		got := play(t, player, newJob(5, 6))
		if !slices.Equal(got.Scores, []float64{2, 1}) || !strings.Contains(got.Details.Doubt, "send_seed") {
			t.Errorf("got %+v", got)
		}
	}
}

func TestAnEndlessDialogueIsAFailure(t *testing.T) {
	spec := newSpec(t, shell(`while :; do echo "###Input 0"; sleep 0.02; done`), dialogueBot)
	spec.Referee.Output, spec.Referee.Seats, spec.Referee.Seconds, spec.Referee.TurnSeconds = scores.OldBrutaltester, 2, 0.2, 100
	if got := play(t, newPlayer(t, spec), newJob(5, 6)); !strings.Contains(got.Failure, "did not end within") {
		t.Errorf("got %+v", got)
	}
}

func TestEightSeats(t *testing.T) {
	greeds := []float64{8, 7, 6, 5, 4, 3, 2, 1}
	spec := newSpec(t, shell(runEach, strings.Fields("{p1} {p2} {p3} {p4} {p5} {p6} {p7} {p8}")...), []string{"echo", "{greed}"})
	if got := play(t, newPlayer(t, spec), newJob(greeds...)); !slices.Equal(got.Scores, greeds) {
		t.Errorf("got %+v", got)
	}
}

func TestOnlyACheckPlaysWithTheCheckTable(t *testing.T) {
	spec := newSpec(t, shell(runEach, "{p1}", "{p2}"), shell(`echo 1$LIMIT`))
	spec.Check = config.CheckSpec{Env: []string{"LIMIT=8"}, Command: shell(`$1; echo 5$($2)`, "{p1}", "{p2}")}
	player, job := newPlayer(t, spec), newJob(1, 2)
	for stage, want := range map[tuner.Stage][]float64{tuner.Tuning: {1, 1}, tuner.Matching: {1, 1}, tuner.Checking: {18, 518}} {
		job.Stage = stage
		if got := play(t, player, job); !slices.Equal(got.Scores, want) {
			t.Errorf("%s: got %+v", stage, got)
		}
	}
}
