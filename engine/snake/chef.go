//tune:noexport

package snake

const (
	freezeOneIn   = 500
	longestFreeze = 50
	restartOneIn  = 100
)

// chef is the random opponent. Each of its snakes draws from a stream of its own,
// so that when two bots play one seed, its n-th snake tends to start at the same
// cell and take the same path in both games. That makes a paired comparison sharper.
type chef struct {
	body
	frozen  int32 // the t of its last line, if that was FREEZE t
	freezes dice
	streams dice // forked once for each snake
	current dice
}

func newChef(seed int64) chef {
	return chef{freezes: newDice(seed, freezeStream), streams: newDice(seed, snakeStream)}
}

// Reply makes Chef's move and returns it. Call it once after each Play. When the
// game is over it returns Exit, which a judge sends unless the player has.
func (g *Game) Reply() Move {
	c := &g.chef
	if g.Over() {
		g.exited = true
		return Move{Kind: Exit}
	}
	if c.frozen > 1 {
		c.frozen--
		return Move{Kind: Freeze, Turns: c.frozen}
	}
	if c.freezes.oneIn(freezeOneIn) {
		c.frozen = int32(1 + c.freezes.below(longestFreeze))
		return Move{Kind: Freeze, Turns: c.frozen}
	}
	m, ok := g.chefExtension()
	if !ok || c.current.oneIn(restartOneIn) {
		c.current = c.streams.fork()
		m = Move{Kind: Start, To: g.randomEmptyCell(&c.current)}
	}
	g.apply(&c.body, m)
	return m
}

// chefExtension picks one of the empty cells next to Chef's ends. A cell next to
// both counts once, and extends the head.
func (g *Game) chefExtension() (m Move, ok bool) {
	c := &g.chef
	if c.length == 0 {
		return Move{}, false
	}
	sides := [...]Cell{Up, Right, Down, Left}
	var options [2 * len(sides)]Cell
	count := 0
	for _, side := range sides {
		if to := c.head + side; g.empty[to] {
			options[count] = to
			count++
		}
	}
	ofHead := count
	for _, side := range sides {
		to := c.tail + side
		if step := to - c.head; g.empty[to] && step != Up && step != Down && step != Left && step != Right {
			options[count] = to
			count++
		}
	}
	if count == 0 {
		return Move{}, false
	}
	choice := c.current.below(count)
	if choice < ofHead {
		return Move{Kind: Extend, From: c.head, To: options[choice]}, true
	}
	return Move{Kind: Extend, From: c.tail, To: options[choice]}, true
}

// randomEmptyCell draws cells until one is empty. Over a whole game that is at
// most about ln(cells) draws a cell, and it needs no list of the empty ones.
func (g *Game) randomEmptyCell(d *dice) Cell {
	for {
		if c := At(1+d.below(g.board.Rows), 1+d.below(g.board.Cols)); g.empty[c] {
			return c
		}
	}
}
