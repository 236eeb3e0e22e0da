package games

import (
	"context"
	"fmt"
	"time"

	"bottune/bots/snakebot"
	"bottune/engine"
	"bottune/engine/snake"
	"bottune/internal/arena"
	"bottune/internal/document"
	"bottune/internal/export"
	"bottune/internal/process"
)

const (
	coverage     = "coverage"
	contestScore = "score"
)

var snakeGame = Game{
	Name:             "snake",
	Weights:          snakebot.Schema.Table,
	Shipped:          snakebot.Shipped,
	Boards:           []string{"small", "large", "contest"},
	Objectives:       []string{coverage, contestScore},
	ContestObjective: contestScore,
	Describe: func(objective string) engine.Game {
		return engine.Game{Name: "snake", Seats: 1, Measure: objective, Share: objective == coverage}
	},
	TuneGames:  8000,
	CheckGames: 500,
	Export: export.Recipe{
		Site: "CodeChef", Engine: "snake", Bot: "snakebot", Limit: 50_000, Unit: export.Bytes,
		Call: func(string, bool) string { return "Run(os.Stdin, os.Stdout, tuned)" },
	},
	NewReferee: func(timeScale float64) Referee { return &snakeReferee{timeScale: timeScale} },
}

// SnakeSize returns the size of a seed's board. The contest's mix goes by the seed's parity.
func SnakeSize(board string, seed int64) snake.Size {
	if board == "large" || board == "contest" && seed%2 != 0 {
		return snake.Large
	}
	return snake.Small
}

type snakeReferee struct {
	game      snake.Game
	bot       *snakebot.Bot
	timeScale float64
	asked     int // moves of the outside program in this game
}

func (r *snakeReferee) Play(ctx context.Context, job arena.Job, transcript *Transcript) (result arena.Result, err error) {
	r.game.Reset(job.Seed, SnakeSize(job.Board, job.Seed))
	var fault *arena.Fault
	if len(job.Seats[0].Command) > 0 {
		fault, err = r.playProgram(ctx, job, transcript)
	} else {
		err = r.playBuiltIn(job, transcript)
	}
	switch {
	case fault != nil:
		return arena.Result{Scores: []float64{0}, Faults: []arena.Fault{*fault}}, err
	case job.Objective == coverage:
		return arena.Result{Scores: []float64{r.game.Coverage()}}, err
	}
	return arena.Result{Scores: []float64{float64(r.game.Score())}}, err
}

// settled reports whether the rest of the game can no longer change the figure that is asked for.
func (r *snakeReferee) settled(firstSnakeOnly bool) bool {
	return r.game.Over() || firstSnakeOnly && r.game.FirstEnded()
}

func (r *snakeReferee) playBuiltIn(job arena.Job, transcript *Transcript) error {
	if r.bot == nil {
		r.bot = snakebot.New()
	}
	r.bot.Reset(r.game.Board(), snakebot.Schema.Bind(job.Seats[0].Weights))
	for firstSnakeOnly := job.Objective == coverage; !r.settled(firstSnakeOnly); {
		move := r.bot.Move()
		if transcript != nil {
			transcript.add([]string{move.String()})
		}
		if err := r.game.Play(move); err != nil {
			return fmt.Errorf("the snake bot broke a rule on seed %d: %w", job.Seed, err)
		}
		r.bot.Observe(r.game.Reply())
	}
	return nil
}

const (
	snakeTimeLimit = 4 * time.Second
	// How much of each move's wait, and of its CPU time, is put down to the pipes rather than to the
	// bot. A large board takes 150,000 round trips, which on a virtual machine cost seconds.
	pipeWait = 100 * time.Microsecond
	pipeCPU  = 10 * time.Microsecond
)

func (r *snakeReferee) playProgram(ctx context.Context, job arena.Job, transcript *Transcript) (*arena.Fault, error) {
	program, err := startProgram(ctx, job.Seats[0])
	if err != nil {
		return nil, err
	}
	limit := scaled(snakeTimeLimit, r.timeScale)
	fault := r.converse(program, limit, job.Objective == coverage, transcript)
	if used := program.Close() - time.Duration(r.asked)*pipeCPU; fault == nil && used > limit {
		fault = &arena.Fault{Cause: arena.Timeout, Detail: fmt.Sprintf("used %v of CPU, over the limit of %v", used.Round(time.Millisecond), limit)}
	}
	return fault, nil
}

func (r *snakeReferee) converse(program *process.Bot, left time.Duration, firstSnakeOnly bool, transcript *Transcript) *arena.Fault {
	input := snake.AppendHeader(nil, r.game.Board())
	for r.asked = 0; !r.settled(firstSnakeOnly); r.asked++ {
		sent := time.Now()
		lines, fault := program.Ask(input, 1, left)
		left -= max(0, time.Since(sent)-pipeWait)
		if transcript != nil {
			transcript.add(lines)
		}
		if fault != nil {
			return fault
		}
		move, err := snake.ParseMove([]byte(lines[0]))
		if err == nil {
			err = r.game.Play(move)
		}
		if err != nil {
			return &arena.Fault{Cause: arena.Illegal, Detail: fmt.Sprintf("printed %q: %v", document.Clip(lines[0]), err)}
		}
		if move.Kind == snake.Exit {
			return nil
		}
		input = snake.AppendMove(input[:0], r.game.Reply())
	}
	program.Tell(input)
	return nil
}
