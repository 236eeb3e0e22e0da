package arena

import (
	"context"
	"fmt"
	"sync/atomic"

	"golang.org/x/sync/errgroup"
)

// A Pool is the Runner for this machine: one Player for each worker.
type Pool []Player

// NewPool makes a pool of so many workers.
func NewPool(workers int, newPlayer func() Player) Pool {
	pool := make(Pool, workers)
	for i := range pool {
		pool[i] = newPlayer()
	}
	return pool
}

// Run implements Runner.
func (p Pool) Run(ctx context.Context, jobs []Job, deliver func(int, Result) error) error {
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
				result, err := Play(ctx, player, jobs[i])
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

// Play plays one job. It turns a panic in a bot that somebody is editing into an error with
// the seed, and discards a game that was cut short, which would look like a loss.
func Play(ctx context.Context, player Player, job Job) (result Result, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("the %s engine or bot failed on seed %d: %v", job.Game, job.Seed, cause)
		}
	}()
	result, err = player.Play(ctx, job)
	if ctx.Err() != nil {
		return Result{}, ctx.Err()
	}
	return result, err
}
