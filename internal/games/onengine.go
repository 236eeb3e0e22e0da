package games

import (
	"context"
	"fmt"
	"slices"

	"bottune/internal/process"
	"bottune/tuner"
)

// An onEngine is the user's bot, playing on one of our engines.
type onEngine struct {
	ownBot
	builtIn *BuiltIn
}

func newOnEngine(builtIn *BuiltIn, spec *Spec) (Game, error) {
	if spec.Bot.Command == nil {
		return nil, fmt.Errorf("the [bot] needs a command to play %s", builtIn.info.Name)
	}
	g := &onEngine{newOwnBot(builtIn.info, spec), builtIn}
	hints, err := spec.checkPlaceholders(0)
	g.info.Hints = hints
	return g, err
}

func (g *onEngine) Named(name string) (tuner.Bot, error) { return tuner.Bot{BuiltIn: name}, nil }

func (g *onEngine) NewPlayer(timeScale float64) tuner.Player {
	engine, seats := g.builtIn.newEngine(timeScale), g.newSeating()
	return seats.steady(func(ctx context.Context, job tuner.Job) (tuner.Result, error) {
		programs, err := g.seat(seats, &job)
		if err != nil {
			return tuner.Result{}, err
		}
		result, err := engine.play(ctx, job, programs, nil)
		// Two broken bots have not drawn, and a lone one that never answered has not played. As
		// failures, such games stop a run whose bot has broken, rather than fill it with noise.
		if len(result.Faults) == len(job.Seats) && (len(job.Seats) > 1 || result.Faults[0].Cause == tuner.NoStart) {
			result.Scores, result.Failure = nil, "every bot failed: the first "+result.Faults[0].Detail
		}
		return result, err
	})
}

func (g *onEngine) Record(ctx context.Context, job tuner.Job, timeScale float64) (_ *Transcript, err error) {
	seats := g.newSeating()
	if seats.seats, err = g.seatsFor(ctx, job); err != nil {
		return nil, err
	}
	programs, err := g.seat(seats, &job)
	if err != nil {
		return nil, err
	}
	return g.builtIn.record(ctx, job, programs, timeScale)
}

// seat returns each seat's program, and gives the built-in bot its weights in the others.
func (g *onEngine) seat(seats *seating, job *tuner.Job) ([]*process.Command, error) {
	programs := make([]*process.Command, len(job.Seats))
	job.Seats = slices.Clone(job.Seats)
	for i, bot := range job.Seats {
		var err error
		if bot.BuiltIn != "" && !IsSaved(bot) {
			bot, err = g.builtIn.Named(bot.BuiltIn)
			job.Seats[i].Weights = bot.Weights
		} else {
			programs[i] = new(process.Command)
			*programs[i], err = seats.botCommand(*job, i)
		}
		if err != nil {
			return nil, err
		}
	}
	return programs, nil
}
