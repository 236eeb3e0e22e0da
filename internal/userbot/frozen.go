package userbot

import (
	"cmp"
	"context"
	"maps"
	"sync"

	"bottune/internal/build"
	"bottune/internal/game"
	"bottune/internal/playable"
	"bottune/weights"
)

// Recipe says how the bot is built and run.
func (b *Bot) Recipe() build.Recipe {
	r := build.Recipe{Dir: b.spec.Dir, Sources: b.spec.Bot.Source, Build: b.spec.Bot.Build, Command: b.spec.Bot.Command}
	if b.spec.BotIsReferee() {
		r.Command, r.Check = b.spec.Referee.Command, b.spec.Check.Command
	}
	return r
}

// An edition is the user's bot at one moment, ready to play: today's, or a saved version.
type edition struct {
	*build.Copy
	command []string
	table   weights.Table
	vector  []float64 // a saved version's own
}

// editions are shared by a game's players.
type editions struct {
	mu     sync.Mutex
	byName map[string]*edition // by a Bot's BuiltIn, which is "" for today's
}

// Freeze builds the bot if it must, and returns what its games play.
func (b *Bot) Freeze(ctx context.Context, tell func(string)) (*build.Snapshot, error) {
	e, err := b.edition(ctx, "", tell)
	if err != nil {
		return nil, err
	}
	return e.Snapshot, nil
}

func (b *Bot) edition(ctx context.Context, name string, tell func(string)) (_ *edition, err error) {
	b.editions.mu.Lock()
	defer b.editions.mu.Unlock()
	if e := b.editions.byName[name]; e != nil {
		return e, nil
	}
	var snapshot *build.Snapshot
	e := &edition{command: b.Recipe().Command, table: b.spec.Weights}
	switch {
	case name != "":
		var v *Version
		if v, err = b.findVersion(name); err == nil {
			snapshot, e.command, e.table, e.vector = v.Snapshot, v.Command, v.Declared, v.Vector
		}
	case b.spec.Frozen != "":
		snapshot, err = build.Read(b.spec.Frozen)
	default:
		snapshot, err = b.Recipe().Freeze(ctx, tell)
	}
	if err != nil {
		return nil, err
	}
	if e.Copy, err = snapshot.Unpack(ctx, b.spec.Dir, tell); err != nil {
		return nil, err
	}
	b.editions.byName[name] = e
	return e, nil
}

// snapshot returns the bot that plays, or else its files as they are, unbuilt.
func (b *Bot) snapshot() *build.Snapshot {
	b.editions.mu.Lock()
	defer b.editions.mu.Unlock()
	if e := b.editions.byName[""]; e != nil {
		return e.Snapshot
	}
	snapshot, _ := b.Recipe().Gather() // what cannot be read is missing from it
	return snapshot
}

// A seated bot is an edition in the place where it runs for one game.
type seated struct {
	*edition
	build.Place
}

// seatsFor returns today's bot, and then any saved version that a job names.
func (b *Bot) seatsFor(ctx context.Context, job game.Job) (map[string]seated, error) {
	seats := map[string]seated{}
	for _, bot := range append([]game.Bot{{}}, job.Seats...) {
		if _, done := seats[bot.BuiltIn]; done || bot.BuiltIn != "" && !playable.IsSaved(bot) {
			continue
		}
		e, err := b.edition(ctx, bot.BuiltIn, func(string) {})
		if err != nil {
			return nil, err
		}
		place, err := e.Copy.Place()
		if err != nil {
			return nil, err
		}
		seats[bot.BuiltIn] = seated{e, place}
	}
	return seats, nil
}

// Unmixed plays a game again if the user edited the bot meanwhile, so that no result is of a mixture.
func (s *Seating) Unmixed(play game.Player) game.Player {
	return func(ctx context.Context, job game.Job) (result game.Result, err error) {
		if s.seats, err = s.seatsFor(ctx, job); err != nil {
			return result, err
		}
		for {
			result, err = play(ctx, job)
			after, errAfter := s.seatsFor(ctx, job)
			if errAfter != nil || maps.Equal(after, s.seats) {
				return result, cmp.Or(errAfter, err)
			}
			s.seats = after
		}
	}
}
