// Package own makes a game out of a config: the user's own bot, on one of our engines or
// behind the user's own referee command.
package own

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"bottune/engine"
	"bottune/internal/arena"
	"bottune/internal/config"
	"bottune/internal/games"
)

// DefaultName is the game's name in weights files, unless the config gives one.
const DefaultName = "custom"

// The default sizes of a run and of its check. Outside games differ too much in cost for a time to be promised.
const (
	tuneGames  = 2000
	checkGames = 400
)

// OnEngine returns a built-in game played by the user's bot.
func OnEngine(builtIn games.Game, spec *config.Own) (games.Game, error) {
	if spec.Bot.Command == nil {
		return games.Game{}, fmt.Errorf("the [bot] needs a command to play %s", builtIn.Name)
	}
	game := builtIn
	game.Weights, game.Shipped = spec.Weights, nil
	game.TuneGames, game.CheckGames = tuneGames, checkGames
	game.NewReferee = func(timeScale float64) games.Referee {
		return &engineReferee{builtIn: builtIn, referee: builtIn.NewReferee(timeScale), seating: newSeating(builtIn.Name, spec)}
	}
	return game, checkPlaceholders("bot", spec.Bot.Command, spec.Weights, true)
}

type engineReferee struct {
	builtIn games.Game
	referee games.Referee
	*seating
}

func (r *engineReferee) Play(ctx context.Context, job arena.Job, transcript *games.Transcript) (arena.Result, error) {
	job.Seats = slices.Clone(job.Seats)
	for seat := range job.Seats {
		bot := &job.Seats[seat]
		if bot.BuiltIn != "" {
			file, _, err := r.builtIn.Named(bot.BuiltIn)
			if err != nil {
				return arena.Result{}, err
			}
			bot.Weights = file.Vector
			continue
		}
		command, err := r.botCommand(job, seat)
		if err != nil {
			return arena.Result{}, err
		}
		bot.Command, bot.Env, bot.Dir = command.Args, command.Env, command.Dir
	}
	result, err := r.referee.Play(ctx, job, transcript)
	// Two broken bots have not drawn, and a lone one that never answered has not played. As
	// failures, such games stop a run whose bot has broken, rather than fill it with noise.
	if len(result.Faults) == len(job.Seats) && (len(job.Seats) > 1 || result.Faults[0].Cause == arena.NoStart) {
		result.Scores, result.Failure = nil, "every bot failed: the first "+result.Faults[0].Detail
	}
	return result, err
}

// WithReferee returns the game that a config's [referee] plays.
func WithReferee(name string, spec *config.Own) (games.Game, error) {
	launched, err := countSeats(spec.Referee.Command)
	if err != nil {
		return games.Game{}, err
	}
	if launched > 0 && spec.Bot.Command == nil {
		return games.Game{}, errors.New("the [referee] has {p1}, so the [bot] needs a command")
	}
	seats := max(1, launched)
	read, err := newReader(spec.Referee, seats)
	if err != nil {
		return games.Game{}, err
	}
	described := engine.Game{Name: name, Seats: 1, Measure: "score", Minimize: spec.Referee.Minimize, Relative: true}
	if seats > 1 {
		described = engine.Game{Name: name, Seats: seats, Measure: "score rate", Minimize: spec.Referee.Minimize, Share: true}
	}
	game := games.Game{
		Name: name, Weights: spec.Weights, TuneGames: tuneGames, CheckGames: checkGames,
		Describe: func(string) engine.Game { return described },
		NewReferee: func(timeScale float64) games.Referee {
			return &commandReferee{seating: newSeating(name, spec), launched: launched, read: read, timeScale: timeScale}
		},
	}
	if err := checkPlaceholders("referee", spec.Referee.Command, spec.Weights, seats == 1); err != nil {
		return game, err
	}
	return game, checkPlaceholders("bot", spec.Bot.Command, spec.Weights, true)
}
