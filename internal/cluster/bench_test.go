package cluster

import (
	"context"
	"fmt"
	"math/rand/v2"
	"testing"
	"time"

	"bottune/tuner"
	"bottune/weights"
)

// length spreads games evenly from a third of their mean to five thirds: 3 to 15 ms about 9.
func length(mean time.Duration, seed int64) time.Duration {
	return time.Duration(float64(mean) * (1 + 4*rand.New(rand.NewPCG(uint64(seed), 0)).Float64()) / 3)
}

// sleeper is a game that takes time but no processor, so that two cores can stand in for many.
func sleeper(mean time.Duration) tuner.Player {
	return func(ctx context.Context, job tuner.Job) (tuner.Result, error) {
		time.Sleep(length(mean, job.Seed))
		return echo(ctx, job)
	}
}

// BenchmarkEfficiency plays the same batches in turn on workers over loopback TCP, and on a
// local pool of as many slots. Efficiency is the games' total length over slots × elapsed time.
func BenchmarkEfficiency(b *testing.B) {
	const slotsPerWorker, valuesPerJob = 8, 80 // two seats of 40 weights
	var table weights.Table
	for i := range valuesPerJob {
		table = append(table, weights.Weight{Name: fmt.Sprint("w", i), Initial: 0.12345, Max: 1})
	}
	for _, c := range []struct {
		slots, batch int
		mean         time.Duration
	}{
		{64, 4000, 9 * time.Millisecond}, {64, 1000, 9 * time.Millisecond}, {64, 300, 9 * time.Millisecond}, {64, 40, 9 * time.Millisecond},
		{64, 1000, 90 * time.Millisecond}, {64, 300, 90 * time.Millisecond},
		{2, 54, 3 * time.Millisecond}, {8, 300, 9 * time.Millisecond}, {256, 4000, 9 * time.Millisecond},
	} {
		b.Run(fmt.Sprintf("slots=%d/batch=%d/game=%v", c.slots, c.batch, c.mean), func(b *testing.B) {
			server, game := startServer(b), simulated("sleep", table, sleeper(c.mean))
			coordinator, _ := startCoordinator(b, server.Link(), game, 0)
			for i := 0; i < c.slots; i += slotsPerWorker {
				startWorker(b, server.workerLink(), fmt.Sprint(i), min(c.slots, slotsPerWorker), game)
			}
			coordinator.awaitSlots(b, c.slots)
			expectEchoes(b, coordinator, jobsFor(game, -c.slots, c.slots)) // it learns the pace, as from a run's trial games

			var useful, onCluster, onPool time.Duration
			timed := func(runner tuner.Runner, jobs []tuner.Job) time.Duration {
				began := time.Now()
				expectEchoes(b, runner, jobs)
				return time.Since(began)
			}
			pool := poolOf(game, c.slots)
			for seed := 0; b.Loop(); seed += c.batch {
				jobs := jobsFor(game, seed, c.batch)
				for _, job := range jobs {
					useful += length(c.mean, job.Seed) / time.Duration(c.slots)
				}
				onCluster += timed(coordinator, jobs)
				onPool += timed(pool, jobs)
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(100*useful.Seconds()/onCluster.Seconds(), "%cluster")
			b.ReportMetric(100*useful.Seconds()/onPool.Seconds(), "%pool")
			b.ReportMetric(float64(b.N*c.batch)/onCluster.Seconds(), "games/s")
		})
	}
}
