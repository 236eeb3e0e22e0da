package games

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"
	"sync"

	"bottune/internal/scores"
	"bottune/tuner"
)

// A refereed game is one that the user's referee command plays.
type refereed struct {
	ownBot
	launched int // how many bots the command starts; none if it is the whole game, or if we do
	read     scores.Reader
	inputs   func() (*Inputs, error) // are read when first needed, as a report needs none
}

func newRefereed(name string, spec *Spec) (Game, error) {
	referee := spec.Referee
	launched, err := spec.launched()
	if err = cmp.Or(err, spec.checkReferee(launched)); err != nil {
		return nil, err
	}
	judged := tuner.Game{Name: name, Seats: 1, Measure: "score", Minimize: referee.Minimize, Relative: true}
	if seats := max(launched, referee.Seats); seats > 1 {
		judged = tuner.Game{Name: name, Seats: seats, Measure: "score rate", Minimize: referee.Minimize, Share: true}
	}
	info := Info{Name: name, Describe: func(string) tuner.Game { return judged }, SeedAdvice: spec.seedAdvice()}
	info.Seedless = !mentions(slices.Concat(referee.Command, spec.Bot.Command), "seed") && referee.Inputs == "" && (!referee.isDialogue() || referee.NoSeedLine)
	info.GuessInvalid = judged.Seats == 1 && referee.Minimize && referee.Invalid == nil
	if info.Hints, err = spec.checkPlaceholders(judged.Seats); err != nil {
		return nil, err
	}
	g := &refereed{ownBot: newOwnBot(info, spec), launched: launched}
	g.inputs = sync.OnceValues(func() (*Inputs, error) { return readInputs(spec.Dir, referee.Inputs) })
	g.read, err = scores.NewReader(referee.Format, judged.Seats)
	return g, err
}

func (g *refereed) Named(name string) (tuner.Bot, error) {
	return tuner.Bot{}, fmt.Errorf("%s is a built-in bot, which cannot play your own game; use initial, a weights file or cmd:COMMAND", name)
}

// InputsOf returns a game's input files, or nil if its seeds make its cases.
func InputsOf(game Game) (*Inputs, error) {
	if g, ok := game.(*refereed); ok && g.spec.Referee.Inputs != "" {
		return g.inputs()
	}
	return nil, nil
}

func (g *refereed) NewPlayer(timeScale float64) tuner.Player { return g.newPlayer(timeScale, nil) }

// An Echoer is a Game that outside programs play from start to end.
type Echoer interface {
	// Echo plays a job, and copies all that its programs print.
	Echo(ctx context.Context, job tuner.Job, timeScale float64, to io.Writer) (tuner.Result, error)
}

func (g *refereed) Echo(ctx context.Context, job tuner.Job, timeScale float64, to io.Writer) (tuner.Result, error) {
	return g.newPlayer(timeScale, to).Play(ctx, job)
}

func (g *refereed) newPlayer(timeScale float64, echo io.Writer) tuner.Player {
	r := &commandReferee{seating: g.newSeating(), game: g, timeScale: timeScale, echo: echo}
	return r.steady(r.play)
}
