// Referee plays one game of light cycles, in the manner of a brutaltester referee:
//
//	referee -p1 CMD -p2 CMD [-p3 CMD] [-p4 CMD] -d seed=N
//
// Players start on random cells and take turns to step to a free one, leaving a wall behind.
// Who cannot is out. A bot first reads the board's width and height. Each turn it reads the
// cells, row by row on one line (. is free, # a wall, @ its own head and R a rival's), and prints
// the x and y of its step. The referee prints each seat's number of steps, or -1 for a broken bot.
package main

import (
	"bufio"
	"bytes"
	"flag"
	"fmt"
	"io"
	"log"
	"math/rand"
	"os/exec"
	"strings"
)

const width, height, maxSeats = 10, 8, 4

type player struct {
	in    io.Writer
	out   *bufio.Reader
	x, y  int
	score int
	done  bool
}

func main() {
	var commands [maxSeats]string
	for i := range commands {
		flag.StringVar(&commands[i], fmt.Sprint("p", i+1), "", "a bot's command")
	}
	data := flag.String("d", "seed=0", "the game's seed")
	flag.Parse()
	var seed int64
	if _, err := fmt.Sscanf(*data, "seed=%d", &seed); err != nil {
		log.Fatalf("-d %s: %v", *data, err)
	}

	board := bytes.Repeat([]byte{'.'}, width*height)
	cells := rand.New(rand.NewSource(seed)).Perm(len(board))
	var players []*player
	for i, command := range commands {
		if command != "" {
			players = append(players, start(command, cells[i]))
			board[cells[i]] = 'R'
		}
	}
	for alive := len(players); alive > 0; {
		for _, p := range players {
			if !p.done && !p.step(board) {
				p.done, board[p.y*width+p.x] = true, '#'
				alive--
			}
		}
	}
	for _, p := range players {
		fmt.Println(p.score)
	}
}

// start runs a bot, which ends by itself when its input does.
func start(command string, cell int) *player {
	args := strings.Fields(command)
	cmd := exec.Command(args[0], args[1:]...)
	in, errIn := cmd.StdinPipe()
	out, errOut := cmd.StdoutPipe()
	if errIn != nil || errOut != nil || cmd.Start() != nil {
		log.Fatalf("cannot start %s", command)
	}
	fmt.Fprintln(in, width, height)
	return &player{in: in, out: bufio.NewReader(out), x: cell % width, y: cell / width}
}

// step plays one turn, and reports whether the player is still in the game.
func (p *player) step(board []byte) bool {
	head := p.y*width + p.x
	board[head] = '@'
	fmt.Fprintf(p.in, "%s\n", board)
	var x, y int
	if _, err := fmt.Fscanln(p.out, &x, &y); err != nil {
		p.score = -1
		return false
	}
	dx, dy := x-p.x, y-p.y
	if dx*dx+dy*dy != 1 || x < 0 || x >= width || y < 0 || y >= height || board[y*width+x] != '.' {
		return false
	}
	board[head], board[y*width+x] = '#', 'R'
	p.x, p.y = x, y
	p.score++
	return true
}
