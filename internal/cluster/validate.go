package cluster

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"bottune/internal/document"
	"bottune/internal/playable"
	"bottune/internal/played"
	"bottune/tuner"
)

// A Game is one that this machine can play, with what tells whether another plays it alike.
type Game struct {
	playable.Game
	played played.Record
	key    string // of that
	// Outputs names the files beside the config that this process prints to. They are no part of its record,
	// so they do not count where the other side has them, in a shared folder or in a copy.
	Outputs []string
}

// NewGame returns a game with the record of what plays it on this machine.
func NewGame(g playable.Game, r played.Record) Game {
	return Game{Game: g, played: r.Portable(), key: r.Portable().Key()}
}

func (g Game) newPool(workers int, timeScale float64) tuner.Pool {
	return tuner.NewPool(workers, func() tuner.Player { return g.NewPlayer(timeScale) })
}

// title tells the user's bot on one of our engines from the built-in bot.
func (g Game) title() string {
	if g.InProcess {
		return g.Name
	}
	return g.Name + " (from a config)"
}

// checkHello says why a worker may not play this game.
func (g Game) checkHello(h hello) error {
	key, offered := h.Keys[g.title()]
	switch {
	case h.Protocol != protocol:
		return fmt.Errorf("the worker speaks protocol %d and the coordinator %d; "+
			"install the same version of tune on both", h.Protocol, protocol)
	case h.Worker == "" || h.Slots < 1 || h.Slots > playable.MaxWorkers:
		return fmt.Errorf("a worker needs a name and 1 to %d slots", playable.MaxWorkers)
	case !offered && !g.InProcess:
		return fmt.Errorf("the run plays %s; give the worker a copy of that config with --config", g.title())
	case !offered:
		return fmt.Errorf("the run plays %s with the built-in bot; start the worker without --game or --config",
			g.title())
	case key == g.key:
		return nil
	}
	differences := "their config or files"
	if theirs := h.Games[g.title()]; theirs != nil {
		outputs := slices.Concat(g.Outputs, h.Outputs)
		names := slices.DeleteFunc(g.played.Differences(theirs), func(name string) bool {
			return slices.Contains(outputs, name)
		})
		if len(names) == 0 {
			return nil
		}
		differences = tidy(played.List(names), maxText)
	}
	cure := "install the same version of tune on both"
	if !g.InProcess {
		cure = "give both the same config, files and version of tune"
	}
	return fmt.Errorf("the worker and the coordinator differ in %s; %s", differences, cure)
}

// readChunk returns a chunk only if each of its jobs is one that this game can play.
func (g Game) readChunk(data []byte) (chunk, error) {
	c, err := decodeStrictly[chunk](data)
	if err != nil {
		return c, fmt.Errorf("a job holds a game, a seed and weights, and never a command: %s",
			document.Clip(err.Error()))
	}
	if len(c.Jobs) < 1 || len(c.Jobs) > maxChunk {
		return c, fmt.Errorf("a chunk of %d games", len(c.Jobs))
	}
	for _, j := range c.Jobs {
		if err := g.checkJob(j.unpack()); err != nil {
			return c, fmt.Errorf("seed %d: %w", j.Seed, err)
		}
	}
	return c, nil
}

// readResults returns the results of some jobs only if each is one that its game could have had.
func (g Game) readResults(data []byte, jobs []job) ([]tuner.Result, error) {
	results, err := decodeStrictly[[]tuner.Result](data) // JSON has no room for a score that is not finite
	if err != nil {
		return nil, errors.New(document.Clip(err.Error()))
	}
	if len(results) != len(jobs) {
		return nil, fmt.Errorf("%d results for %d games", len(results), len(jobs))
	}
	for i, result := range results {
		if err := cmp.Or(g.checkResult(jobs[i].unpack(), result), checkTexts(result)); err != nil {
			return nil, fmt.Errorf("seed %d: %w", jobs[i].Seed, err)
		}
	}
	return results, nil
}

func checkTexts(r tuner.Result) error {
	untidy := func(text string) bool { return text != tidy(text, maxText) }
	if untidy(r.Failure) || slices.ContainsFunc(r.Faults, func(f tuner.Fault) bool { return untidy(f.Detail) }) {
		return fmt.Errorf("a message of over %d bytes, or with control characters", maxText)
	}
	return nil
}
