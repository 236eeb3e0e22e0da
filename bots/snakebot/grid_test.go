package snakebot

import (
	"math/rand/v2"
	"slices"
	"testing"

	"bottune/engine/snake"
)

// floodFill is the plain way to find the rooms. It lists the cells of each.
func floodFill(cells []snake.Cell) (rooms [][]snake.Cell) {
	unseen := map[snake.Cell]bool{}
	for _, c := range cells {
		unseen[c] = true
	}
	for _, first := range cells {
		if !unseen[first] {
			continue
		}
		delete(unseen, first)
		room := []snake.Cell{first}
		for i := 0; i < len(room); i++ {
			for _, step := range steps {
				if c := room[i] + step; unseen[c] {
					delete(unseen, c)
					room = append(room, c)
				}
			}
		}
		rooms = append(rooms, room)
	}
	return rooms
}

func checkRooms(t *testing.T, g *grid, empty []snake.Cell) {
	t.Helper()
	largest, last := 0, nowhere
	used := map[label]bool{}
	for _, room := range floodFill(empty) {
		l := g.labels[room[0]]
		if used[l] {
			t.Fatalf("the room of %v shares its label", room[0])
		}
		used[l] = true
		for _, c := range room {
			if !g.empty(c) || g.labels[c] != l || g.roomSize(c) != len(room) {
				t.Fatalf("%v has label %d, want %d and a room of %d", c, g.labels[c], l, len(room))
			}
		}
		if len(room) > largest || len(room) == largest && slices.Max(room) > last {
			largest, last = len(room), slices.Max(room)
		}
	}
	if got := g.largestRoom(); got != last {
		t.Fatalf("the largest room ends at %v, want %v", got, last)
	}
}

func emptyCells(board snake.Board) (cells []snake.Cell) {
	for i := range board.Rows * board.Cols {
		if c := snake.At(1+i/board.Cols, 1+i%board.Cols); !slices.Contains(board.Blocked, c) {
			cells = append(cells, c)
		}
	}
	return cells
}

func TestRoomsMatchAFloodFill(t *testing.T)     { compareRoomsWithAFloodFill(t, 40) }
func TestLongRoomsMatchAFloodFill(t *testing.T) { compareRoomsWithAFloodFill(t, 400) }

func compareRoomsWithAFloodFill(t *testing.T, trials int) {
	random := rand.New(rand.NewPCG(1, 0))
	g := new(grid)
	for trial := range trials {
		longestSide, checkEvery := 16, 1
		if trial%40 == 0 {
			longestSide, checkEvery = 150, 200
		}
		board := clutteredBoard(random, longestSide)
		g.reset(board)
		empty := emptyCells(board)
		checkRooms(t, g, empty)
		// Cells go by random walks, from single cells in one trial to long walls in another.
		c, walkLength := nowhere, 1+random.IntN(longestSide)
		for len(empty) > 0 {
			i := slices.Index(empty, c+steps[random.IntN(len(steps))])
			if i < 0 && random.IntN(walkLength) > 0 {
				continue
			} else if i < 0 || walkLength == 1 {
				i = random.IntN(len(empty))
			}
			c = empty[i]
			empty = slices.Delete(empty, i, i+1)
			if g.take(c); len(empty)%checkEvery == 0 {
				checkRooms(t, g, empty)
			}
		}
	}
}
