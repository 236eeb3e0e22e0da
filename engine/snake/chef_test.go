package snake

import (
	"math"
	"slices"
	"testing"
)

// tolerance is in standard deviations. The seeds are fixed, so no test is flaky.
const tolerance = 4

// frequency counts how often something happened against how often it should have.
type frequency struct{ seen, expected, variance float64 }

func (f *frequency) add(happened bool, probability float64) {
	if happened {
		f.seen++
	}
	f.expected += probability
	f.variance += probability * (1 - probability)
}

func (f *frequency) check(t *testing.T, what string) {
	t.Helper()
	const fewest = 30
	if f.expected < fewest || math.Abs(f.seen-f.expected) > tolerance*math.Sqrt(f.variance) {
		t.Errorf("%s: seen %.0f times, expected %.0f ± %.0f", what, f.seen, f.expected, math.Sqrt(f.variance))
	}
}

// choice is a frequency for each outcome of a uniform draw.
type choice []frequency

func (c choice) add(outcome int) {
	for i := range c {
		c[i].add(i == outcome, 1/float64(len(c)))
	}
}

func (c choice) check(t *testing.T, what string) {
	t.Helper()
	for i := range c {
		c[i].check(t, what)
	}
}

// plainOptions lists the empty cells next to Chef's ends, each once.
func plainOptions(g *Game) (options []Cell) {
	if g.chef.length == 0 {
		return nil
	}
	for _, end := range g.chef.ends {
		for _, side := range []Cell{Left, Right, Up, Down} {
			if g.empty[end+side] && !slices.Contains(options, end+side) {
				options = append(options, end+side)
			}
		}
	}
	return options
}

func TestChefFrequencies(t *testing.T) {
	var freezes, restarts frequency
	lengths := make(choice, 50)
	extensions := map[int]choice{}
	g := new(Game)
	for seed := range int64(40) {
		var last Move
		for g.Reset(seed, Small); !g.Over(); {
			options, before := plainOptions(g), g.chef.body
			m := g.Reply()
			wasFrozen := last.Turns > 1
			if wasFrozen && m != (Move{Kind: Freeze, Turns: last.Turns - 1}) {
				t.Fatalf("%v follows %v", m, last)
			}
			if last = m; wasFrozen {
				continue
			}
			if freezes.add(m.Kind == Freeze, 1.0/500); m.Kind == Freeze {
				lengths.add(int(m.Turns) - 1)
				continue
			}
			if len(options) > 0 {
				restarts.add(m.Kind == Start, 1.0/100)
			}
			if m.Kind == Extend {
				g.empty[m.To] = true
				if err := g.check(&before, m); err != nil || !slices.Contains(options, m.To) {
					t.Fatalf("%v with options %v: %v", m, options, err)
				}
				g.empty[m.To] = false
				if extensions[len(options)] == nil {
					extensions[len(options)] = make(choice, len(options))
				}
				extensions[len(options)].add(slices.Index(options, m.To))
			}
		}
	}
	freezes.check(t, "freezing")
	lengths.check(t, "a length of freeze")
	restarts.check(t, "leaving a live snake")
	for count := 2; count <= 6; count++ {
		if extensions[count] == nil {
			t.Errorf("Chef never had %d options", count)
		}
		extensions[count].check(t, "an extension")
	}
}

func TestChefStartsOnAnyEmptyCellAlike(t *testing.T) {
	board := Board{2, 3, []Cell{At(1, 2)}}
	empty := []Cell{At(1, 1), At(1, 3), At(2, 1), At(2, 2), At(2, 3)}
	starts := make(choice, len(empty))
	g := new(Game)
	for seed := range int64(20000) {
		if err := g.ResetBoard(seed, board); err != nil {
			t.Fatal(err)
		}
		if m := g.Reply(); m.Kind == Start {
			starts.add(slices.Index(empty, m.To))
		}
	}
	starts.check(t, "a starting cell")
}

func TestChefsSnakesStartAlikeWhateverThePlayerDoes(t *testing.T) {
	const snakes = 100
	starts := func(playerMoves bool) (cells []Cell) {
		g := gameOn(t, 5, Board{Rows: 300, Cols: 300})
		for c := At(1, 1); len(cells) < snakes; c++ {
			if playerMoves && g.empty[c] {
				g.take(c)
			}
			if m := g.Reply(); m.Kind == Start {
				cells = append(cells, m.To)
			}
		}
		return cells
	}
	alone, disturbed := starts(false), starts(true)
	same := 0
	for i := range alone {
		if alone[i] == disturbed[i] {
			same++
		}
	}
	if same < snakes*9/10 {
		t.Errorf("%d of %d snakes started at the same cell", same, snakes)
	}
}

func TestContestBoards(t *testing.T) {
	for size, shortest := range map[Size]int{Small: 200, Large: 500} {
		var board Board
		var sides []int
		var blocked frequency
		for seed := range int64(400) {
			board.generate(seed, size)
			if err := board.Check(); err != nil {
				t.Fatal(err)
			}
			sides = append(sides, board.Rows, board.Cols)
			cells := float64(board.Rows * board.Cols)
			blocked.seen += float64(len(board.Blocked))
			blocked.expected += cells / 25
			blocked.variance += cells / 25 * 24 / 25
		}
		blocked.check(t, "a blocked cell")
		if slices.Min(sides) != shortest || slices.Max(sides) != shortest+100 {
			t.Errorf("%v sides span %d..%d", size, slices.Min(sides), slices.Max(sides))
		}
	}
}
