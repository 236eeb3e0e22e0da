package e2e

import (
	"bufio"
	"encoding/json"
	"fmt"
	"os"
	"strconv"
	"strings"
	"testing"

	"bottune/internal/recorded"
)

func init() { roles["scripted"] = scripted }

// scripted plays one seat of a recorded game. As player 0 it quits on any input but the recorded one.
func scripted(args []string) int {
	var game recorded.Game
	data, _ := os.ReadFile(args[0])
	seat, _ := strconv.Atoi(args[1])
	if json.Unmarshal(data, &game) != nil {
		return 1
	}
	in := bufio.NewReader(os.Stdin)
	line := func() string { text, _ := in.ReadString('\n'); return text }
	if line() != fmt.Sprintln(game.Width, game.Height) {
		fmt.Fprintln(os.Stderr, "wrong input")
		return 1
	}
	for _, turn := range game.Turns {
		input := line()
		cells, _ := strconv.Atoi(strings.TrimSpace(input))
		for range cells + 3 {
			input += line()
		}
		if seat == 0 && recorded.Checksum([]byte(input)) != turn.Input {
			fmt.Fprintln(os.Stderr, "wrong input")
			return 1
		}
		if turn.Silent[seat] {
			break
		}
		fmt.Println(strings.Join(turn.Lines[seat], "\n"))
	}
	return 0
}

func TestLongTheRecordedGamesThroughTheReferee(t *testing.T) {
	t.Parallel()
	games, err := recorded.Games()
	if err != nil || len(games) != 300 {
		t.Fatalf("%d games, %v", len(games), err)
	}
	f := newFolder(t)
	for i, game := range games {
		script, _ := json.Marshal(game)
		f.write("game.json", string(script))
		seed := []string{"-d", fmt.Sprint("seed=", game.Seed)} // cg-brutaltester's way
		if i%2 == 1 {
			seed = []string{"-seed", fmt.Sprint(game.Seed), "-league", "5"} // cgarena's
		}
		c := f.tune(append([]string{"referee", "--game", "cellularena", "--time-scale", "1000",
			"-p1", "scripted game.json 0", "-p2", "scripted game.json 1", "-l", "log.json"}, seed...)...).ok()
		var log struct{ Turns []json.RawMessage }
		if err := json.Unmarshal([]byte(f.read("log.json")), &log); err != nil || len(log.Turns) != len(game.Turns) ||
			c.stdout() != fmt.Sprintf("%d\n%d\n", game.Scores[0], game.Scores[1]) || strings.Contains(c.stderr(), "wrong input") {
			t.Fatalf("seed %d: want %v after %d turns, got after %d:\n%s%s", game.Seed, game.Scores, len(game.Turns), len(log.Turns), c.stdout(), c.stderr())
		}
	}
}
