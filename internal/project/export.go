package project

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"bottune/internal/config"
	"bottune/internal/games"
	"bottune/internal/source"
	"bottune/internal/store"
	"bottune/tuner"
)

// An Export is what ExportInto did.
type Export struct {
	Path    string
	Match   *tuner.Outcome  // against the weights that were there, if one was needed
	Source  bool            // the path is the user's source, rather than a weights file
	Changes []source.Change // in that source
}

// ExportInto writes weights into a weights file, a folder that holds one, or the user's source.
// Unless forced, it refuses weights that a match shows to be worse than those there.
func (t *Target) ExportInto(ctx context.Context, bot tuner.Bot, path string, force bool) (e Export, err error) {
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		path = filepath.Join(path, store.WeightsFile)
	}
	e.Path, e.Source = path, !strings.EqualFold(filepath.Ext(path), ".json")
	exporter, builtIn := t.Game.(games.Exporter)
	switch {
	case !e.Source:
		err = t.intoWeightsFile(ctx, &e, bot, force)
	case builtIn:
		err = fmt.Errorf("--into: %s is neither a bot's folder, such as bots/%s, nor a .json file; for one Go file use -o, and for your own source --config",
			path, exporter.Recipe().Bot)
	default:
		err = t.intoSource(ctx, &e, bot, force)
	}
	return e, err
}

func (t *Target) intoWeightsFile(ctx context.Context, e *Export, bot tuner.Bot, force bool) error {
	if store.Exists(e.Path) && !force {
		there, err := t.Tunable(e.Path, "")
		if err != nil {
			return fmt.Errorf("%w; --force replaces it", err)
		}
		if err := t.refuseWorse(ctx, e, bot, there); err != nil {
			return err
		}
	}
	return Failed(store.WriteFile(e.Path, t.WeightsFile(bot)))
}

func (t *Target) intoSource(ctx context.Context, e *Export, bot tuner.Bot, force bool) error {
	file, err := source.Read(e.Path)
	if err != nil {
		return err
	}
	if len(file.Weights) == 0 {
		return fmt.Errorf(`%s declares no weights; write tune("name", 0.5, 0, 1) where it uses each, or export into a .json file`, e.Path)
	}
	there := tuner.Bot{Name: e.Path, Weights: t.Info.Weights.Initial(), Search: bot.Search}
	values, declares := make([]float64, len(file.Weights)), make([]bool, len(bot.Weights))
	for at, declared := range file.Weights {
		i, err := t.Info.Weights.Index(declared.Name)
		if err == nil {
			err = declared.Check(bot.Weights[i])
		}
		if err != nil {
			return fmt.Errorf("%s: %s: %w", e.Path, declared.Name, err)
		}
		values[at], there.Weights[i], declares[i] = bot.Weights[i], declared.Initial, true
	}
	if !force {
		if err := t.refuseWorse(ctx, e, bot, there); err != nil {
			return err
		}
	}

	data, changes, err := file.Rewrite(values)
	if e.Changes = changes; err == nil && len(changes) > 0 {
		err = store.WriteFile(e.Path, data)
	}
	for i, w := range t.Info.Weights {
		if err == nil && !declares[i] && bot.Weights[i] != w.Initial {
			t.warn(fmt.Sprintf("%s does not declare %s; set it to %v yourself", e.Path, w.Name, bot.Weights[i]))
		}
	}
	return Failed(err)
}

// refuseWorse returns an error if a match shows new weights to be worse than the ones there.
func (t *Target) refuseWorse(ctx context.Context, e *Export, incoming, there tuner.Bot) error {
	if slices.Equal(incoming.Weights, there.Weights) || t.provenBetter(incoming, there) {
		return nil
	}
	match := t.NewMatch(incoming, there)
	if t.InFile(config.Games) {
		match.Games = t.Info.CheckGames // the config's number is its budget for tuning
	}
	outcome, err := t.Play(ctx, match)
	if err != nil {
		return err
	}
	if e.Match = &outcome; outcome.Verdict != tuner.Worse {
		return nil
	}
	return Failure{fmt.Errorf("%s is worse than %s, so nothing was written (--force overrides). To improve on the weights there:\n  %s",
		incoming.Name, there.Name, t.RunCommand("--from", cmp.Or(t.specOf(tuner.Bot{Weights: there.Weights}, nil), there.Name)))}
}

// provenBetter reports whether the weights are the result of a run whose own check was this very match.
func (t *Target) provenBetter(incoming, there tuner.Bot) bool {
	dir := incoming.Name
	if !store.Exists(filepath.Join(dir, store.WeightsFile)) {
		dir = filepath.Dir(dir)
	}
	run, err := tuner.Inspect(dir)
	return err == nil && run.Summary != nil && run.Summary.Check.Verdict == tuner.Better && run.Plan.Game == t.Judged() && run.Plan.Variant == t.Variant &&
		slices.Equal(run.Tuned, incoming.Weights) && slices.Equal(run.Plan.Start.Weights, there.Weights)
}
