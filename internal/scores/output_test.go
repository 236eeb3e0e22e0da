package scores

import (
	"math"
	"slices"
	"strings"
	"testing"

	"bottune/internal/process"
	"bottune/tuner"
)

var (
	score        = Format{}
	brutaltester = Format{Output: BrutaltesterOutput}
	psyleague    = Format{Output: PsyleagueOutput}
)

var outputs = []struct {
	referee        Format
	seats          int
	stdout, stderr string
	scores         []float64
	failed         []int  // seats
	err            string // instead of scores
}{
	{referee: score, seats: 1, stdout: "turn 3\nScore = 1234\ndone\n", scores: []float64{1234}},
	{referee: score, seats: 1, stdout: "cost=-1.5e3.\r\n", scores: []float64{-1500}},
	{referee: score, seats: 1, stdout: "score: −5", scores: []float64{-5}},
	{referee: score, seats: 1, stdout: "\x1b[1;32m0\x1b[0m for player1, info", scores: []float64{0}},
	{referee: score, seats: 1, stdout: "7", stderr: "took 12 ms", scores: []float64{7}},
	{referee: score, seats: 1, stderr: "result 8", scores: []float64{8}},
	{referee: score, seats: 1, stdout: "3 4\n5 6\n", stderr: "Score = 99\n1.2 s", scores: []float64{99}},
	{referee: Format{Pattern: `^points (\S+)$`}, seats: 1, stdout: "points 1\r\npoints 2\r\nin 30 ms", scores: []float64{2}},
	{referee: Format{Pattern: `points (\S+)`}, seats: 1, stdout: "30", err: "no match"},
	{referee: score, seats: 1, err: "no number"},
	{referee: score, seats: 1, stdout: "turn 3\nscore NaN", err: "no usable score"},
	{referee: score, seats: 1, stdout: "turn 3\nscore -inf", err: "no usable score"},
	{referee: score, seats: 1, stdout: "12,5", err: "no usable score"},
	{referee: score, seats: 1, stdout: "1e300", err: "limit"},

	{referee: brutaltester, seats: 2, stdout: "WARNING: 1\n42\n10\r\n\r\n7\r\nseed=5\n", scores: []float64{10, 7}},
	{referee: brutaltester, seats: 4, stdout: "1\n-1\n3\n0", scores: []float64{1, -1, 3, 0}, failed: []int{1}},
	{referee: Format{Minimize: true}, seats: 2, stdout: "-1\n5", scores: []float64{11, 5}, failed: []int{0}},
	{referee: brutaltester, seats: 2, err: "did not print 2 scores"},
	{referee: brutaltester, seats: 2, stdout: "3\nException\n4\n", err: "did not print 2 scores"},
	{referee: brutaltester, seats: 2, stdout: "3\nNaN\n", err: "did not print 2 scores"},
	{referee: brutaltester, seats: 2, stdout: `{"ranks": [0, 1]}`, err: "psyleague"},

	{referee: psyleague, seats: 2, stdout: `{"ranks": [1, 0], "errors": [0, 0], "test_data": {}}`, scores: []float64{-1, 0}},
	{referee: psyleague, seats: 2, stdout: "[INFO] go\n{\n{\"ranks\": [0, 0]}\n{\"time\": 3}\n[done", scores: []float64{0, 0}},
	{referee: psyleague, seats: 3, stdout: "[\n {\"ranks\": [0, 1, 2]},\n {\"ranks\": [2, 0, 1]}\n]", scores: []float64{-1, -0.5, -1.5}},
	{referee: psyleague, seats: 2, stdout: `{"ranks": [0, 1], "errors": [true, false]}`, scores: []float64{-2, -1}, failed: []int{0}},
	{referee: psyleague, seats: 2, stdout: `{'ranks': [0, 1]}`, err: "no JSON"},
	{referee: psyleague, seats: 2, stdout: `{"ranks": [null, null]}`, err: "no usable rank"},
	{referee: psyleague, seats: 2, stdout: `{"ranks": [0]}`, err: "1 ranks"},
	{referee: psyleague, seats: 2, stdout: `[{"ranks": [0, 1]}, {}]`, err: "0 ranks"},
	{referee: psyleague, seats: 2, stdout: strings.Repeat("[\n", process.MaxOutput/2), err: "no JSON"},
}

func read(t *testing.T, referee Format, seats int, stdout, stderr string) (tuner.Result, error) {
	t.Helper()
	reader, err := NewReader(referee, seats)
	if err != nil {
		t.Fatal(err)
	}
	return reader(process.Output{Stdout: stdout, Stderr: stderr})
}

func TestRefereeOutputs(t *testing.T) {
	for _, o := range outputs {
		result, err := read(t, o.referee, o.seats, o.stdout, o.stderr)
		var failed []int
		for _, fault := range result.Faults {
			failed = append(failed, fault.Seat)
		}
		if (err != nil) != (o.err != "") || err != nil && !strings.Contains(err.Error(), o.err) ||
			!slices.Equal(result.Scores, o.scores) || !slices.Equal(failed, o.failed) {
			t.Errorf("%.80q: got %+v, %v", o.stdout, result, err)
		}
	}
}

// Any output gives an error, or a finite score for each seat, with no failed bot ahead of a sound one.
func FuzzRefereeOutput(f *testing.F) {
	for _, o := range outputs[:len(outputs)-1] {
		f.Add(o.stdout, o.stderr, uint8(o.seats-1), o.referee.Minimize)
	}
	f.Fuzz(func(t *testing.T, stdout, stderr string, more uint8, minimize bool) {
		seats := 1 + int(more)%4
		referees := []Format{{Minimize: minimize}, psyleague}
		if seats == 1 {
			referees[1] = Format{Pattern: `= *(\S*)|none`}
		}
		for _, referee := range referees {
			result, err := read(t, referee, seats, stdout, stderr)
			if err != nil {
				continue
			}
			if len(result.Scores) != seats || slices.ContainsFunc(result.Scores, func(s float64) bool { return math.IsNaN(s * s * 0) }) {
				t.Fatalf("%+v read %+v for %d seats", referee, result, seats)
			}
			if referee.Output == "" && len(result.Faults) == 1 { // a list of ranks is a mean over games
				expectLast(t, result, referee.Minimize)
			}
		}
	})
}

func expectLast(t *testing.T, result tuner.Result, minimize bool) {
	failed := result.Faults[0].Seat
	for seat, score := range result.Scores {
		if seat != failed && (score == result.Scores[failed] || score < result.Scores[failed] != minimize) {
			t.Fatalf("the failed seat is not last in %+v", result)
		}
	}
}
