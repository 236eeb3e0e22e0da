//tune:noexport

// Package cellularena holds the rules of Cellularena, the CodinGame Winter
// Challenge 2024, and both sides of its text protocol.
//
// A [State] is a position. A [Game] is a State under a referee: it makes the map
// of a seed and plays whole turns exactly as the official referee does.
//
//	game := cellularena.NewGame(seed)
//	for !game.Over() {
//		var orders [2]cellularena.Orders
//		for seat, bot := range bots {
//			orders[seat].Commands = bot.Play(&game.State, seat)
//		}
//		game.Play(orders)
//	}
//
// Each user has its own way in:
//
//   - A referee writes a player's input with AppendHeader and AppendTurn, and reads
//     its output with [ParseOrders].
//   - A bot's process fills a State with a [Reader], always as player 0.
//   - A search moves one player with [State.Do], Harvest and Undo, or both with
//     [State.Resolve]. Boards larger than 24x12 do not fit a [Bitboard].
//
// To match the official referee, three parts copy Java's library: the map follows
// SHA1PRNG (random.go), the ids of a turn's organs a HashMap (claims.go), and ties
// between paths to a far target a PriorityQueue (fartarget.go).
package cellularena
