package game

import "context"

// A Job is one game to play. Its result should depend on nothing else: that makes a run repeatable.
type Job struct {
	Game string
	Seed int64 // positive, and below 2³¹
	Variant
	Seats []Bot
	Stage Stage
	Case  string // which of a game's fixed cases to play, if it has any
	// Retries is how often Player.Play tries again after a Failure, which may be an accident.
	Retries int
	// Confidence, if above 0, lets a game of several seats end as soon as a forecast gives one of
	// them that chance of winning. Only Tuning sets it, and a game is free to ignore it.
	Confidence float64
}

// A Stage says what a game is for. Only in Tuning may it be cut short, or differ from the real thing.
type Stage string

// The stages. A job with none counts as Matching.
const (
	Tuning   Stage = "tuning"
	Checking Stage = "check"
	Matching Stage = "match"
)

// A Player plays one game at a time. An error means that no game can be played.
type Player = func(ctx context.Context, job Job) (Result, error)

// A Runner plays a batch, and hands each result to deliver in job order, from one goroutine.
// It stops at the first error, deliver's included. An interrupted game is never delivered.
type Runner interface {
	Run(ctx context.Context, jobs []Job, deliver func(index int, result Result) error) error
}

// RunUnknown delivers the results of all the jobs in order, but plays only those that are not known.
func RunUnknown(ctx context.Context, runner Runner, jobs []Job, known func(index int) *Result,
	deliver func(index int, result Result, played bool) error) error {
	var unknown []Job
	results := make([]*Result, len(jobs))
	for i, job := range jobs {
		results[i] = known(i)
		if results[i] == nil {
			unknown = append(unknown, job)
		}
	}
	next := 0
	deliverKnown := func() (err error) {
		for ; err == nil && next < len(jobs) && results[next] != nil; next++ {
			err = deliver(next, *results[next], false)
		}
		return err
	}
	if err := deliverKnown(); err != nil || unknown == nil {
		return err
	}
	return runner.Run(ctx, unknown, func(_ int, result Result) error {
		if err := deliver(next, result, true); err != nil {
			return err
		}
		next++
		return deliverKnown()
	})
}
