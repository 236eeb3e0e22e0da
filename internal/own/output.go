package own

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"

	"bottune/internal/arena"
	"bottune/internal/config"
	"bottune/internal/document"
	"bottune/internal/process"
)

// A reader finds a game's result in what a referee printed. Its error reads on from "the referee".
type reader func(process.Output) (arena.Result, error)

// maxScore keeps sums and squares of scores finite.
const maxScore = 1e100

func newReader(referee *config.Referee, seats int) (reader, error) {
	output := referee.Output
	if seats == 1 {
		output = cmp.Or(output, config.ScoreOutput)
	}
	switch {
	case output == config.ScoreOutput && seats > 1:
		return nil, fmt.Errorf(`the [referee] has %d seats, and output = "score" is for one; use brutaltester or psyleague`, seats)
	case output == config.ScoreOutput:
		return scoreReader(referee.Pattern)
	case referee.Pattern != "":
		return nil, errors.New(`the [referee]'s pattern needs output = "score"`)
	case output != config.PsyleagueOutput:
		return func(o process.Output) (arena.Result, error) {
			return readBrutaltester(o.Stdout, seats, referee.Minimize)
		}, nil
	case seats == 1 || referee.Minimize:
		return nil, errors.New(`output = "psyleague" ranks two or more seats, 0 being best, so it needs {p1} and {p2}, and no goal = "min"`)
	}
	return func(o process.Output) (arena.Result, error) { return readPsyleague(o.Stdout, seats) }, nil
}

var (
	// anyNumber takes in NaN and commas too, so that they fail rather than yield some other number.
	anyNumber   = regexp.MustCompile(`(?i)(?:^|[^\w.])([-+]?(?:(?:\d+(?:,\d+)*\.?\d*|\.\d+)(?:e[-+]?\d+)?|(?:nan|inf|infinity)\b))`)
	testerScore = regexp.MustCompile(`(?m)^Score = (\S+)\s*$`)
	colourCode  = regexp.MustCompile(`\x1b\[[\d;]*m`)
)

func scoreReader(expression string) (reader, error) {
	pattern, wanted := anyNumber, "number"
	if expression != "" {
		var err error
		if pattern, err = regexp.Compile("(?m)" + expression); err != nil {
			return nil, err
		}
		wanted = "match for the pattern"
	}
	return func(o process.Output) (arena.Result, error) {
		stdout, stderr := plain(o.Stdout), plain(o.Stderr)
		text, found := "", false
		if expression == "" && !strings.Contains(strings.ToLower(stdout), "score") {
			// AtCoder's testers print the bot's answer on stdout, and the score on stderr.
			text, found = lastCapture(testerScore, stderr)
		}
		for _, stream := range []string{stdout, stderr} {
			if !found {
				text, found = lastCapture(pattern, stream)
			}
		}
		if !found {
			return arena.Result{}, fmt.Errorf("printed no score: its output has no %s", wanted)
		}
		score, err := parseScore(text)
		if err != nil {
			return arena.Result{}, fmt.Errorf("printed no usable score: %w", err)
		}
		return arena.Result{Scores: []float64{score}}, nil
	}, nil
}

func plain(output string) string {
	return colourCode.ReplaceAllString(strings.ReplaceAll(output, "\r\n", "\n"), "")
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
func readBrutaltester(stdout string, seats int, minimize bool) (arena.Result, error) {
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
	if scores == nil {
		return arena.Result{}, fmt.Errorf("did not print %d scores, one a line", seats)
	}
	result := arena.Result{Scores: scores}
	worst := slices.Max(scores) + 1
	for seat, score := range scores {
		if score < 0 {
			result.Faults = append(result.Faults, arena.Fault{Seat: seat, Cause: arena.Reported})
			if minimize {
				scores[seat] = worst
			}
		}
	}
	return result, nil
}

type ranking struct {
	Ranks  []float64         `json:"ranks"`
	Errors []json.RawMessage `json:"errors"` // scripts write numbers or booleans
}

// readPsyleague scores each seat by minus its mean rank over the games that the script played.
// In a game where a bot had an error, it ranks below all that had none.
func readPsyleague(stdout string, seats int) (arena.Result, error) {
	rankings := lastRankings(plain(stdout))
	if len(rankings) == 0 {
		return arena.Result{}, errors.New(`printed no JSON with "ranks"`)
	}
	result := arena.Result{Scores: make([]float64, seats)}
	erred := make([]bool, seats)
	for _, game := range rankings {
		if len(game.Ranks) != seats || game.Errors != nil && len(game.Errors) != seats {
			return arena.Result{}, fmt.Errorf("printed %d ranks and %d errors for %d seats", len(game.Ranks), len(game.Errors), seats)
		}
		for seat, rank := range game.Ranks {
			if math.Abs(rank) > maxScore {
				return arena.Result{}, fmt.Errorf("printed the rank %v", rank)
			}
			if game.Errors != nil && !slices.Contains([]string{"0", "0.0", "false", "null"}, string(game.Errors[seat])) {
				erred[seat], rank = true, slices.Max(game.Ranks)+1
			}
			result.Scores[seat] -= rank / float64(len(rankings))
		}
	}
	for seat := range seats {
		if erred[seat] {
			result.Faults = append(result.Faults, arena.Fault{Seat: seat, Cause: arena.Reported})
		}
	}
	return result, nil
}

// lastRankings returns the last JSON value that starts a line and is a ranking or a list of them.
func lastRankings(stdout string) []ranking {
	const maxTries = 1000 // each may read far, so endless near-JSON must not take for ever
	var last []ranking
	for tries := 0; tries < maxTries; {
		stdout = strings.TrimSpace(stdout)
		if strings.HasPrefix(stdout, "{") || strings.HasPrefix(stdout, "[") {
			found, length := decodeRankings(stdout)
			if len(found) > 0 && found[0].Ranks != nil {
				last = found
			}
			if stdout = stdout[length:]; length == 0 && len(stdout) > 1 && strings.ContainsRune(`{["`, rune(stdout[1])) {
				tries++
			}
		}
		var more bool
		if _, stdout, more = strings.Cut(stdout, "\n"); !more {
			break
		}
	}
	return last
}

func decodeRankings(text string) (found []ranking, length int) {
	decoder := json.NewDecoder(strings.NewReader(text))
	var err error
	if text[0] == '[' {
		err = decoder.Decode(&found)
	} else {
		found = make([]ranking, 1)
		err = decoder.Decode(&found[0])
	}
	if err != nil {
		return nil, 0
	}
	return found, int(decoder.InputOffset())
}
