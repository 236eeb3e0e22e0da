// Package cellbot plays Cellularena with a small beam search for each organism.
//
// Start at Bot.Play, then read beam.go for the search, actions.go and prune.go
// for the moves that it tries, and evaluate.go for how it judges them.
package cellbot

import "bottune/engine/cellularena"

// Bot plays one seat of one game at a time. It can be reused for any number of
// games, and allocates nothing while it plays.
type Bot struct {
	weights Weights
	search  Search
	clock   Clock
	prices  prices
	compass compass

	// What holds for one turn.
	us, rival       int
	turnsLeft       int
	closing         bool              // income no longer matters; see isClosing
	budget          cellularena.Stock // what this turn's remaining commands may spend
	startFree       cellularena.Bitboard
	startGrowable   cellularena.Bitboard
	inPlay          cellularena.Bitboard // the free cells that a line of the search can get to
	landing         cellularena.Bitboard // where pruning lets a spore land
	fromUs          distanceMap
	fromRival       distanceMap
	fromSources     [numProteins]distanceMap
	sourcesMeasured bool

	// The one state that the search changes and rolls back, and its pools.
	state     cellularena.State
	arena     arena
	undos     [maxDepth]cellularena.Undo
	beams     [maxDepth + 1]beam // by the number of moves
	actions   []action
	organisms []organism
	commands  []cellularena.Command
}

// New returns a Bot. Call Reset before each game.
func New() *Bot {
	const maxActions = 2 * 4 * cellularena.NumCells // a harvester and a tentacle, each way, everywhere
	return &Bot{
		actions:   make([]action, 0, maxActions),
		organisms: make([]organism, 0, cellularena.NumCells),
		commands:  make([]cellularena.Command, 0, cellularena.NumCells),
	}
}

// Reset prepares the Bot for a game. Nothing of earlier games affects its play.
func (b *Bot) Reset(w Weights, search Search) {
	b.weights, b.search = w, search
	b.prices.setForGame(&w)
	b.compass.setForGame(&w)
	width := larger(search.width, 1)
	for ply := range b.beams {
		if cap(b.beams[ply]) != width {
			b.beams[ply] = make(beam, 0, width)
		}
	}
}

// Play returns a command for each organism of the player in a seat, 0 or 1. It
// does not change s. The slice is valid until the next call.
func (b *Bot) Play(s *cellularena.State, seat int) []cellularena.Command {
	b.beginTurn(s, seat)
	b.commands = b.commands[:0]
	for i := range b.organisms {
		var chosen action
		if o := &b.organisms[i]; b.canAct(o) {
			b.measureSources()
			chosen = b.plan(o)
		}
		b.commands = append(b.commands, b.state.Command(chosen.move))
		b.commit(chosen)
	}
	return b.commands
}

func (b *Bot) beginTurn(s *cellularena.State, seat int) {
	b.state, b.us, b.rival = *s, seat, 1-seat
	b.turnsLeft = larger(cellularena.MaxTurns-s.Turn, 1)
	b.budget, b.startFree, b.startGrowable = s.Stock[seat], s.Free, s.Growable(seat)

	b.measurePlayers()
	b.findOrganisms()

	b.closing = b.isClosing()
	b.prices.setForTurn(&b.weights, s.Turn, &b.budget, b.closing)
}

// isClosing reports whether only filling is left to do: the game is about to end,
// or the stock already pays for every organ that we have the room and time to grow.
func (b *Bot) isClosing() bool {
	if b.turnsLeft <= b.weights.ClosingTurns || b.state.Turn >= cellularena.MaxTurns {
		return true
	}
	return organsPaidBy(&b.budget) >= smaller(b.fromUs.reached.CountIn(&b.startFree), b.turnsLeft*len(b.organisms))
}

// organsPaidBy counts an organ for each A and for each two different others.
func organsPaidBy(stock *cellularena.Stock) int {
	others, most := 0, 0
	for _, amount := range stock[cellularena.ProteinB:] {
		others, most = others+int(amount), larger(most, int(amount))
	}
	return int(stock[cellularena.ProteinA]) + smaller(others/2, others-most)
}

// canAct spares the search for an organism that is walled in or has nothing to spend.
func (b *Bot) canAct(o *organism) bool {
	room := o.body.Beside(b.startFree)
	return b.budget.AffordsAny() && !room.Empty()
}

// commit makes an organism's choice a fact for those that plan after it, so that
// they neither collide with it nor spend the same proteins.
func (b *Bot) commit(a action) {
	b.state.Do(b.us, a.move, &b.undos[0])
	b.budget.Pay(a.move.Type)
	if a.spore.Type == cellularena.NoOrgan {
		return
	}
	// Set aside what next turn's spore needs and the harvest will not bring.
	for p, income := range b.state.Income[b.us] {
		if income == 0 && b.budget[p] > 0 {
			b.budget[p]--
			b.state.Stock[b.us][p]--
		}
	}
}

func (b *Bot) outOfTime() bool {
	return b.clock != nil && b.clock.Expired()
}
