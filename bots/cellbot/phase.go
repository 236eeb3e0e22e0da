package cellbot

import "bottune/engine/cellularena"

// openingTurns is about how long the players take to meet.
const openingTurns = 16

// phase is what kind of position a turn starts from.
type phase struct {
	turn, turnsLeft int
	gap             int  // steps from our frontier to the rival
	sealed          bool // neither player can reach the other
	spareTurns      int  // see findSpareTurns
	closing         bool // income no longer matters; see isClosing

	// Each of these runs from -1 to 1.
	late, apart, open, rich float64
}

func (b *Bot) findPhase() {
	// The contest's maps have up to half walls and up to a quarter sources.
	const usualGap, usualWalls, usualSources = 8, 0.22, 0.11

	s := &b.state
	b.turn, b.turnsLeft = s.Turn, larger(cellularena.MaxTurns-s.Turn, 1)
	b.spareTurns = b.findSpareTurns()
	b.closing = b.spareTurns == 0 && b.isClosing()
	b.gap = unreachable
	if len(b.organisms) > 0 {
		b.gap = b.organisms[0].rivalSteps
	}
	area := float64(s.Width * s.Height)
	b.late = against(float64(s.Turn), openingTurns/2)
	b.apart = against(float64(b.gap), usualGap)
	b.open = -against(float64(s.Walls.Count())/area, usualWalls)
	b.rich = against(float64(s.Sources.Count())/area, usualSources)
}

// against is -1 for nothing, 0 for the usual amount and 1 for twice that or more.
func against(amount, usual float64) float64 {
	if amount > 2*usual {
		return 1
	}
	return amount/usual - 1
}

// tilted returns the factor by which a trait of the phase changes a price.
func tilted(weight, trait float64) float64 {
	return 1 + float64(weight*trait)
}

// isClosing reports whether only filling is left to do: the game is about to end,
// or the stock already pays for every organ that we have the room and time to grow.
func (b *Bot) isClosing() bool {
	if b.turnsLeft <= b.weights.ClosingTurns || b.state.Turn >= cellularena.MaxTurns {
		return true
	}
	// A rival in reach may make us spend a tentacle on every turn that is left.
	tentacles := smaller(int(b.budget[cellularena.ProteinB]), int(b.budget[cellularena.ProteinC]))
	if b.weights.Endurance > 0 && !b.sealed && tentacles < b.turnsLeft {
		return false
	}
	return organsPaidBy(&b.budget) >= smaller(b.fromUs.reached.CountIn(&b.startFree), b.turnsLeft*len(b.organisms))
}
