package project

import (
	"cmp"
	"context"
	"hash/crc32"
	"path/filepath"

	"bottune/internal/config"
	"bottune/internal/league"
	"bottune/internal/referee"
	"bottune/internal/scores"
	"bottune/tuner"
)

// defaultLeague is the budget without --games.
var defaultLeague = league.Budget{Least: 32, Most: 400}

// PlayLeague ranks some BOTs, or else all saved versions.
func (t *Target) PlayLeague(ctx context.Context, specs []string) (league.Table, error) {
	tournament, err := t.newTournament(ctx, specs)
	if err != nil {
		return league.Table{}, err
	}
	p, err := t.openPlayers(ctx, "")
	if err != nil {
		return league.Table{}, err
	}
	defer p.close()
	tournament.Runner, tournament.Hooks = p.runner, p.hooks
	table, err := tournament.Play(ctx)
	return table, Failed(err)
}

// LeagueDir returns the folder that holds the league's games and its page.
func (t *Target) LeagueDir() string { return filepath.Join(t.home(), "league") }

func (t *Target) newTournament(ctx context.Context, specs []string) (n league.Tournament, err error) {
	n = league.Tournament{Dir: t.LeagueDir(), Game: t.Judged(), Budget: defaultLeague, Limit: t.timeLimit()}
	if total := config.Games.Of(t); total > 0 && !t.InFile(config.Games) { // a config's is the budget of a run
		n.Budget = league.Budget{Least: total, Most: total}
	}
	if guard, ok := t.Guard(nil).(*scores.Guard); ok {
		n.Review = guard.Review
	}
	if specs, err = t.leagueSpecs(specs); err != nil {
		return n, err
	}
	cases, err := t.cases(n.Budget.Least)
	if err != nil {
		return n, err
	}
	inputs, _ := referee.InputsOf(t.Game) // they have just been read
	for _, name := range cases.Check {
		n.Inputs = append(n.Inputs, shortHash(inputs.Hash(name)))
	}
	n.Job = func(gameCase int) tuner.Job {
		job := tuner.Job{Game: t.Game.Name, Variant: t.Game.Variant, Stage: cmp.Or(t.stage, tuner.Matching)}
		if inputs != nil { // a file keeps its seed when others are added
			job.Case, gameCase = cases.Check[gameCase], int(crc32.ChecksumIEEE([]byte(n.Inputs[gameCase]))>>3)
		}
		job.Seed = league.Seed(gameCase)
		return job
	}
	bots, err := t.bots(specs, "")
	if err != nil {
		return n, err
	}
	n.Entrants, err = t.entrants(ctx, bots)
	if err != nil {
		return n, err
	}
	var first firstRecord
	n.Key, first, err = t.rulesKey(ctx, n.Dir, bots)
	n.OldKeys = t.oldKeys(ctx, first, n.Key, n.Entrants)
	return n, err
}

// timeLimit grows with each limit that the user can raise.
func (t *Target) timeLimit() float64 {
	seconds := 1.0
	if t.Spec != nil && t.Spec.Referee != nil {
		seconds = t.Spec.Referee.Seconds + t.Spec.Referee.TurnSeconds
		if t.stage == tuner.Checking {
			seconds = cmp.Or(t.Spec.Check.Seconds, t.Spec.Referee.Seconds) + t.Spec.Referee.TurnSeconds
		}
	}
	return seconds * config.TimeScale.Of(t)
}
