package tuner

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"bottune/internal/arena"
	"bottune/internal/stats"
	"bottune/internal/store"
)

// A Match measures one bot, alone or against another, in rounds. A round is one seed: the bot
// plays it from every seat or, in a game for one, each of the two bots plays it.
type Match struct {
	store.Venue
	Bot      arena.Bot
	Opponent *arena.Bot // nil only in a game for one
	Games    int        // for each bot; rounded up to whole rounds
	Seed     int64
	SPRT     *[2]float64 // stop as soon as the gain is shown to be one or the other: in Elo, or in the gain's units
}

// Play plays the match.
func (m Match) Play(ctx context.Context, runner arena.Runner, observer Observer) (store.Outcome, error) {
	return m.play(ctx, &steward{game: m.Game, runner: runner, observer: observer}, newSeeds(matchSeeds, m.Seed, 0), "match")
}

var errDecided = errors.New("the sequential test has decided")

func (m Match) play(ctx context.Context, s *steward, seeds seeds, title string) (store.Outcome, error) {
	const roundsPerBatch = 2000 // keeps memory flat
	rounds := (m.Games + m.Game.Seats - 1) / m.Game.Seats
	perRound := len(m.round(0))
	sheet := scoresheet{Match: m}
	s.observer.Begin(title, rounds*perRound, 0)

	var round []store.Record
	use := func(r store.Record, _ bool) error {
		if round = append(round, r); len(round) == perRound {
			sheet.add(round)
			round = round[:0]
		}
		s.observer.Played(sheet.measure.Mean())
		if m.SPRT != nil && len(round) == 0 && sheet.sprt().Decision != stats.Continue {
			return errDecided
		}
		return nil
	}
	for first := 0; first < rounds; first += roundsPerBatch {
		var bouts []bout
		for i := first; i < min(rounds, first+roundsPerBatch); i++ {
			bouts = append(bouts, m.round(seeds.at(i))...)
		}
		if err := s.play(ctx, 0, bouts, use); errors.Is(err, errDecided) {
			break
		} else if err != nil {
			return store.Outcome{}, err
		}
	}
	if sheet.measure.Count() == 0 && sheet.gain.Count() == 0 {
		return store.Outcome{}, fmt.Errorf("no result: the referee failed in every round of the %s", title)
	}
	return sheet.outcome(), nil
}

func (m Match) round(seed int64) []bout {
	if m.Game.Seats > 1 {
		bouts := make([]bout, m.Game.Seats)
		for seat := range bouts {
			bouts[seat] = newBout(m.Venue, seed, m.Bot, seat, *m.Opponent)
		}
		return bouts
	}
	bouts := []bout{newBout(m.Venue, seed, m.Bot, 0, m.Bot)}
	if m.Opponent != nil {
		bouts = append(bouts, newBout(m.Venue, seed, *m.Opponent, 0, *m.Opponent))
	}
	return bouts
}

// A scoresheet keeps a match's statistics, by round, as the games of a round are not independent.
type scoresheet struct {
	Match
	measure, second, gain stats.Sample
	scores                []float64 // of a lone bot, for their tenth percentile
	games                 int
	tally                 store.Tally
	mishaps               store.Mishaps
}

func (s *scoresheet) add(round []store.Record) {
	for _, r := range round {
		s.mishaps.Count(r)
	}
	if s.Game.Seats == 1 {
		s.addSolo(round)
		return
	}
	if slices.ContainsFunc(round, func(r store.Record) bool { return r.Value == nil }) {
		return // half a round would favour a seat
	}
	points := 0.0
	for _, r := range round {
		points += *r.Value
		switch {
		case *r.Value > 0.5:
			s.tally.Wins++
		case *r.Value < 0.5:
			s.tally.Losses++
		default:
			s.tally.Draws++
		}
	}
	s.games += len(round)
	s.measure.Add(points / float64(len(round)))
}

func (s *scoresheet) addSolo(round []store.Record) {
	ours := round[0].Value
	if ours != nil {
		s.games++
		s.measure.Add(*ours)
		s.scores = append(s.scores, *ours)
	}
	if len(round) == 1 {
		return
	}
	theirs := round[1].Value
	if theirs != nil {
		s.second.Add(*theirs)
	}
	// Weights can be what makes a command fail, so a failure counts as losing that seed outright.
	switch {
	case ours != nil && theirs != nil:
		s.gain.Add(s.difference(*ours, *theirs))
	case ours != nil:
		s.gain.Add(1)
	case theirs != nil:
		s.gain.Add(-1)
	}
}

// difference is how much better our score is. As a ratio it is taken of the larger magnitude,
// which treats both bots alike and holds for scores that are zero or negative.
func (s *scoresheet) difference(ours, theirs float64) float64 {
	gain := ours - theirs
	if s.Game.Minimize {
		gain = -gain
	}
	if s.Game.Relative && gain != 0 {
		gain /= max(math.Abs(ours), math.Abs(theirs))
	}
	return gain
}

func (s *scoresheet) sprt() stats.Status {
	if s.Game.Seats > 1 {
		return stats.SPRT{Elo0: s.SPRT[0], Elo1: s.SPRT[1]}.Test(s.measure)
	}
	return stats.MeanSPRT{Mean0: s.SPRT[0], Mean1: s.SPRT[1]}.Test(s.gain)
}

func (s *scoresheet) outcome() store.Outcome {
	o := store.Outcome{Bot: s.Bot.Name, Games: s.games, Mishaps: s.mishaps}
	if s.Opponent != nil {
		o.Opponent = s.Opponent.Name
	}
	if s.Game.Seats > 1 {
		o.Figure, o.Tally = store.FigureOf(s.measure.RateInterval()), &s.tally
		o.Elo = &store.Figure{Mean: stats.Elo(o.Mean, o.Games), Low: stats.Elo(o.Low, o.Games), High: stats.Elo(o.High, o.Games)}
		o.Result = verdict(o.Figure, 0.5)
	} else {
		o.Figure = s.soloFigure(s.measure)
		if len(s.scores) > 0 {
			slices.Sort(s.scores)
			o.Tenth = new(stat.Quantile(0.1, stat.Empirical, s.scores, nil))
		}
		if s.Opponent != nil {
			o.Second, o.Gain = new(s.soloFigure(s.second)), new(store.FigureOf(s.gain.Interval()))
			o.Result = verdict(*o.Gain, 0)
		}
	}
	if s.SPRT != nil {
		status := s.sprt()
		accepted := map[stats.Decision]string{stats.AcceptH0: "low", stats.AcceptH1: "high", stats.Continue: "neither"}
		o.SPRT = &store.SPRT{Low: s.SPRT[0], High: s.SPRT[1], LLR: status.LLR, Accepted: accepted[status.Decision]}
	}
	return o
}

func (s *scoresheet) soloFigure(sample stats.Sample) store.Figure {
	figure := store.FigureOf(sample.Interval())
	if s.Game.Share {
		figure.Low, figure.High = max(figure.Low, 0), min(figure.High, 1)
	}
	return figure
}

func verdict(f store.Figure, noGain float64) string {
	switch {
	case f.Low > noGain:
		return store.Better
	case f.High < noGain:
		return store.Worse
	}
	return store.Undecided
}
