package cluster

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"bottune/internal/arena"
	"bottune/internal/config"
	"bottune/internal/document"
	"bottune/internal/games"
)

// checkHello says why a worker may not play this game.
func (g Game) checkHello(h hello) error {
	const named = 3 // differences
	theirs, offered := h.Games[g.title()]
	switch {
	case h.Protocol != protocol:
		return fmt.Errorf("the worker speaks protocol %d and the coordinator %d; install the same version of tune on both", h.Protocol, protocol)
	case h.Worker == "" || h.Slots < 1 || h.Slots > config.MaxWorkers:
		return fmt.Errorf("a worker needs a name and 1 to %d slots", config.MaxWorkers)
	case !offered && g.own != nil:
		return fmt.Errorf("the run plays %s; give the worker a copy of that config with --config", g.title())
	case !offered:
		return fmt.Errorf("the run plays %s with the built-in bot; start the worker without --game or --config", g.Name)
	}
	differences := g.identity.differences(theirs)
	if len(differences) == 0 {
		return nil
	}
	list := strings.Join(differences[:min(named, len(differences))], ", ")
	if len(differences) > named {
		list += fmt.Sprintf(" and %d more", len(differences)-named)
	}
	cure := "install the same version of tune on both"
	if g.own != nil {
		cure = "give both the same config, files and version of tune"
	}
	return fmt.Errorf("the worker and the coordinator differ in %s; %s", tidy(list, maxText), cure)
}

// readChunk returns a chunk only if each of its jobs is one that this game can play.
func (g Game) readChunk(data []byte) (chunk, error) {
	c, err := decodeStrictly[chunk](data)
	if err != nil {
		return c, fmt.Errorf("a job holds a game, a seed and weights, and never a command: %s", document.Clip(err.Error()))
	}
	if len(c.Jobs) < 1 || len(c.Jobs) > maxChunk {
		return c, fmt.Errorf("a chunk of %d games", len(c.Jobs))
	}
	for _, j := range c.Jobs {
		if err := g.checkJob(j); err != nil {
			return c, fmt.Errorf("seed %d: %w", j.Seed, err)
		}
	}
	return c, nil
}

func (g Game) checkJob(j job) error {
	err := cmp.Or(checkChoice("game", j.Game, g.Name), checkChoice("board", j.Board, g.Boards...), checkChoice("objective", j.Objective, g.Objectives...))
	if err != nil {
		return err
	}
	if seats := g.Describe(j.Objective).Seats; len(j.Seats) != seats {
		return fmt.Errorf("%d seats in a game for %d", len(j.Seats), seats)
	}
	for _, s := range j.Seats {
		if err := cmp.Or(checkChoice("search size", s.Search, arena.Fast, arena.Contest), g.checkBot(s)); err != nil {
			return err
		}
	}
	return nil
}

func (g Game) checkBot(s seat) error {
	switch {
	case s.BuiltIn == "":
		return g.Weights.Check(s.Weights)
	case g.own == nil || g.own.Referee != nil || s.Weights != nil:
		return errors.New("a built-in bot by name has no place in this seat")
	}
	return checkChoice("built-in bot", s.BuiltIn, games.Writeup, games.Shipped)
}

// checkChoice wants nothing to be chosen where nothing is offered.
func checkChoice(kind, chosen string, offered ...string) error {
	if slices.Contains(offered, chosen) || len(offered) == 0 && chosen == "" {
		return nil
	}
	return fmt.Errorf("unknown %s %q", kind, document.Clip(chosen))
}

// readResults returns the results of some jobs only if each is one that its game could have had.
func (g Game) readResults(data []byte, jobs []job) ([]arena.Result, error) {
	results, err := decodeStrictly[[]arena.Result](data) // JSON has no room for a score that is not finite
	if err != nil {
		return nil, errors.New(document.Clip(err.Error()))
	}
	if len(results) != len(jobs) {
		return nil, fmt.Errorf("%d results for %d games", len(results), len(jobs))
	}
	for i, result := range results {
		if err := cmp.Or(g.checkScores(jobs[i], result), g.checkFaults(jobs[i], result.Faults)); err != nil {
			return nil, fmt.Errorf("seed %d: %w", jobs[i].Seed, err)
		}
	}
	return results, nil
}

func (g Game) checkScores(j job, r arena.Result) error {
	failed := r.Failure != ""
	switch {
	case failed && (g.own == nil || g.own.Referee == nil):
		return errors.New("a referee's failure in a game that has no outside referee")
	case failed && len(r.Scores)+len(r.Faults) > 0:
		return errors.New("a failed game with scores or faults")
	case failed:
		return checkText(r.Failure)
	case len(r.Scores) != len(j.Seats):
		return fmt.Errorf("%d scores in a game for %d", len(r.Scores), len(j.Seats))
	case len(j.Seats) == 1 && g.Describe(j.Objective).Share && (r.Scores[0] < 0 || r.Scores[0] > 1):
		return fmt.Errorf("the share %v is out of its range, 0 to 1", r.Scores[0])
	}
	return nil
}

var causes = []arena.Cause{arena.NoStart, arena.Crash, arena.Timeout, arena.Flood, arena.Illegal, arena.Reported}

func (g Game) checkFaults(j job, faults []arena.Fault) error {
	blamed := make([]bool, len(j.Seats))
	for _, fault := range faults {
		switch {
		case fault.Seat < 0 || fault.Seat >= len(j.Seats):
			return fmt.Errorf("a fault in seat %d of a game for %d", fault.Seat, len(j.Seats))
		case g.own == nil || j.Seats[fault.Seat].BuiltIn != "":
			return errors.New("a fault of a built-in bot")
		case blamed[fault.Seat]:
			return fmt.Errorf("two faults in seat %d", fault.Seat)
		case !slices.Contains(causes, fault.Cause):
			return fmt.Errorf("unknown cause %q", document.Clip(string(fault.Cause)))
		}
		if err := checkText(fault.Detail); err != nil {
			return err
		}
		blamed[fault.Seat] = true
	}
	return nil
}

func checkText(text string) error {
	if text != tidy(text, maxText) {
		return fmt.Errorf("a message of over %d bytes, or with control characters", maxText)
	}
	return nil
}
