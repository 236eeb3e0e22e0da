package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"bottune/internal/arena"
	"bottune/internal/config"
	"bottune/internal/replay"
	"bottune/internal/report"
	"bottune/internal/store"
)

func viewCommands() []*cobra.Command { return []*cobra.Command{newReportCommand(), newReplayCommand()} }

func newReportCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "report DIR",
		Short: "Write a run's report, even while it goes on",
		Long: "Report writes one HTML file with a run's verdict, its progress, what each weight did and\n" +
			"the check's worst games. Every run writes it when it ends; this makes it at any time.",
		Example: "  tune report runs/my-run\n  tune report runs/my-run -o so-far.html",
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) != 1 {
				return fmt.Errorf("report takes one run's folder, not %d; see tune report --help", len(args))
			}
			return nil
		},
	}
	output := cmd.Flags().StringP("output", "o", "", "the `FILE` to write (default report.html in DIR)")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		dir := args[0]
		path := cmp.Or(*output, filepath.Join(dir, store.ReportFile))
		if err := checkOutput(path, ".html", ".htm"); err != nil {
			return err
		}
		stored, err := store.LoadSettings(dir)
		if err != nil {
			return err
		}
		s, err := storedSubject(stored)
		if err != nil {
			return fmt.Errorf("%s: %w", dir, err)
		}
		page, err := report.Build(dir, stored, guide{s, cmd.Context(), dir, stored.Plan})
		if err := cmp.Or(err, cmd.Context().Err()); err != nil {
			return err
		}
		if err := store.WriteFile(path, page); err != nil {
			return failed(err)
		}
		fmt.Println("Wrote", path)
		return nil
	}
	return cmd
}

// storedSubject is the game of a run, from its settings alone: its config may be gone.
func storedSubject(stored store.Settings) (*subject, error) {
	plan := stored.Plan
	settings := &config.Settings{Game: plan.Game.Name, Board: plan.Board, Objective: plan.Objective, TimeScale: stored.TimeScale}
	if stored.Config != nil {
		settings.File = &config.File{Path: nearby(stored.Config.Path)}
	}
	return newSubject(settings, stored.Own)
}

// writeRunReport is called when a run ends or is interrupted. A failure is only a warning.
func (s *subject) writeRunReport(ctx context.Context, dir string) {
	stored, err := store.LoadSettings(dir)
	var page []byte
	if err == nil {
		page, err = report.Build(dir, stored, guide{s, context.WithoutCancel(ctx), dir, stored.Plan})
	}
	if err == nil {
		err = store.WriteFile(filepath.Join(dir, store.ReportFile), page)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "warning: no report:", err)
	}
}

// A guide answers a report's questions about one run.
type guide struct {
	subject *subject
	ctx     context.Context
	dir     string
	plan    store.Plan
}

func (g guide) NextSteps(result store.Result) (advice string, commands []string) {
	return g.subject.nextSteps(g.dir, result)
}

func (g guide) RunCommand(flags ...string) string {
	if g.plan.Start.Search == arena.Contest {
		flags = append(flags, "--search", arena.Contest)
	}
	return g.subject.command("", append(g.subject.venueFlags(), flags...)...)
}

func (g guide) ReplayCommand(job arena.Job) string {
	return g.subject.replayCommand(job, filepath.Join(g.dir, store.TunedFile), g.plan.Start.Name)
}

func (g guide) Replay(job arena.Job, scores []float64) (*replay.Replay, error) {
	if g.subject.own != nil {
		return nil, nil
	}
	camera := &recorder{subject: g.subject}
	runner, err := widen(camera, g.plan.Weights, g.subject.game.Weights)
	if err != nil {
		return nil, err
	}
	err = runner.Run(g.ctx, []arena.Job{job}, func(_ int, result arena.Result) error {
		if !slices.Equal(result.Scores, scores) {
			return errors.New("the bot has changed since the run, and now plays this game differently")
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	return camera.replay, nil
}

// A recorder is a runner that keeps the replay of its last job.
type recorder struct {
	subject *subject
	replay  *replay.Replay
}

func (r *recorder) Run(ctx context.Context, jobs []arena.Job, deliver func(int, arena.Result) error) error {
	for i, job := range jobs {
		recorded, transcript, err := r.subject.record(ctx, job)
		if err != nil {
			return err
		}
		result := transcript.Result
		if job.Objective != r.subject.game.ContestObjective { // the transcript has the contest's scores
			if result, err = r.subject.game.NewPlayer(1).Play(ctx, job); err != nil {
				return err
			}
		}
		r.replay = recorded
		if err := deliver(i, result); err != nil {
			return err
		}
	}
	return nil
}
