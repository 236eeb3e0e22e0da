//go:build unix

package e2e

import (
	"encoding/json"
	"os"
	"testing"
	"time"
)

// BenchmarkClusterOverhead tunes in turn on a local pool of two, and with --no-local on a worker
// process of two slots. It compares the time of the tuning itself, and the CPU time of all processes.
func BenchmarkClusterOverhead(b *testing.B) {
	for _, game := range []string{"snake", "cellularena"} {
		b.Run(game, func(b *testing.B) {
			args := []string{"--game", game, "--games", "1000", "--check-games", "0", "--workers", "2", "--out", "run"}
			var local, spread clusterCost
			for b.Loop() {
				f := newClusterFolder(b)
				local.add(f, f.tune(args...).ok())

				f = newClusterFolder(b)
				run := f.start("tune", append(args, "--listen", ":0", "--no-local")...)
				worker := f.startWorker(run.workerURL(), "--workers", "2")
				run.ok()
				worker.sendSignal(os.Interrupt)
				spread.add(f, run, worker.wait())
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(100*(spread.seconds/local.seconds-1), "%more-time")
			b.ReportMetric(100*(spread.cpu.Seconds()/local.cpu.Seconds()-1), "%more-cpu")
			b.ReportMetric(1000*local.cpu.Seconds()/float64(local.games), "cpu-ms/game")
		})
	}
}

type clusterCost struct {
	games   int
	seconds float64
	cpu     time.Duration
}

func (c *clusterCost) add(f *folder, processes ...*call) {
	var result struct {
		Games   int
		Seconds float64
	}
	if err := json.Unmarshal([]byte(f.read("run/result.json")), &result); err != nil {
		f.t.Fatal(err)
	}
	c.games += result.Games
	c.seconds += result.Seconds
	for _, p := range processes {
		c.cpu += p.cmd.ProcessState.UserTime() + p.cmd.ProcessState.SystemTime()
	}
}
