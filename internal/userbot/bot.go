// Package userbot runs the user's own bot: it builds and copies it, finds its saved versions,
// and makes the command that plays a seat with some weights.
package userbot

import (
	"sync"

	"bottune/internal/config"
	"bottune/internal/playable"
	"bottune/internal/snapshot"
)

// A Bot is the user's files. It plays them as they were when it first looked.
type Bot struct {
	Game playable.Game // that it plays

	// These are set before the first game.
	Tell     func(string)
	Private  []string               // tune's own files, which no copy should hold
	IsInput  func(path string) bool // may be nil
	NewCheck bool                   // the [check] is not the one that the spec's Archive was made for

	spec     *config.Spec
	mu       sync.Mutex
	editions map[string]*edition
	watch    snapshot.Watch
}

// New returns the bot of a config, in a game.
func New(g playable.Game, spec *config.Spec) *Bot {
	g.Weights, g.InProcess = spec.Weights, false
	g.TuneGames, g.CheckGames = 2000, 400 // outside games differ too much in cost for a time to be promised
	return &Bot{Game: g, Tell: func(string) {}, spec: spec, editions: map[string]*edition{}}
}

// Of returns the user's bot that plays a game, or nil for a built-in one.
func Of(g playable.Game) *Bot {
	if host, ok := g.Host.(interface{ bot() *Bot }); ok {
		return host.bot()
	}
	return nil
}

func (b *Bot) bot() *Bot { return b }
