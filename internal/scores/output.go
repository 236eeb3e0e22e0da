// Package scores reads a game's result from what a referee or tester printed.
package scores

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"

	"bottune/internal/document"
	"bottune/internal/process"
	"bottune/tuner"
)

// A Format says how a referee's output is read.
type Format struct {
	Output   string `json:"output,omitempty"`
	Pattern  string `json:"pattern,omitempty"`
	Minimize bool   `json:"minimize,omitempty"`
}

// The forms of a referee's output.
const (
	ScoreOutput        = "score"
	BrutaltesterOutput = "brutaltester"
	PsyleagueOutput    = "psyleague"
)

// A Reader finds a game's result in what a referee printed. Its error reads on from "the referee".
type Reader func(process.Output) (tuner.Result, error)

// maxScore keeps sums and squares of scores finite.
const maxScore = 1e100

// NewReader returns the reader of a format, for a game of so many seats.
func NewReader(referee Format, seats int) (Reader, error) {
	output := referee.Output
	if seats == 1 {
		output = cmp.Or(output, ScoreOutput)
	}
	switch {
	case output == ScoreOutput && seats > 1:
		return nil, fmt.Errorf(`the [referee] has %d seats, and output = "score" is for one; use brutaltester or psyleague`, seats)
	case output == ScoreOutput:
		return scoreReader(referee.Pattern)
	case referee.Pattern != "":
		return nil, errors.New(`the [referee]'s pattern needs output = "score"`)
	case output != PsyleagueOutput:
		return func(o process.Output) (tuner.Result, error) {
			return readBrutaltester(o.Stdout, seats, referee.Minimize)
		}, nil
	case seats == 1 || referee.Minimize:
		return nil, errors.New(`output = "psyleague" ranks two or more seats, 0 being best, so it needs {p1} and {p2}, and no goal = "min"`)
	}
	return func(o process.Output) (tuner.Result, error) { return readPsyleague(o.Stdout, seats) }, nil
}

var (
	// anyNumber takes in NaN and commas too, so that they fail rather than yield some other number.
	anyNumber   = regexp.MustCompile(`(?i)(?:^|[^\w.])([-+]?(?:(?:\d+(?:[,_]\d+)*\.?\d*|\.\d+)(?:e[-+]?\d+)?|(?:nan|inf|infinity)\b))`)
	testerScore = regexp.MustCompile(`(?m)^Score = (\S+)\s*$`)
	colourCode  = regexp.MustCompile(`\x1b\[[\d;]*m`)
)

func scoreReader(expression string) (Reader, error) {
	find, wanted := lastNumber, "number"
	if expression != "" {
		pattern, err := regexp.Compile("(?m)" + expression)
		if err != nil {
			return nil, err
		}
		find, wanted = func(text string) (string, bool) { return lastCapture(pattern, text) }, "match for the pattern"
	}
	return func(o process.Output) (tuner.Result, error) {
		stdout, stderr := plain(o.Stdout), plain(o.Stderr)
		text, found := "", false
		if expression == "" && !strings.Contains(strings.ToLower(stdout), "score") {
			// AtCoder's testers print the bot's answer on stdout, and the score on stderr.
			text, found = lastCapture(testerScore, stderr)
		}
		for _, stream := range []string{stdout, stderr} {
			if !found {
				text, found = find(stream)
			}
		}
		if !found {
			return tuner.Result{}, fmt.Errorf("printed no score: its output has no %s", wanted)
		}
		score, err := parseScore(text)
		if err != nil {
			return tuner.Result{}, fmt.Errorf("printed no usable score: %w", err)
		}
		return tuner.Result{Scores: []float64{score}}, nil
	}, nil
}

// plainSigns undoes Windows line ends, a byte order mark, and the minus sign of some locales.
var plainSigns = strings.NewReplacer("\r\n", "\n", "\ufeff", "", "\u2212", "-")

func plain(output string) string {
	return colourCode.ReplaceAllString(plainSigns.Replace(output), "")
}

// lastNumber goes through the lines from the end, as a long answer may come before the score.
func lastNumber(text string) (string, bool) {
	for text != "" {
		start := strings.LastIndexByte(text, '\n')
		if number, found := lastCapture(anyNumber, text[start+1:]); found {
			return number, true
		}
		text = text[:max(0, start)]
	}
	return "", false
}

func lastCapture(pattern *regexp.Regexp, text string) (string, bool) {
	matches := pattern.FindAllStringSubmatch(text, -1)
	if len(matches) == 0 || len(matches[0]) < 2 {
		return "", false
	}
	return matches[len(matches)-1][1], true
}

func parseScore(text string) (float64, error) {
	score, err := document.ParseFloat(text)
	if err == nil && math.Abs(score) > maxScore {
		err = fmt.Errorf("%v is beyond the limit of %v", score, maxScore)
	}
	return score, err
}

// readBrutaltester takes the last run of lines that hold only a number: noise may come before it, and the seed after.
func readBrutaltester(stdout string, seats int, minimize bool) (tuner.Result, error) {
	var run, scores []float64
	for line := range strings.Lines(plain(stdout)) {
		if score, err := parseScore(line); err == nil {
			if run = append(run, score); len(run) >= seats {
				scores = run[len(run)-seats:]
			}
		} else if strings.TrimSpace(line) != "" {
			run = nil
		}
	}
	if scores == nil && strings.Contains(stdout, `"ranks"`) {
		return tuner.Result{}, errors.New(`printed ranks, which need output = "psyleague"`)
	} else if scores == nil {
		return tuner.Result{}, fmt.Errorf("did not print %d scores, one a line", seats)
	}
	result := tuner.Result{Scores: scores}
	worst := 2*max(0, slices.Max(scores)) + 1
	for seat, score := range scores {
		if score < 0 {
			result.Faults = append(result.Faults, tuner.Fault{Seat: seat, Cause: tuner.Reported})
			if minimize {
				scores[seat] = worst
			}
		}
	}
	return result, nil
}
