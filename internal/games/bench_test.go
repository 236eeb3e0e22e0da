//go:build unix

package games

import (
	"cmp"
	"os"
	"os/exec"
	"syscall"
	"testing"
	"time"

	"bottune/internal/process"
)

// BenchmarkOverhead is for a game whose two-seat referee only prints its scores.
func BenchmarkOverhead(b *testing.B) {
	spec := newSpec(b, []string{"printf", `1\n0\n%.0s%.0s%.0s`, "{p1}", "{p2}", "{seed}"}, []string{"true"})
	player, job := newPlayer(b, spec), newJob(1, 2)
	reportAddedCPU(b, []string{"printf", `1\n0\n`}, func() {
		if result, err := player.Play(b.Context(), job); err != nil || result.Failure != "" {
			b.Fatal(result, err)
		}
	})
}

// reportAddedCPU reports how much more CPU time some work takes than a plain start of a command.
// The two alternate, so that load affects both alike.
func reportAddedCPU(b *testing.B, plain []string, work func()) {
	var added time.Duration
	for b.Loop() {
		began := cpuTime()
		work()
		worked := cpuTime()
		if err := exec.Command(plain[0], plain[1:]...).Run(); err != nil {
			b.Fatal(err)
		}
		added += worked - began - (cpuTime() - worked)
	}
	b.ReportMetric(added.Seconds()*1000/float64(b.N), "added-cpu-ms/op")
}

// BenchmarkLauncher is for a bot's start through a launcher. That must be a link to the real
// command, whose start costs more than a test binary's.
func BenchmarkLauncher(b *testing.B) {
	launcher, err := process.NewLauncher()
	if err == nil {
		err = cmp.Or(launcher.Set(process.Command{Args: []string{"true"}, Dir: "/"}), os.Remove(launcher.Path),
			exec.Command("go", "build", "-o", launcher.Path, "bottune/cmd/tune").Run())
	}
	if err != nil {
		b.Fatal(err)
	}
	reportAddedCPU(b, []string{"true"}, func() {
		if err := exec.Command(launcher.Path).Run(); err != nil {
			b.Fatal(err)
		}
	})
}

func cpuTime() (total time.Duration) {
	for _, who := range []int{syscall.RUSAGE_SELF, syscall.RUSAGE_CHILDREN} {
		var usage syscall.Rusage
		_ = syscall.Getrusage(who, &usage)
		total += time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
	}
	return total
}
