package league

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"bottune/internal/document"
	"bottune/internal/store"
	"bottune/tuner"
)

// A Tournament brings a league's folder up to date for some bots.
type Tournament struct {
	Dir      string
	Game     tuner.Game
	Key      string // the same for games that are played alike
	Entrants []Entrant
	Budget   Budget
	Inputs   []string // a key for each input file, if the cases are files
	Limit    float64  // grows with the time that programs are allowed

	Job    func(gameCase int) tuner.Job // without its seats
	Runner tuner.Runner
	Hooks  tuner.Hooks // none may be nil
	// Review, if set, may fail results in the light of all the others. The log keeps them as they were.
	Review func([]*tuner.Result)
}

// An Entrant is a bot with a key, which stands for how it plays, whatever it is called.
type Entrant struct {
	tuner.Bot
	Key string
}

// A Table is a tournament's result.
type Table struct {
	Played int        `json:"played"` // the games that were not in the log yet
	Bots   []Standing `json:"bots"`
	Cycles [][3]int   `json:"cycles"` // of rows, from 0
}

// Play plays the games that the budget asks for and the log lacks, logging each as it ends.
func (t Tournament) Play(ctx context.Context) (Table, error) {
	if err := os.MkdirAll(t.Dir, 0o777); err != nil {
		return Table{}, fmt.Errorf("cannot create the league's folder %w", document.PathError(t.Dir, err))
	}
	unlock, err := store.Lock(t.Dir)
	if err != nil {
		return Table{}, err
	}
	defer unlock()
	log, err := store.OpenLog(filepath.Join(t.Dir, LogFile), 0)
	if err != nil {
		return Table{}, err
	}
	defer log.Close()
	l := New(Rules{Bots: len(t.Entrants), Seats: t.Game.Seats, Minimize: t.Game.Minimize, Cases: len(t.Inputs)})
	if err := t.load(log, l); err != nil {
		return Table{}, err
	}

	p := progress{Tournament: t, league: l, log: log, good: log.Offset()}
	for batch := p.next(); batch != nil; batch = p.next() {
		if err := cmp.Or(p.play(ctx, batch), log.Sync()); err != nil {
			return Table{}, err
		}
	}
	if p.played > 0 && !slices.ContainsFunc(l.rounds, (*round).scored) {
		return Table{}, p.breakdown()
	}
	table := Table{Played: p.played, Bots: l.Standings()}
	for i, row := range table.Bots {
		table.Bots[i].Name = t.Entrants[row.Bot].Name
	}
	table.Cycles = Cycles(table.Bots)
	return table, nil
}

// A bot that often fails belongs in the table. Only so many failures in a row, from the first
// game or later, mean that the referee is broken.
const failuresAtStart, failuresLater = 10, 50

// progress is a tournament under way.
type progress struct {
	Tournament
	league *League
	log    *store.Log
	played int

	good        int64 // the log's length before the latest failures
	failures    int   // in a row
	lastFailure string
}

func (p *progress) next() []Game {
	if p.Review != nil {
		var results []*tuner.Result
		for _, r := range p.league.rounds {
			for i := range r.games {
				results = append(results, &r.games[i].Result)
			}
		}
		p.Review(results)
	}
	return p.league.Next(p.Budget)
}

func (p *progress) play(ctx context.Context, batch []Game) error {
	jobs := make([]tuner.Job, len(batch))
	for i, g := range batch {
		jobs[i] = p.Job(g.Case)
		for _, bot := range g.Seats {
			jobs[i].Seats = append(jobs[i].Seats, p.Entrants[bot].Bot)
		}
	}
	p.Hooks.Begin(fmt.Sprintf("league, from game %d", p.played+1), len(jobs), 0)
	return p.Runner.Run(ctx, jobs, func(i int, result tuner.Result) error {
		g := batch[i]
		g.Result = result
		return p.add(g, jobs[i])
	})
}

func (p *progress) add(g Game, job tuner.Job) error {
	for _, fault := range g.Faults {
		if bot := g.Seats[fault.Seat]; fault.Cause == tuner.NoStart && totals(bot, p.league.rounds).Games == 0 {
			return fmt.Errorf("%s cannot start: it %s", p.Entrants[bot].Name, fault.Detail)
		}
	}
	if g.Failure != "" || len(g.Faults) > 0 {
		p.Hooks.Fault(job, g.Result)
	}
	if err := p.log.Append(p.encode(g, job)); err != nil {
		return err
	}
	p.league.Add(g)
	p.Hooks.Played(0)
	if p.played++; g.Failure == "" {
		p.good, p.failures = p.log.Offset(), 0
		return nil
	}
	p.lastFailure = fmt.Sprintf("With %s, %s", job.Seats[0].Name, g.Failure)
	if p.failures++; p.failures == failuresLater || p.failures == failuresAtStart && p.played == p.failures {
		return p.breakdown()
	}
	return nil
}

// breakdown takes the latest failures out of the log, to be played again once their cause is fixed.
func (p *progress) breakdown() error {
	return errors.Join(fmt.Errorf("too many games have failed. %s", p.lastFailure), p.log.Rewind(p.good))
}

// Seed returns a case's seed. Like a match's, it lies in a range that tuning never uses.
func Seed(gameCase int) int64 {
	const first, size = 3 << 29, 1 << 29
	const stride = 331_804_471 // odd, so that none repeats
	return first + int64(gameCase+1)*stride%size
}
