package project

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"bottune/internal/build"
	"bottune/internal/league"
	"bottune/internal/playable"
	"bottune/internal/userbot"
	"bottune/tuner"
)

const maxLeagueBots = 100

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
			specs = append(specs, playable.SavedPrefix+name)
		}
		found = fmt.Sprintf("the folder %s holds %d", filepath.Join(t.home(), userbot.SavedDir), len(names))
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
