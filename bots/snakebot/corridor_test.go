package snakebot

import (
	"math/rand/v2"
	"slices"
	"testing"

	"bottune/engine/snake"
)

// atTheEdge returns a bot with one cell on the top edge of a board, and its core on the bottom edge.
func atTheEdge(board snake.Board) (b *Bot, end snake.Cell) {
	b = New()
	b.Reset(board, initial())
	end = snake.At(1, (board.Cols+1)/2)
	if b.grid.empty(end) {
		b.grid.take(end)
	}
	if core := b.grid.largestRoom(); core != nowhere {
		b.depths.measure(core)
	}
	return b, end
}

// walkRoute takes a route's cells, and fails unless a snake could.
func walkRoute(t *testing.T, g *grid, from snake.Cell, route []snake.Cell) {
	for _, to := range route {
		if !slices.Contains(steps[:], to-from) || !g.empty(to) {
			t.Fatalf("the route goes from %v to %v", from, to)
		}
		g.take(to)
		from = to
	}
}

func TestRoutesAreLegalAndPlanningLeavesNoMarks(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 0))
	routes := 0
	for range 200 {
		b, end := atTheEdge(clutteredBoard(random, 150))
		before := b.grid.open
		limits := corridorLimits{length: 60 + random.IntN(400), gap: random.IntN(30), depths: &b.depths}
		route := b.decoy.corridor.plan(end, []hand{rightHand, -rightHand}[random.IntN(2)], limits)
		if b.grid.open != before {
			t.Fatal("planning left marks in the grid")
		}
		walkRoute(t, &b.grid, end, route)
		routes += oneIf(route != nil)
	}
	if routes < 40 {
		t.Errorf("only %d boards had a route", routes)
	}
}

func TestARouteLeavesALongCorridorWithFewNooks(t *testing.T) {
	const boards, length = 40, 250
	built, cells, forks := 0, 0, 0
	for seed := range int64(boards) {
		b, end := atTheEdge(snake.RandomBoard(seed, 200, 200))
		g := &b.grid
		route := b.decoy.corridor.plan(end, rightHand, corridorLimits{length: length, gap: 10, depths: &b.depths})
		walkRoute(t, g, end, route)
		if route == nil || !g.empty(2*route[0]-end) {
			continue
		}
		lane := b.depths.measure(2*route[0] - end)
		if len(lane) > 2*length {
			t.Fatalf("seed %d: the corridor is open to %d cells", seed, len(lane))
		}
		built, cells = built+1, cells+len(lane)
		for _, c := range lane {
			exits := 0
			for _, step := range steps {
				exits += oneIf(g.empty(c + step))
			}
			forks += oneIf(exits > 2)
		}
	}
	if built < boards/2 || cells < built*length*9/10 || forks*100 > cells {
		t.Errorf("%d corridors on %d boards have %d cells, and %d forks", built, boards, cells, forks)
	}
}

func TestCorridorsMakeChefsSnakesLonger(t *testing.T) {
	m := newMatch()
	chefsSnakes := func(decoy float64) (count int) {
		w := initial()
		w.Decoy = decoy
		for seed := range int64(12) {
			m.start(seed, snake.Large, w)
			for !m.game.FirstEnded() && m.game.Coverage() < 0.18 {
				if err := m.game.Play(m.bot.Move()); err != nil {
					t.Fatal(err)
				}
				reply := m.game.Reply()
				m.bot.Observe(reply)
				count += oneIf(reply.Kind == snake.Start)
			}
		}
		return count
	}
	if with, without := chefsSnakes(0.1), chefsSnakes(0); with*100 > without*99 {
		t.Errorf("Chef needs %d snakes with corridors, and %d without", with, without)
	}
}
