//go:build unix

package e2e

import (
	"path/filepath"
	"slices"
	"strconv"
	"syscall"
	"testing"
	"time"

	"bottune/bots/cellbot"
	"bottune/engine/cellularena"
	"bottune/engine/snake"
	"bottune/internal/builtin"
	"bottune/internal/playable"
	"bottune/internal/process"
)

// BenchmarkWorkers times the tuning of real runs with one worker and with two, in turn.
func BenchmarkWorkers(b *testing.B) {
	for _, game := range builtin.Names() {
		b.Run(game, func(b *testing.B) {
			var seconds, played [2]float64
			for b.Loop() {
				for _, workers := range []int{1, 2, 2, 1} {
					run := decode[struct{ Games, Seconds float64 }](newFolder(b).tune("--game", game, "--from", "shipped", "--games", "600",
						"--check-games", "0", "--workers", strconv.Itoa(workers), "--json"))
					seconds[workers-1] += run.Seconds
					played[workers-1] += run.Games
				}
			}
			b.ReportMetric(played[0]/seconds[0], "games/s/core")
			b.ReportMetric(seconds[0]/seconds[1], "two/one")
		})
	}
}

// BenchmarkMemory compares the peak memory of a run of the default length with that of one ten
// times as long. It tunes the write-up's snake, whose games are the quickest.
func BenchmarkMemory(b *testing.B) {
	game, _ := builtin.Find("snake")
	config, err := filepath.Abs("../../experiments/writeup-snake.toml")
	if err != nil {
		b.Fatal(err)
	}
	peak := func(length int) float64 {
		c := newFolder(b).start("tune", "--config", config, "--games", strconv.Itoa(length), "--check-games", "100")
		<-c.done
		return float64(c.ok().cmd.ProcessState.SysUsage().(*syscall.Rusage).Maxrss)
	}
	for b.Loop() {
		short, long := peak(game.Game.TuneGames), peak(10*game.Game.TuneGames)
		b.ReportMetric(short/1024, "MB-default") // Linux counts kilobytes
		b.ReportMetric(long/short, "tenfold/default")
	}
}

func startExport(b *testing.B, path string) *process.Bot {
	bot, err := process.StartBot(b.Context(), process.Command{Args: []string{path}})
	if err != nil {
		b.Fatal(err)
	}
	return bot
}

// BenchmarkSnakeExport measures the CPU time of the exported snake, over pipes, on the largest board.
func BenchmarkSnakeExport(b *testing.B) {
	defer process.Shutdown()
	path := newFolder(b).exported(need(b, "go1.18", "go"), "snake")
	var used []time.Duration
	for game := new(snake.Game); b.Loop(); {
		for seed := range int64(5) {
			if err := game.ResetBoard(seed, snake.RandomBoard(seed, 600, 600)); err != nil {
				b.Fatal(err)
			}
			bot := startExport(b, path)
			for input := snake.AppendHeader(nil, game.Board()); !game.Over(); input = snake.AppendMove(input[:0], game.Reply()) {
				lines, fault := bot.Ask(input, 1, time.Minute)
				if fault != nil {
					b.Fatal(fault)
				}
				if move, err := snake.ParseMove([]byte(lines[0])); err != nil || game.Play(move) != nil {
					b.Fatalf("illegal: %s", lines[0])
				}
			}
			used = append(used, bot.Close())
		}
	}
	slices.Sort(used)
	b.ReportMetric(used[len(used)/2].Seconds(), "median-cpu-s")
	b.ReportMetric(slices.Max(used).Seconds(), "most-cpu-s")
}

// BenchmarkCellularenaExport times each turn of the exported bot, over pipes, in 100 games.
func BenchmarkCellularenaExport(b *testing.B) {
	defer process.Shutdown()
	path := newFolder(b).exported(need(b, "go1.18", "go"), "cellularena")
	_, shipped := shippedBot(b, "cellularena", playable.Fast)
	var first, later []time.Duration
	for rival := cellbot.New(); b.Loop(); {
		for seed := range int64(100) {
			game, bot := cellularena.NewGame(seed+1), startExport(b, path)
			rival.Reset(cellbot.Schema.Bind(shipped.Weights), cellbot.Fast)
			for input, times := game.AppendHeader(nil), &first; !game.Over(); input, times = input[:0], &later {
				input = game.AppendTurn(input, 0)
				asked := time.Now()
				lines, fault := bot.Ask(input, game.Organisms(0), time.Minute)
				*times = append(*times, time.Since(asked))
				orders, err := cellularena.ParseOrders(lines)
				if fault != nil || err != nil || game.Play([2]cellularena.Orders{orders, {Commands: rival.Play(&game.State, 1)}})[0] > 0 {
					b.Fatalf("seed %d: a fault or an ignored command: %q %v %v", seed+1, lines, fault, err)
				}
			}
			bot.Close()
		}
	}
	slices.Sort(later)
	b.ReportMetric(1000*slices.Max(first).Seconds(), "slowest-first-ms")
	b.ReportMetric(1000*later[len(later)/2].Seconds(), "median-ms")
	b.ReportMetric(1000*slices.Max(later).Seconds(), "slowest-ms")
}
