package tuner

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"
)

func numbered(n int) []Job {
	jobs := make([]Job, n)
	for i := range jobs {
		jobs[i].Seed = int64(i)
	}
	return jobs
}

func TestResultsComeInJobOrder(t *testing.T) {
	const jobs = 50
	lastPlayed := make(chan struct{})
	pool := slices.Repeat(Pool{func(_ context.Context, job Job) (Result, error) {
		switch job.Seed {
		case 0:
			<-lastPlayed
		case jobs - 1:
			close(lastPlayed)
		}
		return Result{Scores: []float64{float64(job.Seed)}}, nil
	}}, 3)
	next := 0
	err := pool.Run(t.Context(), numbered(jobs), func(i int, r Result) error {
		if i != next || r.Scores[0] != float64(i) {
			t.Errorf("delivery %d is job %d with %v", next, i, r.Scores)
		}
		next++
		return nil
	})
	if err != nil || next != jobs {
		t.Errorf("%d deliveries, %v", next, err)
	}
}

func TestAnInterruptedGameIsNotDelivered(t *testing.T) {
	ctx, interrupt := context.WithCancel(t.Context())
	pool := Pool{Player(func(context.Context, Job) (Result, error) {
		interrupt()
		return Result{Scores: []float64{1, -1}}, nil
	})}
	err := pool.Run(ctx, numbered(3), func(int, Result) error { return errors.New("delivered") })
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestAPanicNamesItsSeed(t *testing.T) {
	pool := Pool{Player(func(_ context.Context, job Job) (Result, error) {
		return Result{Scores: []float64{[]float64{0, 0}[job.Seed]}}, nil
	})}
	if err := pool.Run(t.Context(), numbered(3), func(int, Result) error { return nil }); err == nil || !strings.Contains(err.Error(), "seed 2") {
		t.Errorf("got %v", err)
	}
}
