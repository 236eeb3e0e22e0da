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
		previous = record
		if !isDefeat {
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
	game := r.Plan.Game
	byTuned := func(record tuner.Record) bool {
		return len(record.Bots) == game.Seats && record.Role == tuner.Tuned && slices.Equal(record.Weights, r.Tuned)
	}
	switch {
	case byTuned(latest) && latest.Value == nil:
		return defeat{Record: latest, margin: math.Inf(-1)}, true
	case game.Relative || game.Summed:
		paired := byTuned(previous) && latest.Seed == previous.Seed && latest.Role == tuner.Start
		if !paired || previous.Value == nil || latest.Value == nil {
			return d, false
		}
		gain := game.Gain(*previous.Value, *latest.Value)
		return defeat{previous, gain, latest.Value}, gain < 0
	case !byTuned(latest):
		return d, false
	case r.solo():
		return defeat{Record: latest, margin: game.Gain(*latest.Value, 0)}, true
	}
	margin := math.Inf(1) // over the best rival
	for seat, score := range latest.Scores {
		if seat != latest.Seat {
			margin = min(margin, game.Gain(latest.Scores[latest.Seat], score))
		}
	}
	return defeat{Record: latest, margin: margin}, latest.OpponentRole == tuner.Start && *latest.Value < 0.5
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
	case d.Value == nil:
		return "no result"
	case d.start != nil:
		return fmt.Sprintf("%s %s against the start's %s", game.Measure, phrase.Measure(game, *d.Value),
			phrase.Measure(game, *d.start))
	case r.solo():
		return game.Measure + " " + phrase.Measure(game, *d.Value)
	}
	var scores []string
	winner := 0
	for seat, score := range d.Scores {
		scores = append(scores, d.Bots[seat]+" "+phrase.Number(score))
		if r.Plan.Game.Points(score, d.Scores[winner]) == 1 {
			winner = seat
		}
	}
	return fmt.Sprintf("%s; %s won in seat %d", strings.Join(scores, ", "), d.Bots[winner], winner+1)
}
