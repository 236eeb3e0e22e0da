package report

import (
	"cmp"
	"errors"
	"fmt"
	"html/template"
	"io/fs"
	"math"
	"slices"
	"strings"

	"bottune/internal/arena"
	"bottune/internal/phrase"
	"bottune/internal/store"
	"bottune/internal/tuner"
)

const worstShown = 3

// losses are the answer's worst games in the check against the start.
type losses struct {
	Games  []loss
	Played bool // some have a replay
}

type loss struct {
	Seed          int64
	Summary       string
	Command, Note string
	Player        template.HTML
}

// A defeat is a game with how badly it went: the lower, the worse.
type defeat struct {
	store.Record
	margin float64
}

func (r *run) losses(guide Guide) (l losses, err error) {
	if !r.checked() {
		return l, nil
	}
	worst, err := r.worstDefeats()
	for _, d := range worst {
		job := r.jobOf(d.Record)
		entry := loss{Seed: d.Seed, Summary: r.summary(d.Record), Command: guide.ReplayCommand(job)}
		game, err := guide.Replay(job, d.Scores)
		if game != nil {
			entry.Player, err = game.Player()
			l.Played = true
		}
		if err != nil {
			entry.Note = fmt.Sprintf("There is no replay: %v.", err)
		}
		l.Games = append(l.Games, entry)
	}
	return l, err
}

// worstDefeats keeps one game a seed, so that each replay shows something new.
func (r *run) worstDefeats() ([]defeat, error) {
	var worst []defeat
	verdict := r.result.Verdict
	for record, err := range store.Records(r.dir, store.CheckFile) {
		if errors.Is(err, fs.ErrNotExist) {
			break // the verdict stands without it
		} else if err != nil {
			return nil, err
		}
		isAnswer := record.Value != nil && len(record.Bots) == r.Plan.Game.Seats && slices.Equal(record.Weights, r.answer)
		if !isAnswer || !r.solo() && (record.Opponent != verdict.Opponent || *record.Value >= 0.5) {
			continue
		}
		d := defeat{record, r.margin(record)}
		if i := slices.IndexFunc(worst, func(other defeat) bool { return other.Seed == d.Seed }); i < 0 {
			worst = append(worst, d)
		} else if d.margin < worst[i].margin {
			worst[i] = d
		}
		slices.SortStableFunc(worst, func(a, b defeat) int { return cmp.Compare(a.margin, b.margin) })
		worst = worst[:min(worstShown, len(worst))]
	}
	return worst, nil
}

// margin is a lone bot's score, or else its lead over the best rival.
func (r *run) margin(record store.Record) float64 {
	if r.solo() {
		return r.merit(*record.Value)
	}
	margin := math.Inf(1)
	for seat, score := range record.Scores {
		lead := record.Scores[record.Seat] - score
		if r.Plan.Game.Minimize {
			lead = -lead
		}
		if seat != record.Seat {
			margin = min(margin, lead)
		}
	}
	return margin
}

func (r *run) jobOf(record store.Record) arena.Job {
	search := cmp.Or(r.Budget.CheckSearch, r.Plan.Start.Search)
	job := arena.Job{Game: r.Plan.Game.Name, Seed: record.Seed, Board: r.Plan.Board, Objective: r.Plan.Objective}
	job.Seats = slices.Repeat([]arena.Bot{{Name: tuner.StartName, Weights: r.Plan.Start.Weights, Search: search}}, len(record.Bots))
	job.Seats[record.Seat] = arena.Bot{Name: tuner.TunedName, Weights: record.Weights, Search: search}
	return job
}

func (r *run) summary(record store.Record) string {
	if r.solo() {
		return r.Plan.Game.Measure + " " + phrase.Measure(r.Plan.Game, *record.Value)
	}
	var scores []string
	for seat, score := range record.Scores {
		scores = append(scores, record.Bots[seat]+" "+phrase.Number(score))
	}
	return strings.Join(scores, ", ")
}
