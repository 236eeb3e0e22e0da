// Package cellbot plays Cellularena with a beam search for each organism.
//
// Start at Bot.Play, then read beam.go for the search, actions.go and prune.go
// for the moves that it tries, and evaluate.go for how it judges them. The rival
// comes in with replies.go, rehearse.go and stage.go, and model.go judges the play-outs.
//
// The search changes one state and rolls it back, and takes its nodes from pools.
// To add a term, declare its weight with an off value, price it in prices.go, and add
// its method to assets and Explain, and its plain form to plain_additions_test.go.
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
	memory  *memory // shared by the team
	epoch   uint64  // stands for the weights in the memory
	effort  effort  // the part of search that is in force
	whim    points  // the most that luck adds to a first move; 0, except on a stage
	salt    uint64  // decides that luck
	mirror  *Bot    // plays the rival's part
	stage   *stage  // nil in a mirror and in the players of a stage

	// What holds for one turn.
	phase
	us, rival       int
	work            int               // in evaluations
	budget          cellularena.Stock // what this turn's remaining commands may spend
	startFree       cellularena.Bitboard
	startGrowable   cellularena.Bitboard
	inPlay          cellularena.Bitboard    // the free cells that a line of the search can get to
	landing         cellularena.Bitboard    // where pruning lets a spore land
	corridor        cellularena.Bitboard    // see findCorridor
	idleRoots       [2]cellularena.Bitboard // roots without room to grow
	rearRoots       [2]cellularena.Bitboard // roots far from the fight
	rivalMeans      pricedMeans
	fromUs          distanceMap
	fromRival       distanceMap
	fromSources     [numProteins]distanceMap
	sourcesMeasured bool
	replies         []reply
	choices         []choice
	viewpoint       uint64 // see findViewpoint

	// What holds for one organism's search.
	arena     arena
	sheltered bool              // see isSheltered
	saved     cellularena.State // to return to after a reply
	waiting   points            // its evaluation if nobody moves

	// The one state that the search changes and rolls back, and its pools.
	state     cellularena.State
	undos     [maxDepth]cellularena.Undo
	beams     [maxDepth + 1]beam           // by the number of moves
	nodes     [maxDepth + 1][maxWidth]node // the beams' storage
	actions   []action
	organisms []organism
	moves     []cellularena.Move
	commands  []cellularena.Command
}

// New returns a Bot. Call Reset before each game.
func New() *Bot {
	b := newPlanner()
	b.mirror, b.stage = newPlanner(), newStage()
	b.mirror.mirror = newPlanner()              // ourselves, as the rival sees us
	b.mirror.mirror.mirror = b.stage.players[0] // and so on; it is idle while the mirror thinks
	shared := new(memory)
	for _, member := range b.team() {
		member.memory = shared
	}
	b.commands = make([]cellularena.Command, 0, cellularena.NumCells)
	return b
}

// newPlanner returns a Bot without helpers of its own.
func newPlanner() *Bot {
	const maxActions = 2 * 4 * cellularena.NumCells // a harvester and a tentacle, each way, everywhere
	return &Bot{
		replies:   make([]reply, 0, maxReplies),
		choices:   make([]choice, 0, maxChoices),
		actions:   make([]action, 0, maxActions),
		organisms: make([]organism, 0, cellularena.NumCells),
		moves:     newMoves(),
	}
}

func newMoves() []cellularena.Move {
	return make([]cellularena.Move, 0, cellularena.NumCells)
}

// Reset prepares the Bot for a game. Nothing of earlier games affects its play.
func (b *Bot) Reset(w Weights, search Search) {
	b.search = search
	b.adopt(&w, b.search.laterTurn)
	b.mirror.adopt(&w, quick)
	b.mirror.mirror.adopt(&w, quick)
	b.stage.cast(w)

	// A new epoch forgets the earlier games. Only the brute reads a board differently.
	epoch := b.epoch + 2
	for _, member := range b.team() {
		member.epoch = epoch
	}
	b.stage.brute.epoch++
}

func (b *Bot) adopt(w *Weights, e effort) {
	b.weights, b.effort = *w, e
	b.prices.setForGame(w)
	b.compass.setForGame(w)
}

// Play returns a command for each organism of the player in a seat, 0 or 1. It
// does not change s. The slice is valid until the next call.
func (b *Bot) Play(s *cellularena.State, seat int) []cellularena.Command {
	b.effort = b.search.laterTurn
	if s.Turn == 0 && b.weights.OpeningPlan > 0 {
		b.effort = b.search.firstTurn
	}
	for _, member := range b.team() {
		member.work = 0
	}
	moves := b.decide(s, seat)
	b.rehearse(s, moves)
	b.commands = b.commands[:0]
	for _, m := range moves {
		b.commands = append(b.commands, s.Command(m))
	}
	return b.commands
}

// team is the Bot and its helpers.
func (b *Bot) team() [6]*Bot {
	return [...]*Bot{b, b.mirror, b.mirror.mirror, b.stage.players[0], b.stage.players[1], b.stage.brute}
}

// workDone adds up what the team has done this turn.
func (b *Bot) workDone() (work int) {
	for _, member := range b.team() {
		work += member.work
	}
	return work
}

// decide plans for each organism in turn.
func (b *Bot) decide(s *cellularena.State, seat int) []cellularena.Move {
	b.beginTurn(s, seat)
	b.predictReplies(s)
	b.moves, b.choices = b.moves[:0], b.choices[:0]
	for i := range b.organisms {
		var chosen action
		if b.canAct(&b.organisms[i]) {
			chosen = b.plan(i)
		}
		b.moves = append(b.moves, chosen.move)
		b.commit(chosen)
	}
	return b.moves
}

// plan searches for the ith organism, and returns the first action of its best line.
func (b *Bot) plan(i int) action {
	o := &b.organisms[i]
	b.measureSources()
	b.sheltered = b.isSheltered(o)
	beams := b.sizeFor(o)
	if !b.rehearses() {
		return b.searchLines(o, beams, 1)[0].first
	}
	lines := b.searchLines(o, beams, smaller(1+b.weights.RehearsalChoices, maxWidth))
	b.noteChoices(i, lines)
	return lines[0].first
}

func (b *Bot) beginTurn(s *cellularena.State, seat int) {
	b.state, b.us, b.rival = *s, seat, 1-seat
	b.budget, b.startFree, b.startGrowable = s.Stock[seat], s.Free, s.Growable(seat)

	b.work += turnWork
	b.sheltered, b.replies = false, b.replies[:0]
	b.measurePlayers()
	b.findOrganisms()
	b.findPhase()
	b.findCorridor()
	b.findViewpoint()
	b.sortRoots()
	b.rivalMeans.worth = unknown
	b.prices.setForTurn(&b.weights, &b.phase, &b.budget, &s.Income[seat])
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
