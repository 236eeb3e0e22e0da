package cli

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"bottune/cmaes"
	"bottune/internal/config"
	"bottune/internal/games"
	"bottune/internal/own"
	"bottune/internal/store"
	"bottune/internal/tuner"
	"bottune/weights"
)

func newRunCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "tune",
		Short: "Find a contest bot's weights by playing games",
		Long: "Tune finds a contest bot's weights by playing games, checks the gain on unseen ones,\n" +
			"and writes weights.json. Each setting can also be a TUNE_* variable or a config key.\n\n" + botHelp,
		Example: "  tune --game cellularena\n  tune --game snake --from shipped --time 8h\n  tune --resume runs/my-run --games 100000",
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	config.AddFlags(flags, "game", "games", "time", "check-games", "check-search", "from", "opponent", "only", "freeze",
		"board", "objective", "search", "optimizer", "duels", "seed", "workers", "time-scale", "out", "json")
	config.AddFlags(flags, clusterOptions...)
	resume := flags.String("resume", "", "go on with the run in this `DIR`; --games sets a new total")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		if flags.Changed("resume") {
			return resumeRun(cmd, *resume)
		}
		if flags.NFlag() == 0 && os.Getenv("TUNE_GAME") == "" && config.Path(flags) == "" && !exists(defaultConfig) {
			return fmt.Errorf("nothing to do; try tune --game cellularena or tune --config tune.toml, or see tune --help")
		}
		return startRun(cmd)
	}
	return cmd
}

func startRun(cmd *cobra.Command) error {
	s, err := loadSubject(cmd)
	if err != nil {
		return err
	}
	settings := store.Settings{TimeScale: s.TimeScale, Config: configRecord(s.File), Own: s.own}
	if s.own != nil {
		settings.Files = own.Fingerprints(s.own)
	}
	settings.Budget = s.budget(store.Budget{Games: s.game.TuneGames, CheckGames: s.game.CheckGames})
	if settings.Plan, err = s.plan(settings.Budget); err != nil {
		return err
	}

	var folder *store.Folder
	if s.Out != "" {
		folder, err = store.Create(config.Resolve(s.Dir("out"), s.Out))
	} else {
		folder, err = store.CreateUnder("runs", s.game.Name+time.Now().Format("-20060102-150405"))
	}
	if err != nil {
		return failed(err)
	}
	defer folder.Close()
	if err = failed(folder.SaveSettings(settings)); err == nil {
		err = s.tune(cmd.Context(), folder, settings)
	}
	if err != nil && cmd.Context().Err() == nil && folder.Size(store.GamesFile) == 0 {
		folder.Discard() // so that the same command works once the cause is mended
	}
	return err
}

func configRecord(file *config.File) *store.ConfigFile {
	if file == nil {
		return nil
	}
	path, err := filepath.Abs(file.Path)
	if err != nil {
		path = file.Path
	}
	return &store.ConfigFile{Path: path, Values: file.Values}
}

// budget applies what the user gave to a default or stored budget.
func (s *subject) budget(b store.Budget) store.Budget {
	if s.Games > 0 || s.Time > 0 {
		b.Games, b.Seconds = s.Games, s.Time.Seconds()
	}
	if s.Given("check-games") {
		b.CheckGames = s.CheckGames
	}
	b.CheckSearch = cmp.Or(s.CheckSearch, b.CheckSearch)
	return b
}

func (s *subject) plan(budget store.Budget) (store.Plan, error) {
	plan := store.Plan{Venue: s.venue, Seed: s.Seed, Optimizer: cmp.Or(s.Optimizer, string(cmaes.Noisy))}
	start, err := s.tunable(cmp.Or(s.From, games.Initial), s.Dir("from"))
	if err != nil {
		return plan, s.Errorf("from", "%w", err)
	}
	plan.Start, plan.Warm = start.Bot, start.origin != nil
	if plan.Weights, err = s.frozen(s.game.Weights); err != nil {
		return plan, err
	}
	if plan.Opponents, err = s.opponents(); err != nil {
		return plan, err
	}
	// Duels say nothing of an outside opponent, which is what a user who names one cares about.
	plan.Duels = s.venue.Game.Seats > 1 && (s.Duels || !s.Given("duels") && plan.Opponents == nil)
	if plan.Optimizer == string(cmaes.SPSA) {
		if plan.Horizon = budget.Games; plan.Horizon == 0 {
			return plan, s.Errorf("optimizer", "spsa plans its steps over a number of games; give --games, not --time")
		}
	}
	if s.game.Shipped != nil {
		shipped, err := s.weightsOf(games.Shipped, "")
		plan.Shipped = shipped.Vector
		return plan, err
	}
	return plan, nil
}

// frozen returns a copy of a table with --only and --freeze applied.
func (s *subject) frozen(table weights.Table) (weights.Table, error) {
	table = slices.Clone(table)
	for i := range table {
		table[i].Frozen = table[i].Frozen || len(s.Only) > 0
	}
	for _, rule := range []struct {
		option string
		names  []string
		frozen bool
	}{{"only", s.Only, false}, {"freeze", s.Freeze, true}} {
		for _, name := range rule.names {
			i, err := table.Index(name)
			if err != nil {
				return nil, s.Errorf(rule.option, "%w", err)
			}
			table[i].Frozen = rule.frozen
		}
	}
	if !slices.ContainsFunc(table, func(w weights.Weight) bool { return !w.Frozen }) {
		return nil, s.Errorf("freeze", "every weight is frozen, so there is nothing to tune")
	}
	return table, table.Validate()
}

// tune carries out a new or resumed run, and prints what it found.
func (s *subject) tune(ctx context.Context, folder *store.Folder, settings store.Settings) error {
	progress := s.newProgress()
	runner, closeRunner, err := s.openRunner(ctx, folder.Dir, progress)
	if err != nil {
		return err
	}
	defer closeRunner()
	runner, err = widen(runner, settings.Plan.Weights, s.game.Weights)
	tuning := tuner.Tuning{Folder: folder, Settings: settings, Runner: runner, Observer: progress}
	if err != nil {
		return tuning.Refuse("%v", err)
	}
	fmt.Fprintf(os.Stderr, "Tuning %s from %s in %s\n", s.game.Name, settings.Plan.Start.Name, folder.Dir)
	result, err := tuning.Run(ctx)
	progress.finish()
	if folder.Has(store.TunedFile) {
		s.writeRunReport(ctx, folder.Dir)
	}

	resume := s.resumeCommand(folder.Dir)
	switch {
	case err == nil:
		return failed(s.printRun(folder, settings.Plan, result))
	case ctx.Err() != nil && folder.Has(store.TunedFile):
		fmt.Fprintf(os.Stderr, "Interrupted. The best weights so far, unchecked, are in %s. To go on:\n  %s\n", folder.Path(store.TunedFile), resume)
	case ctx.Err() != nil:
		fmt.Fprintf(os.Stderr, "Interrupted. To go on:\n  %s\n", resume)
	case folder.Size(store.GamesFile) > 0 && failed(err) != err:
		err = fmt.Errorf("%w\nThe games so far are kept. Once that is mended: %s", err, resume)
	}
	return failed(err)
}
