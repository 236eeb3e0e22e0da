package report

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"html/template"
	"io/fs"
	"math"
	"slices"
	"strings"

	"bottune/internal/builtin"
	"bottune/internal/phrase"
	"bottune/internal/report/replay"
	"bottune/internal/store"
	"bottune/tuner"
)

const worstShown = 3

// losses are the tuned weights' worst games in the check against the start.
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
	tuner.Record
	margin float64
	start  *float64 // the start's score on the seed, if that is the measure
}

func (r *run) losses(ctx context.Context, guide Guide) (l losses, err error) {
	if !r.checked() {
		return l, nil
	}
	worst, err := r.worstDefeats()
	for _, d := range worst {
		command, moves, err := guide.Replay(ctx, d.Record)
		entry := loss{Seed: d.Seed, Summary: r.summary(d), Command: command}
		if moves != nil && err == nil {
			entry.Player, err = player(moves)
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
	var previous tuner.Record
	for record, err := range tuner.Records(r.path(store.CheckFile)) {
		if errors.Is(err, fs.ErrNotExist) {
			break // the verdict stands without it
		} else if err != nil {
			return nil, err
		}
		d, isDefeat := r.defeatIn(previous, record)
		if previous = record; !isDefeat {
			continue
		}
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

// defeatIn judges the check's latest game. Where each seed has a scale of its own, a bad score
// is one below the start's, which is the very next line of the log.
func (r *run) defeatIn(previous, latest tuner.Record) (d defeat, isDefeat bool) {
	byTuned := func(record tuner.Record) bool {
		return record.Value != nil && len(record.Bots) == r.Plan.Game.Seats && record.Role == tuner.Tuned && slices.Equal(record.Weights, r.Tuned)
	}
	switch {
	case r.Plan.Game.Relative:
		if !byTuned(previous) || latest.Value == nil || latest.Seed != previous.Seed || latest.Role != tuner.Start {
			return d, false
		}
		ours, theirs := r.merit(*previous.Value), r.merit(*latest.Value)
		return defeat{previous, (ours - theirs) / max(math.Abs(ours), math.Abs(theirs)), latest.Value}, ours < theirs
	case !byTuned(latest):
		return d, false
	case r.solo():
		return defeat{Record: latest, margin: r.merit(*latest.Value)}, true
	}
	return defeat{Record: latest, margin: r.lead(latest)}, latest.OpponentRole == tuner.Start && *latest.Value < 0.5
}

// lead is the judged bot's over its best rival.
func (r *run) lead(record tuner.Record) float64 {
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

func player(moves *builtin.Transcript) (template.HTML, error) {
	game, err := replay.New(moves)
	if err != nil {
		return "", err
	}
	return game.Player()
}

func (r *run) summary(d defeat) string {
	switch game := r.Plan.Game; {
	case d.start != nil:
		return fmt.Sprintf("%s %s against the start's %s", game.Measure, phrase.Measure(game, *d.Value), phrase.Measure(game, *d.start))
	case r.solo():
		return game.Measure + " " + phrase.Measure(game, *d.Value)
	}
	var scores []string
	winner := 0
	for seat, score := range d.Scores {
		scores = append(scores, d.Bots[seat]+" "+phrase.Number(score))
		if best := d.Scores[winner]; score != best && score > best != r.Plan.Game.Minimize {
			winner = seat
		}
	}
	return fmt.Sprintf("%s; %s won in seat %d", strings.Join(scores, ", "), d.Bots[winner], winner+1)
}
