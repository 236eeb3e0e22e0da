// Package recorded holds 300 Cellularena games played on the official referee,
// for tests that hold our engine and our referee to it.
//
// The games are one gzipped text with a record on each line:
//
//	seed N        a game begins
//	size W H      the header that both players read
//	turn C        a turn begins; C is the Checksum of player 0's input, in hex
//	0> LINE       a line that player 0 printed, untrimmed; 1> for player 1
//	0! silent     player 0 did not answer; 1! for player 1
//	final C       the checksum of the input that would follow the last turn
//	scores A B    the referee's result
package recorded

import (
	"bufio"
	"bytes"
	"compress/gzip"
	_ "embed"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"strings"
)

//go:embed testdata/cellularena.txt.gz
var packed []byte

// Game is one recorded game.
type Game struct {
	Seed          int64
	Width, Height int
	Turns         []Turn
	Final         uint32 // Checksum of player 0's input after the last turn
	Scores        [2]int
}

// Turn is what player 0 read and what both players answered.
type Turn struct {
	Input  uint32      // Checksum of player 0's input, without the header
	Lines  [2][]string // untrimmed, without line ends
	Silent [2]bool
}

// Checksum is the CRC-32 of one turn's input, each line ended by "\n".
func Checksum(input []byte) uint32 {
	return crc32.ChecksumIEEE(input)
}

// Games unpacks all the games. Each call returns a fresh copy.
func Games() ([]Game, error) {
	text, err := gzip.NewReader(bytes.NewReader(packed))
	if err != nil {
		return nil, fmt.Errorf("recorded games: %w", err)
	}
	return read(text)
}

func read(text io.Reader) ([]Game, error) {
	var games []Game
	lines := bufio.NewScanner(text)
	for number := 1; lines.Scan(); number++ {
		key, value, _ := strings.Cut(lines.Text(), " ")
		if key == "seed" || len(games) == 0 {
			games = append(games, Game{})
		}
		if err := games[len(games)-1].add(key, value); err != nil {
			return nil, fmt.Errorf("recorded games, line %d: %w", number, err)
		}
	}
	return games, lines.Err()
}

func (g *Game) add(key, value string) (err error) {
	switch key {
	case "seed":
		_, err = fmt.Sscan(value, &g.Seed)
	case "size":
		_, err = fmt.Sscan(value, &g.Width, &g.Height)
	case "turn":
		var turn Turn
		_, err = fmt.Sscanf(value, "%x", &turn.Input)
		g.Turns = append(g.Turns, turn)
	case "0>", "1>", "0!", "1!":
		if len(g.Turns) == 0 {
			return errors.New("an answer comes before the first turn")
		}
		turn, player := &g.Turns[len(g.Turns)-1], key[0]-'0'
		if key[1] == '!' {
			turn.Silent[player] = true
		} else {
			turn.Lines[player] = append(turn.Lines[player], value)
		}
	case "final":
		_, err = fmt.Sscanf(value, "%x", &g.Final)
	case "scores":
		_, err = fmt.Sscan(value, &g.Scores[0], &g.Scores[1])
	default:
		err = fmt.Errorf("unknown record %q", key)
	}
	return err
}
