package tuner

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"sync/atomic"

	"bottune/internal/clock"

	"golang.org/x/sync/errgroup"
)

// A Player plays one game at a time, and may keep buffers from game to game.
// An error means that no game can be played, and stops the run.
type Player func(ctx context.Context, job Job) (Result, error)

// A Pool is the Runner for this machine: one Player for each worker.
type Pool []Player

// NewPool returns so many players.
func NewPool(workers int, newPlayer func() Player) Pool {
	pool := make(Pool, workers)
	for i := range pool {
		pool[i] = newPlayer()
	}
	return pool
}

// Parallel plays games on every core, so play must be safe for concurrent use.
func Parallel(play func(Job) Result) Pool {
	player := func(_ context.Context, job Job) (Result, error) { return play(job), nil }
	return slices.Repeat(Pool{player}, runtime.GOMAXPROCS(0))
}

// Run implements Runner.
func (p Pool) Run(ctx context.Context, jobs []Job, deliver func(int, Result) error) error {
	if len(p) == 0 {
		return errors.New("the pool has no players")
	}
	group, ctx := errgroup.WithContext(ctx)
	results := make([]chan Result, len(jobs))
	for i := range results {
		results[i] = make(chan Result, 1)
	}
	var taken atomic.Int64
	for _, player := range p {
		group.Go(func() error {
			for ctx.Err() == nil {
				i := int(taken.Add(1)) - 1
				if i >= len(jobs) {
					break
				}
				result, err := player.Play(ctx, jobs[i])
				if err != nil {
					return err
				}
				results[i] <- result
			}
			return nil
		})
	}
	group.Go(func() error {
		for i := range jobs {
			select {
			case result := <-results[i]:
				if err := deliver(i, result); err != nil {
					return err
				}
			case <-ctx.Done():
				return ctx.Err()
			}
		}
		return nil
	})
	return group.Wait()
}

// Play plays and times one job, with its retries. It turns a panic in a bot that somebody is editing into an error with
// the seed, and discards a game that was cut short, which would look like a loss.
func (p Player) Play(ctx context.Context, job Job) (result Result, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("the %s engine or bot failed on seed %d: %v", job.Game, job.Seed, cause)
		}
	}()
	watch := clock.Start()
	defer watch.Stop()
	for tries := 0; ; tries++ {
		began := watch.Elapsed()
		if result, err = p(ctx, job); ctx.Err() != nil {
			return Result{}, ctx.Err()
		}
		result.Retried, result.Details.Seconds = tries, (watch.Elapsed() - began).Seconds()
		if err != nil || result.Failure == "" || tries >= job.Retries {
			return result, err
		}
	}
}
