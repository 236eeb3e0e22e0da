//tune:noexport

// Package snake is the game of CodeChef's SNAKGAME: its rules, its random
// opponent Chef, and both sides of its text protocol.
//
//	game := new(snake.Game) // keep it: a reset reuses its buffers, and no move allocates
//	game.Reset(seed, snake.Small)
//	bot.Reset(game.Board(), weights)
//	for !game.FirstEnded() { // or !game.Over(), for the score
//		if err := game.Play(bot.Move()); err != nil {
//			return err
//		}
//		bot.Observe(game.Reply())
//	}
//
// [Game.ResetBoard] plays on any other [Board]. A judge speaks through [AppendHeader],
// [ParseMove] and [AppendMove], and a bot through a [Reader].
package snake
