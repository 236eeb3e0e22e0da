package cli

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/spf13/cobra"

	"bottune/internal/config"
	"bottune/internal/document"
	"bottune/internal/games"
	"bottune/internal/own"
	"bottune/internal/process"
	"bottune/internal/store"
	"bottune/internal/tuner"
	"bottune/weights"
)

func resumeRun(cmd *cobra.Command, dir string) error {
	folder, err := store.Open(dir)
	if err != nil {
		return failed(err)
	}
	defer folder.Close()
	stored, err := store.LoadSettings(dir)
	if err != nil {
		return err
	}
	refuse := tuner.Tuning{Folder: folder}.Refuse

	file, edits, removed, err := rereadConfig(config.Path(cmd.Flags()), stored.Config)
	if err != nil {
		return err
	}
	given, err := config.Load(cmd.Flags(), edits)
	if err != nil {
		return err
	}
	if given.Given("game") && document.Fold(given.Game) != stored.Plan.Game.Name {
		return refuse("%v", given.Errorf("game", "the run's game is %s", stored.Plan.Game.Name))
	}
	given.Game = stored.Plan.Game.Name
	given.Board, given.Objective = cmp.Or(given.Board, stored.Plan.Board), cmp.Or(given.Objective, stored.Plan.Objective)
	given.Search = cmp.Or(given.Search, stored.Plan.Start.Search)
	if !given.Given("time-scale") {
		given.TimeScale = stored.TimeScale
	}
	if file != nil {
		if field := ownDifference(stored.Own, file.Own); field != "" {
			return refuse("%s: %s is not what the run began with", file.Path, field)
		}
		stored.Own = file.Own
	}
	if changed := changedFile(stored); changed != "" {
		return refuse("the bot's %s has changed since the run began", changed)
	}
	s, err := newSubject(given, stored.Own)
	if err != nil {
		return err
	}
	if err := s.conflict(stored.Plan, removed); err != nil {
		return refuse("%v", err)
	}

	stored.Budget, stored.TimeScale = s.budget(stored.Budget), s.TimeScale
	if checkpoint, err := store.LoadCheckpoint(dir); err == nil && s.Games > 0 && s.Games < checkpoint.Games {
		return s.Errorf("games", "%d is the new total, and the run has already played %d", s.Games, checkpoint.Games)
	}
	if file != nil {
		stored.Config = configRecord(file)
	}
	if err := folder.SaveSettings(stored); err != nil {
		return failed(err)
	}
	return s.tune(cmd.Context(), folder, stored)
}

// resumeCommand words the command that goes on with a run, on the same machines.
func (s *subject) resumeCommand(dir string, more ...string) string {
	args := append([]string{"tune", "--resume", dir}, more...)
	for _, flag := range [][2]string{{"listen", s.Listen}, {"nats", s.NATS}, {"tls-cert", s.TLSCert}, {"tls-key", s.TLSKey}, {"tls-ca", s.TLSCA}} {
		if flag[1] != "" && !s.InFile(flag[0]) {
			args = append(args, "--"+flag[0], flag[1])
		}
	}
	if s.NoLocal && !s.InFile("no-local") {
		args = append(args, "--no-local")
	}
	return process.Quote(args...)
}

// rereadConfig reads the config that is named now, or else the one that the run began with, so
// that an edit is never ignored. Only its edits count as given: flags may have overridden the rest.
func rereadConfig(path string, before *store.ConfigFile) (file, edits *config.File, removed []string, err error) {
	if path == "" && before != nil && exists(before.Path) {
		path = before.Path
	}
	if path == "" {
		return nil, nil, nil, nil
	}
	if file, err = config.ReadFile(path); err != nil || before == nil {
		return file, file, nil, err
	}
	edits, removed = file.Since(before.Values)
	return file, edits, removed, nil
}

// ownDifference names what has changed in the user's bot or game. The folder may move, the time
// limit may be mended, and an export may rewrite the source's values: none changes the run.
func ownDifference(before, now *config.Own) string {
	if (before == nil) != (now == nil) {
		return "the bot"
	} else if now == nil {
		return ""
	}
	type essentials struct {
		Referee config.Referee            `json:"referee"`
		Bot     config.Bot                `json:"bot"`
		Weights map[string]weights.Weight `json:"weight"`
	}
	of := func(spec *config.Own) essentials {
		e := essentials{Bot: spec.Bot, Weights: map[string]weights.Weight{}}
		if spec.Referee != nil {
			e.Referee = *spec.Referee
			e.Referee.Seconds = 0
		}
		for _, w := range spec.Weights {
			if w.About = ""; spec.Bot.Source != "" {
				w.Initial = 0
			}
			e.Weights[w.Name] = w
		}
		return e
	}
	return store.Difference(of(before), of(now))
}

func changedFile(stored store.Settings) string {
	if stored.Own == nil {
		return ""
	}
	now := own.Fingerprints(stored.Own)
	for _, name := range slices.Sorted(maps.Keys(stored.Files)) {
		if now[name] != stored.Files[name] {
			return name
		}
	}
	return ""
}

// conflict names the first setting that is given now and differs from the plan.
func (s *subject) conflict(plan store.Plan, removed []string) error {
	start, errFrom := s.tunable(cmp.Or(s.From, games.Initial), s.Dir("from"))
	opponents, errOpponents := s.opponents()
	table, errFrozen := s.frozen(s.game.Weights)
	if err := cmp.Or(errFrom, errOpponents, errFrozen); err != nil {
		return err
	}
	sameFree := slices.Equal(freeNames(table), freeNames(plan.Weights))
	for _, fixed := range []struct {
		option string
		same   bool
		stored string
	}{
		{"board", s.venue.Board == plan.Board, plan.Board},
		{"objective", s.venue.Objective == plan.Objective, plan.Objective},
		{"search", s.Search == plan.Start.Search, plan.Start.Search},
		{"seed", s.Seed == plan.Seed, fmt.Sprint(plan.Seed)},
		{"optimizer", s.Optimizer == plan.Optimizer, plan.Optimizer},
		{"duels", s.Duels == plan.Duels || plan.Game.Seats == 1, fmt.Sprint(plan.Duels)},
		{"from", slices.Equal(start.Weights, plan.Start.Weights), "other weights (" + plan.Start.Name + ")"},
		{"opponent", store.Difference(opponents, plan.Opponents) == "", "other opponents"},
		{"only", sameFree, "other weights frozen"},
		{"freeze", sameFree, "other weights frozen"},
	} {
		if s.Given(fixed.option) && !fixed.same {
			return s.Errorf(fixed.option, "the run began with %s", fixed.stored)
		}
		if slices.Contains(removed, fixed.option) && !s.Given(fixed.option) {
			return fmt.Errorf("%s no longer sets %s", s.File.Path, fixed.option)
		}
	}
	return nil
}

func freeNames(table weights.Table) []string {
	var names []string
	for _, w := range table {
		if !w.Frozen {
			names = append(names, w.Name)
		}
	}
	return names
}
