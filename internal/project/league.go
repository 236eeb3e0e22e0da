package project

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"bottune/internal/build"
	"bottune/internal/config"
	"bottune/internal/games"
	"bottune/internal/league"
	"bottune/tuner"
)

// A League is a league's table, and where it is kept.
type League struct {
	Game string `json:"game"`
	league.Table
	Page   string `json:"page"`
	Advice string `json:"-"` // if the best is in doubt
}

const maxLeagueBots = 100

// defaultLeague is the budget without --games.
var defaultLeague = league.Budget{Least: 32, Most: 400}

// PlayLeague ranks some BOTs, or else all saved versions.
func (t *Target) PlayLeague(ctx context.Context, specs []string) (League, error) {
	tournament, err := t.newTournament(ctx, specs)
	if err != nil {
		return League{}, err
	}
	p, err := t.openPlayers(ctx, "")
	if err != nil {
		return League{}, err
	}
	defer p.close()
	tournament.Runner, tournament.Hooks = p.runner, p.hooks
	table, err := tournament.Play(ctx)
	if err != nil {
		return League{}, Failed(err)
	}
	l := League{Game: t.Info.Name, Table: table, Page: nearby(filepath.Join(tournament.Dir, league.PageFile))}
	if top := table.Bots[0]; !top.Ahead && (tournament.Inputs == nil || top.Games < len(tournament.Inputs)) {
		l.Advice = fmt.Sprintf("To play on, repeat the command with --games %d.", 2*top.Games)
	}
	return l, nil
}

func (t *Target) newTournament(ctx context.Context, specs []string) (n league.Tournament, err error) {
	n = league.Tournament{
		Dir: filepath.Join(t.home(), "league"), Game: t.Judged(), Budget: defaultLeague, Limit: config.TimeScale.Of(t),
		Key: leagueKey(fmt.Sprint(t.Info.Name, t.Variant, t.Game.Rules())),
	}
	if t.spec != nil && t.spec.Referee != nil {
		n.Limit *= t.spec.Referee.Seconds
	}
	if total := config.Games.Of(t); total > 0 && !t.InFile(config.Games) { // a config's is the budget of a run
		n.Budget = league.Budget{Least: total, Most: total}
	}
	n.Job = func(gameCase int) tuner.Job {
		return tuner.Job{Game: t.Info.Name, Variant: t.Variant, Stage: tuner.Matching, Seed: league.Seed(gameCase)}
	}
	if specs, err = t.leagueSpecs(specs); err == nil {
		n.Entrants, err = t.entrants(ctx, specs)
	}
	return n, err
}

// leagueSpecs returns the BOTs that were given, or else the saved versions.
func (t *Target) leagueSpecs(specs []string) ([]string, error) {
	const cure = "name them, as in tune league initial weights.json, or keep versions with tune save NAME"
	found := "only " + strings.Join(specs, "") + " is given"
	if len(specs) == 0 {
		names, err := t.Versions()
		if err != nil {
			return nil, err
		}
		for _, name := range names {
			specs = append(specs, games.SavedPrefix+name)
		}
		found = fmt.Sprintf("%s holds %d", filepath.Join(t.home(), games.SavedDir), len(names))
	}
	switch {
	case len(specs) < 2:
		return nil, fmt.Errorf("a league needs two bots or more, and %s; %s", found, cure)
	case len(specs) > maxLeagueBots:
		return nil, fmt.Errorf("%d bots are more than a league's limit of %d; name those to rank", len(specs), maxLeagueBots)
	}
	return specs, nil
}

func (t *Target) entrants(ctx context.Context, specs []string) (entrants []league.Entrant, _ error) {
	bots, err := t.bots(specs, "")
	if err != nil {
		return nil, err
	}
	alike := map[string][]string{} // names by key
	for _, bot := range bots {
		key, err := t.botKey(ctx, bot)
		if err != nil {
			return nil, err
		}
		earlier := alike[key]
		if alike[key] = append(earlier, bot.Name); slices.Contains(earlier, bot.Name) {
			return nil, fmt.Errorf("%s is given twice", bot.Name)
		} else if earlier != nil {
			t.console.Tell(fmt.Sprintf("note: %s has the same code and weights as %s", bot.Name, earlier[0]))
			key += fmt.Sprintf("-%d", len(earlier)+1)
		}
		entrants = append(entrants, league.Entrant{Bot: bot, Key: key})
	}
	return entrants, nil
}

// botKey changes with how a bot plays, and not with its name.
func (t *Target) botKey(ctx context.Context, bot tuner.Bot) (string, error) {
	if bot.Command == nil {
		fingerprint, err := t.Fingerprint(ctx, bot)
		return leagueKey(fingerprint), err
	}
	files, err := build.Recipe{Dir: bot.Dir, Command: bot.Command}.Gather()
	return leagueKey(fmt.Sprintf("%q %s", bot.Command, files.Hash())), err
}

func leagueKey(text string) string { return hashOf(text)[:16] }
