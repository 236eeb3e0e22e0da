package userbot

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"bottune/internal/builtin"
	"bottune/internal/config"
	"bottune/internal/game"
	"bottune/internal/playable"
	"bottune/internal/played"
	"bottune/internal/process"
)

// An onEngine is the user's bot, playing on one of our engines.
type onEngine struct {
	*Bot
	builtIn *builtin.Host
}

// OnEngine returns a built-in game with the user's bot to tune.
func OnEngine(host *builtin.Host, spec *config.Spec) (_ playable.Game, err error) {
	if spec.Bot.Command == nil {
		return playable.Game{}, fmt.Errorf("the [bot] needs a command to play %s", host.Game.Name)
	}
	g := &onEngine{New(host.Game, spec), host}
	g.Game.Host = g
	g.Game.Hints, err = spec.CheckPlaceholders(0)
	return g.Game, err
}

func (g *onEngine) Named(name string) (game.Bot, error) { return game.Bot{BuiltIn: name}, nil }

func (g *onEngine) NewPlayer(timeScale float64) game.Player {
	engine, seats := g.builtIn.NewEngine(timeScale), g.NewSeating()
	return seats.InCopies(func(ctx context.Context, job game.Job) (game.Result, error) {
		programs, err := g.seat(seats, &job)
		if err != nil {
			return game.Result{}, err
		}
		result, err := engine.Play(ctx, job, programs, nil)
		// Two broken bots have not drawn, and a lone one that never answered has not played. As
		// failures, such games stop a run whose bot has broken, rather than fill it with noise.
		if len(result.Faults) == len(job.Seats) && (len(job.Seats) > 1 || result.Faults[0].Cause == game.NoStart) {
			result.Scores, result.Failure = nil, "every bot failed: the first "+result.Faults[0].Detail
		}
		return result, err
	})
}

func (g *onEngine) Record(ctx context.Context, job game.Job, timeScale float64) (moves *builtin.Transcript, err error) {
	seats := g.NewSeating()
	record := seats.InCopies(func(ctx context.Context, job game.Job) (game.Result, error) {
		programs, err := g.seat(seats, &job)
		if err == nil {
			moves, err = g.builtIn.RecordWith(ctx, job, programs, timeScale)
		}
		return game.Result{}, err
	})
	_, err = record(ctx, job)
	return moves, err
}

// seat returns each seat's program, and gives the built-in bot its weights in the others.
func (g *onEngine) seat(seats *Seating, job *game.Job) ([]*process.Command, error) {
	programs := make([]*process.Command, len(job.Seats))
	job.Seats = slices.Clone(job.Seats)
	for i, bot := range job.Seats {
		var err error
		if bot.BuiltIn != "" && !playable.IsSaved(bot) {
			bot, err = g.builtIn.Named(bot.BuiltIn)
			job.Seats[i].Weights = bot.Weights
		} else {
			programs[i] = new(process.Command)
			*programs[i], err = seats.BotCommand(*job, i)
		}
		if err != nil {
			return nil, err
		}
	}
	return programs, nil
}

func (g *onEngine) Played() played.Record {
	r := g.builtIn.Played().Merge(g.spec.Played())
	shipped := strings.ReplaceAll(string(g.builtIn.Shipped), "\r\n", "\n")
	r.Add(played.Release, "the shipped weights", shipped) // a job names them, and does not carry them
	return r
}
