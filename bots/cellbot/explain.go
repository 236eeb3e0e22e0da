//tune:noexport

package cellbot

import "bottune/engine/cellularena"

// Term is one row of the evaluation. A penalty has a negative value.
type Term struct {
	Name  string
	Value float64
}

// Explain returns the terms whose sum is the evaluation of a position for the
// player in a seat, under the weights of the last Reset.
func (b *Bot) Explain(s *cellularena.State, seat int) []Term {
	b.beginTurn(s, seat)
	board := b.read(false)
	r := board.raceResult
	term := func(name string, value points) Term {
		return Term{name, float64(value) / float64(onePoint)}
	}
	return []Term{
		term("organs", b.organs()),
		term("territory", b.territory(&r)),
		term("stock", b.stock()),
		term("harvesters", b.harvesters()),
		term("nearness", b.nearness(&r)),
		term("attack", b.attack()),
		term("starvation", -b.starvation()),
		term("missing", -b.missing(&r)),
		term("threats", b.threat(board, b.us)-b.threat(board, b.rival)),
		term("land", b.land(&r)),
		term("airborne", -b.airborne(board)),
		term("foundation", b.foundation(&r)),
		term("means", b.means()),
		term("unfilled", -b.unfilled(&r)),
		term("tiebreak", b.tiebreak()),
	}
}
