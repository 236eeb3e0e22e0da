// Package userbot runs the user's own bot: it builds and copies it, finds its saved versions,
// and makes the command that plays a seat with some weights.
package userbot

import (
	"bottune/internal/config"
	"bottune/internal/playable"
)

// A Bot is the user's files. It plays them as they were when it first looked.
type Bot struct {
	Game     playable.Game // that it plays
	spec     *config.Spec
	editions *editions
}

// New returns the bot of a config, in a game.
func New(g playable.Game, spec *config.Spec) *Bot {
	g.Weights, g.InProcess = spec.Weights, false
	g.TuneGames, g.CheckGames = 2000, 400 // outside games differ too much in cost for a time to be promised
	return &Bot{g, spec, &editions{byName: map[string]*edition{}}}
}

// Of returns the user's bot that plays a game, or nil for a built-in one.
func Of(g playable.Game) *Bot {
	if host, ok := g.Host.(interface{ bot() *Bot }); ok {
		return host.bot()
	}
	return nil
}

func (b *Bot) bot() *Bot { return b }
