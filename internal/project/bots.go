package project

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"strings"

	"bottune/internal/config"
	"bottune/internal/playable"
	"bottune/internal/process"
	"bottune/internal/store"
	"bottune/internal/userbot"
	"bottune/tuner"
	"bottune/weights"
)

// Bot reads a BOT. Its paths start from dir.
func (t *Target) Bot(spec, dir string) (tuner.Bot, error) {
	if command, ok := strings.CutPrefix(spec, "cmd:"); ok {
		return Program(spec, command, dir)
	}
	name, search := spec, config.Search.Of(t)
	if at := strings.LastIndex(spec, "@"); at > 0 && !store.Exists(config.Resolve(dir, spec)) {
		if given, err := config.ParseSearch(spec[at+1:]); err == nil {
			name, search = spec[:at], given
		} else if !strings.ContainsAny(spec[at:], `./\`) {
			return tuner.Bot{}, fmt.Errorf("%s: %w", spec, err)
		}
	}
	bot, notes, err := t.find(name, dir)
	for _, note := range notes {
		t.console.Tell("note: " + note)
	}
	bot.Name, bot.Search = spec, search
	return bot, err
}

// Program returns the bot that a command line starts in a folder.
func Program(name, command, dir string) (bot tuner.Bot, err error) {
	bot.Name = name
	if bot.Command, err = process.Split(command, dir); err != nil {
		return bot, fmt.Errorf("%s: %w", name, err)
	}
	bot.Dir, err = filepath.Abs(dir) // so that a run can be resumed from anywhere
	return bot, err
}

// find returns the bot of a name or a file, with notes on how the file was adapted.
func (t *Target) find(name, dir string) (bot tuner.Bot, notes []string, err error) {
	if version, ok := strings.CutPrefix(name, playable.SavedPrefix); ok {
		return t.findSaved(version)
	}
	if list, ok := strings.CutPrefix(name, setPrefix); ok {
		bot.Weights, err = t.parseSet(list)
		return bot, nil, err
	}
	switch lower := strings.ToLower(name); lower {
	case playable.Initial:
		return tuner.Bot{Weights: t.Game.Weights.Initial()}, nil, nil
	case playable.Writeup, playable.Shipped:
		bot, err = t.Game.Named(lower)
		return bot, nil, err
	}
	file, err := t.readWeights(config.Resolve(dir, name))
	if errors.Is(err, fs.ErrNotExist) {
		err = fmt.Errorf("%w; a BOT is initial, writeup, shipped, a weights file, saved:NAME, "+
			"set:NAME=VALUE or cmd:COMMAND", err)
	}
	return tuner.Bot{Weights: file.Vector, Origin: file.Origin}, file.Notes, err
}

// Tunable reads a BOT that must be weights, for an option that cannot take a program.
func (t *Target) Tunable(spec, dir string) (tuner.Bot, error) {
	bot, err := t.Bot(spec, dir)
	switch {
	case err == nil && bot.Command != nil:
		err = fmt.Errorf("%s is a program, and has no weights that tune can read", spec)
	case err == nil && playable.IsSaved(bot): // its weights, for today's bot
		dir, _ := userbot.VersionDir(t.home(), userbot.SavedName(bot))
		bot, err = t.Bot(dir, "")
		bot.Name = spec
	case err == nil && bot.BuiltIn != "":
		err = fmt.Errorf("%s is the built-in bot, whose weights are not your bot's", spec)
	}
	return bot, err
}

// Current names the weights that the bot has now.
func (t *Target) Current() string {
	if t.Game.InProcess {
		return playable.Shipped
	}
	return playable.Initial
}

// Bots reads several BOTs. In a game of several seats, a lone one is joined by the initial weights.
func (t *Target) Bots(specs []string) ([]tuner.Bot, error) {
	if len(specs) == 1 && t.Judged().Seats > 1 {
		specs = []string{specs[0], playable.Initial}
	}
	return t.bots(specs, "")
}

func (t *Target) bots(specs []string, dir string) (bots []tuner.Bot, _ error) {
	for _, spec := range specs {
		bot, err := t.Bot(spec, dir)
		if err != nil {
			return nil, err
		}
		bots = append(bots, bot)
	}
	return bots, nil
}

// WeightsFile writes a bot's weights as a weights file.
func (t *Target) WeightsFile(bot tuner.Bot) []byte {
	return t.Game.Weights.Encode(weights.File{Game: t.Game.Name, Vector: bot.Weights, Origin: bot.Origin})
}
