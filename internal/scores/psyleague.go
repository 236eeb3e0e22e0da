package scores

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"bottune/internal/game"
)

// A ranking is one game as a psyleague script reports it.
type ranking struct {
	Ranks  []*float64        `json:"ranks"`  // a null must not pass for first place
	Errors []json.RawMessage `json:"errors"` // scripts write numbers or booleans
}

const maxRank = 1e9

// readPsyleague scores each seat by minus its mean rank over the games that the script played.
// In a game where a bot had an error, it ranks below all that had none.
func readPsyleague(s stream, seats int) (Reading, error) {
	rankings := lastRankings(s.text)
	if len(rankings) == 0 {
		return Reading{}, errors.New(`printed no JSON with "ranks"`)
	}
	result := Reading{Scores: make([]float64, seats), Source: `the "ranks" on ` + s.name + ", negated"}
	erred := make([]bool, seats)
	for _, game := range rankings {
		ranks, err := game.ranks(seats)
		if err != nil {
			return Reading{}, err
		}
		for seat, rank := range ranks {
			if len(game.Errors) > 0 && !slices.Contains([]string{"0", "0.0", "false", "null"}, string(game.Errors[seat])) {
				erred[seat], rank = true, slices.Max(ranks)+1
			}
			result.Scores[seat] -= rank
		}
	}
	for seat := range seats {
		result.Scores[seat] /= float64(len(rankings)) // last, so that equal sums stay a draw
		if erred[seat] {
			result.Faults = append(result.Faults, game.Fault{Seat: seat, Cause: game.Reported})
		}
	}
	return result, nil
}

func (r ranking) ranks(seats int) ([]float64, error) {
	if len(r.Ranks) != seats || len(r.Errors) > 0 && len(r.Errors) != seats {
		return nil, fmt.Errorf("printed %d ranks and %d errors for %d seats", len(r.Ranks), len(r.Errors), seats)
	}
	ranks := make([]float64, seats)
	for seat, rank := range r.Ranks {
		if rank == nil || math.Abs(*rank) > maxRank {
			return nil, fmt.Errorf("printed no usable rank for seat %d", seat+1)
		}
		ranks[seat] = *rank
	}
	return ranks, nil
}

// lastRankings returns the last JSON value that starts a line and is a ranking or a list of them.
func lastRankings(stdout string) (last []ranking) {
	for stdout != "" {
		stdout = strings.TrimSpace(stdout)
		value, length := leadingJSON(stdout)
		if strings.HasPrefix(value, "{") {
			value = "[" + value + "]"
		}
		var found []ranking
		if value != "" && json.Unmarshal([]byte(value), &found) == nil && len(found) > 0 && found[0].Ranks != nil {
			last = found
		}
		_, stdout, _ = strings.Cut(stdout[length:], "\n")
	}
	return last
}

// leadingJSON returns the object or list that a text starts with, if any, and how much of the
// text need not be read again. That keeps the search linear, even in endless near-JSON.
func leadingJSON(text string) (value string, length int) {
	if !strings.HasPrefix(text, "{") && !strings.HasPrefix(text, "[") {
		return "", 0
	}
	var raw json.RawMessage
	err := json.NewDecoder(strings.NewReader(text)).Decode(&raw)
	if syntax := (*json.SyntaxError)(nil); errors.As(err, &syntax) {
		return "", max(0, strings.LastIndexByte(text[:min(int(syntax.Offset), len(text))], '\n'))
	} else if err != nil {
		return "", len(text)
	}
	return string(raw), len(raw)
}
