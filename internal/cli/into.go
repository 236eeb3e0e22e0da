package cli

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"bottune/internal/arena"
	"bottune/internal/games"
	"bottune/internal/source"
	"bottune/internal/store"
	"bottune/internal/tuner"
	"bottune/weights"
)

// exportInto writes weights into a weights file, a folder that holds one, or the user's source.
func (s *subject) exportInto(ctx context.Context, bot contender, path string, force bool) error {
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		path = filepath.Join(path, store.WeightsFile)
	}
	switch {
	case strings.EqualFold(filepath.Ext(path), ".json"):
		return s.intoWeightsFile(ctx, bot, path, force)
	case s.own != nil:
		return s.intoSource(ctx, bot, path, force)
	}
	return fmt.Errorf("--into: %s is neither a bot's folder, such as bots/%s, nor a .json file; for one Go file use -o, and for your own source --config",
		path, s.game.Export.Bot)
}

func (s *subject) intoWeightsFile(ctx context.Context, bot contender, path string, force bool) error {
	if exists(path) && !force {
		there, err := s.tunable(path, "")
		if err != nil {
			return fmt.Errorf("%w; --force replaces it", err)
		}
		from := path
		if s.own == nil {
			from = games.Shipped
		}
		if err := s.refuseWorse(ctx, bot.Bot, there.Bot, from); err != nil {
			return err
		}
	}
	file := weights.File{Game: s.game.Name, Vector: bot.Weights, Origin: bot.origin}
	if err := store.WriteFile(path, s.game.Weights.Encode(file)); err != nil {
		return failed(err)
	}
	fmt.Printf("Wrote %s\n", path)
	if s.own == nil {
		fmt.Println("To make these the shipped weights, rebuild in the checkout:\n  make install    (or: go build ./cmd/tune)")
	}
	return nil
}

func (s *subject) intoSource(ctx context.Context, bot contender, path string, force bool) error {
	file, err := source.Read(path)
	if err != nil {
		return err
	}
	if len(file.Weights) == 0 {
		return fmt.Errorf(`%s declares no weights; write tune("name", 0.5, 0, 1) where it uses each, or export into a .json file`, path)
	}
	there := arena.Bot{Name: path, Weights: s.game.Weights.Initial()}
	values := make([]float64, len(file.Weights))
	homeless := slices.Clone(s.game.Weights)
	for at, declared := range file.Weights {
		i, err := s.game.Weights.Index(declared.Name)
		if err == nil {
			err = declared.Check(bot.Weights[i])
		}
		if err != nil {
			return fmt.Errorf("%s: %s: %w", path, declared.Name, err)
		}
		values[at], there.Weights[i], homeless[i].Name = bot.Weights[i], declared.Initial, ""
	}
	if !force {
		if err := s.refuseWorse(ctx, bot.Bot, there, games.Initial); err != nil {
			return err
		}
	}

	data, changes, err := file.Rewrite(values)
	if err == nil && len(changes) > 0 {
		err = store.WriteFile(path, data)
	}
	if err != nil {
		return failed(err)
	}
	for i, w := range homeless {
		if w.Name != "" && bot.Weights[i] != w.Initial {
			fmt.Fprintf(os.Stderr, "warning: %s does not declare %s; set it to %v yourself\n", path, w.Name, bot.Weights[i])
		}
	}
	printDiff(path, changes)
	return nil
}

func printDiff(path string, changes []source.Change) {
	if len(changes) == 0 {
		fmt.Printf("%s holds these weights already\n", path)
		return
	}
	fmt.Printf("--- %s\n+++ %[1]s\n", path)
	for _, change := range changes {
		fmt.Printf("@@ -%d +%[1]d @@\n-%s\n+%s\n", change.Line, change.Before, change.After)
	}
	fmt.Printf("Wrote %s, which is ready to submit\n", path)
}

// refuseWorse returns an error if a match shows new weights to be worse than the ones there,
// which are the BOT called from.
func (s *subject) refuseWorse(ctx context.Context, incoming, there arena.Bot, from string) error {
	if slices.Equal(incoming.Weights, there.Weights) || s.provenBetter(incoming, there) {
		return nil
	}
	match := tuner.Match{Venue: s.venue, Bot: incoming, Opponent: &there, Games: cmp.Or(s.Games, s.game.CheckGames), Seed: s.Seed}
	outcome, err := s.play(ctx, match)
	if err != nil {
		return err
	}
	printOutcome(os.Stdout, s.venue.Game, outcome)
	if outcome.Result != store.Worse {
		return nil
	}
	improve := s.command("", append(s.venueFlags(), "--from", from)...)
	if built, err := s.weightsOf(from, ""); from == games.Shipped && (err != nil || !slices.Equal(built.Vector, there.Weights)) {
		improve += "    (after a rebuild; or now, with --from " + there.Name + ")"
	}
	return failure{fmt.Errorf("%s is worse than %s, so nothing was written (--force overrides). To improve on the weights there:\n  %s",
		incoming.Name, there.Name, improve)}
}

// provenBetter reports whether the weights are the answer of a run whose own check was this very match.
func (s *subject) provenBetter(incoming, there arena.Bot) bool {
	dir := incoming.Name
	if !exists(filepath.Join(dir, store.WeightsFile)) {
		dir = filepath.Dir(dir)
	}
	settings, errSettings := store.LoadSettings(dir)
	result, errResult := store.LoadResult(dir)
	answer, errAnswer := s.game.Weights.Read(s.game.Name, filepath.Join(dir, store.WeightsFile))
	return cmp.Or(errSettings, errResult, errAnswer) == nil && result.Verdict.Result == store.Better && settings.Plan.Venue == s.venue &&
		slices.Equal(answer.Vector, incoming.Weights) && slices.Equal(settings.Plan.Start.Weights, there.Weights)
}
