// Bot plays light cycles by scoring each of its next steps. The referee's comment has the protocol.
package main

import (
	"bufio"
	"bytes"
	"fmt"
	"math"
	"os"
	"strconv"
)

// tune returns the variable WEIGHT_<name> if it is set, and otherwise the value.
func tune(name string, value, min, max float64) float64 {
	if set, err := strconv.ParseFloat(os.Getenv("WEIGHT_"+name), 64); err == nil {
		return set
	}
	return value
}

// The first guess is a cautious one: keep room and exits, and stay away from rivals.
var (
	room      = tune("room", 0.5, 0, 1)      // each cell that we can still reach
	territory = tune("territory", 0.0, 0, 1) // each of those that we reach before any rival
	exits     = tune("exits", 0.5, -2, 2)    // each free cell beside the step
	distance  = tune("distance", 0.1, -1, 1) // each step between us and the nearest rival
)

const unreachable = math.MaxInt

type board struct {
	width, height int
	cells         []byte
}

func main() {
	in := bufio.NewReader(os.Stdin)
	var b board
	fmt.Fscan(in, &b.width, &b.height)
	for {
		if _, err := fmt.Fscan(in, &b.cells); err != nil {
			return
		}
		step := b.bestStep()
		fmt.Println(step%b.width, step/b.width)
	}
}

func (b board) bestStep() int {
	var rivals []int
	for cell, content := range b.cells {
		if content == 'R' {
			rivals = append(rivals, cell)
		}
	}
	theirs := b.distances(rivals)
	best, bestScore := 0, math.Inf(-1)
	for _, step := range b.freeBeside(bytes.IndexByte(b.cells, '@'), nil) {
		if score := b.evaluate(step, theirs); score > bestScore {
			best, bestScore = step, score
		}
	}
	return best
}

// evaluate scores a step, given the rivals' distance to each cell. Each product is converted, so
// that no processor fuses it with the sum and a game comes out the same everywhere.
func (b board) evaluate(step int, theirs []int) float64 {
	score := float64(exits * float64(len(b.freeBeside(step, nil))))
	if theirs[step] != unreachable {
		score += float64(distance * float64(theirs[step]))
	}
	for cell, ours := range b.distances([]int{step}) {
		if ours != unreachable {
			score += room
		}
		if ours < theirs[cell] {
			score += territory
		}
	}
	return score
}

// distances returns each cell's number of steps from the nearest of some cells.
func (b board) distances(from []int) []int {
	steps := make([]int, len(b.cells))
	for cell := range steps {
		steps[cell] = unreachable
	}
	for _, cell := range from {
		steps[cell] = 0
	}
	var beside []int
	for queue := from; len(queue) > 0; queue = queue[1:] {
		beside = b.freeBeside(queue[0], beside[:0])
		for _, next := range beside {
			if steps[next] == unreachable {
				steps[next] = steps[queue[0]] + 1
				queue = append(queue, next)
			}
		}
	}
	return steps
}

// freeBeside appends the free neighbours of a cell.
func (b board) freeBeside(cell int, free []int) []int {
	for _, way := range [...][2]int{{0, -1}, {1, 0}, {0, 1}, {-1, 0}} {
		x, y := cell%b.width+way[0], cell/b.width+way[1]
		if 0 <= x && x < b.width && 0 <= y && y < b.height && b.cells[y*b.width+x] == '.' {
			free = append(free, y*b.width+x)
		}
	}
	return free
}
