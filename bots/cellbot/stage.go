package cellbot

import "bottune/engine/cellularena"

// scenario is what the rival does this turn, and who plays it from then on.
type scenario struct {
	moves  []cellularena.Move
	player *Bot
	weight points // how many times it counts
}

// stage is where turns are played out, with a quick player in each seat.
type stage struct {
	players [2]*Bot
	brute   *Bot // plays the rival in some scenarios; see cast
	state   cellularena.State

	choices     []choice
	scenarios   []scenario
	best, trial []cellularena.Move // a move for each of our organisms
}

func newStage() *stage {
	t := &stage{
		players: [2]*Bot{newPlanner(), newPlanner()},
		brute:   newPlanner(),
		choices: make([]choice, 0, maxChoices),
		best:    newMoves(), trial: newMoves(),
	}
	t.players[0].mirror, t.players[1].mirror = t.players[1], t.players[0]
	for i := 0; i < maxScenarios; i++ {
		t.scenarios = append(t.scenarios, scenario{moves: newMoves()})
	}
	return t
}

// cast prepares the players for a game.
func (t *stage) cast(w Weights) {
	w.Breadth, w.Focus = 0, 1
	t.players[0].adopt(&w, quick)
	t.players[1].adopt(&w, quick)

	// Few rivals are as careful as we are. This one grabs land and minds no danger.
	w.ReplyLoss, w.ReplyGain, w.DoubtKill, w.DoubtRace = 0, 0, 0, 0
	w.DangerSure, w.DangerOpen, w.DangerNear, w.Airborne = 0, 0, 0, 0
	w.Reserve, w.RivalMeans, w.Patience, w.Corridor, w.Larder = 0, 0, 0, 0, 0
	t.brute.adopt(&w, quick)
}

// imagineScenarios lists what the rival may do. First come the moves of a peer, who thinks as hard
// as we do. Then the brute and the careful player take turns: their best moves, then their next best.
func (b *Bot) imagineScenarios(s *cellularena.State) {
	t, peers := b.stage, b.effort.rehearsal.peers
	t.scenarios = t.scenarios[:b.effort.rehearsal.scenarios]
	imagine := func(imagined *scenario, first *Bot, rank int, player *Bot) {
		first.rank = rank
		imagined.moves, imagined.player, imagined.weight = append(imagined.moves[:0], first.decide(s, b.rival)...), player, 1
		first.rank = 0
	}
	b.mirror.effort = contestBeams
	for i := range t.scenarios[:peers] {
		imagine(&t.scenarios[i], b.mirror, i, t.players[b.rival])
	}
	b.mirror.effort = quick
	rivals := [...]*Bot{t.brute, t.players[b.rival]}
	for i := range t.scenarios[peers:] {
		rival := rivals[i%len(rivals)]
		imagine(&t.scenarios[peers+i], rival, i/len(rivals), rival)
	}
	if peers > 0 {
		t.scenarios[0].weight++ // A strong rival's best moves are the likeliest.
	}
}
