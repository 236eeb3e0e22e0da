//go:build unix

package e2e

import (
	"fmt"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"bottune/engine/cellularena"
	"bottune/engine/snake"
)

func init() { roles["rogue"] = rogue }

// rogue answers once by the rules of a game, and then misbehaves in the way that it is told.
func rogue(args []string) int {
	game, way := args[0], args[1]
	if way == "chatty" {
		fmt.Fprint(os.Stderr, strings.Repeat("debugging\n", 200_000))
	}
	next := func() bool { return true }
	if game == "snake" {
		in := snake.NewReader(os.Stdin)
		board, _ := in.Board()
		col := 1
		for strings.Contains(fmt.Sprint(board.Blocked), snake.At(1, col).String()) {
			col++
		}
		fmt.Println("NEW 1", col)
		_, _ = in.Move()
	} else {
		in, state := cellularena.NewReader(os.Stdin), new(cellularena.State)
		next = func() bool { return in.ReadTurn(state) == nil }
		next()
		fmt.Println("WAIT")
	}
	for next() {
		switch way {
		case "crash":
			fmt.Fprintln(os.Stderr, "index out of range")
			return 3
		case "timeout":
			_ = exec.Command("sleep", "600").Run()
		case "flood":
			for {
				fmt.Print(strings.Repeat("x", 4096))
			}
		case "illegal":
			fmt.Println("hello")
		default:
			fmt.Println("WAIT")
		}
	}
	return 0
}

func TestAMisbehavingBotLosesAndIsCountedUnderItsCause(t *testing.T) {
	for _, game := range []string{"cellularena", "snake"} {
		for _, cause := range []string{"crash", "timeout", "flood", "illegal"} {
			t.Run(game+"/"+cause, func(t *testing.T) {
				t.Parallel()
				bot, scale := "cmd:rogue "+game+" "+cause, "100"
				if cause == "timeout" {
					scale = map[string]string{"cellularena": "5", "snake": "0.25"}[game]
				}
				c := newFolder(t).tune("match", "--game", game, bot, "writeup", "--games", "2", "--time-scale", scale, "--json")
				match := decode[matchJSON](c)
				if match.Mean != 0 || len(match.Faults) != 1 || match.Faults[0].Bot != bot || match.Faults[0].Cause != cause || match.Faults[0].Games != 2 {
					t.Errorf("got %+v\n%s", match, c.stderr())
				}
				if c.says(bot + " in seat 1 on seed "); cause == "crash" {
					c.says("exit status 3", "index out of range")
				}
			})
		}
	}
}

func TestEndlessValidLinesAreAFlood(t *testing.T) {
	newFolder(t).tune("referee", "--game", "cellularena", "-seed", "1", "-p1", "yes WAIT", "-p2", "sh -c 'sleep 1; exec rogue cellularena wait'", "--time-scale", "100").
		ok().says("-1\n1\n", "yes WAIT in seat 1 on seed 1: flood")
}

func TestMuchStderrDoesNotBlockABot(t *testing.T) {
	match := decode[matchJSON](newFolder(t).tune("match", "--game", "cellularena", "cmd:rogue cellularena chatty", "cmd:rogue cellularena wait",
		"--games", "2", "--time-scale", "100", "--json"))
	if match.Mean != 0.5 || match.Faults != nil {
		t.Errorf("got %+v", match)
	}
}

func TestABotThatCannotStartStopsTheRun(t *testing.T) {
	f := newFolder(t)
	f.write("my bots/broken", "#!/bin/sh\necho 'SyntaxError: line 3' >&2\nexit 1\n")
	for bot, cause := range map[string]string{"cmd:./missing": "cannot start ./missing", "cmd:my bots/broken": "SyntaxError: line 3"} {
		f.tune("match", "--game", "cellularena", "writeup", bot, "--time-scale", "100").exits(1).says("cannot start", cause)
		f.tune(quickRun("cellularena", "--opponent", bot, "--time-scale", "100", "--out", "run")...).exits(1).says("cannot start", cause)
	}
	f.tune("referee", "--game", "snake", "-p1", "./missing").exits(1).says("cannot start")
}

func TestAnOutsideOpponentHasItsOwnResults(t *testing.T) {
	const bot = "cmd:rogue cellularena illegal"
	run := decode[runJSON](newFolder(t).tune(quickRun("cellularena", "--opponent", bot, "--opponent", "writeup", "--games", "120", "--time-scale", "100", "--json")...))
	names, games := "", 0
	for _, o := range run.Totals.Opponents {
		if names, games = names+o.Name+";", games+o.Games; o.Name == bot && o.Points != float64(o.Games) {
			t.Errorf("%v points in %d games against a bot that always forfeits", o.Points, o.Games)
		}
	}
	if names != bot+";writeup;" || games != run.Games || !strings.Contains(fmt.Sprint(run.Others), bot) {
		t.Errorf("got %+v", run)
	}
}

func TestNoProcessOutlivesTune(t *testing.T) {
	// The bot leaves a child behind, and one that has left its process group where the system can.
	const bot = `#!/bin/sh
sleep 600 & child=$!
if [ -d /proc/self ]; then setsid sleep 600 & fi
echo $$ $child $! >$OUTSIDE/part && mv $OUTSIDE/part $OUTSIDE/pids
[ "$1" = hang ] && exec sleep 600
sleep 0.2; echo EXIT
`
	for name, signal := range map[string]os.Signal{"its end": nil, "Ctrl-C": os.Interrupt, "kill -9": os.Kill} {
		t.Run(name, func(t *testing.T) {
			f := newFolder(t)
			f.write("bot", bot)
			command := "cmd:./bot hang"
			if signal == nil {
				command = "cmd:./bot"
			}
			running := f.start("tune", "match", "--game", "snake", command, "--games", "1", "--time-scale", "1000")
			await(t, "the bot", func() bool { return f.has(outside + "pids") })
			if signal != nil {
				_ = running.cmd.Process.Signal(signal)
			}
			if running.wait(); signal == os.Interrupt && running.exits(130).stdout() != "" {
				t.Errorf("an interrupted game has a result: %s", running.stdout())
			}
			for field := range strings.FieldsSeq(f.read(outside + "pids")) {
				pid, _ := strconv.Atoi(field)
				await(t, "process "+field+" to end", func() bool {
					stat, _ := os.ReadFile("/proc/" + field + "/stat")
					return syscall.Kill(pid, 0) != nil || strings.Contains(string(stat), ") Z")
				})
			}
		})
	}
}
