package tuner

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"bottune/internal/stats"
)

// A scoresheet keeps a match's statistics, by round, as the games of a round are not independent.
type scoresheet struct {
	Match
	measure, second, gain stats.Sample
	scores                []float64 // of a lone bot, for their tenth percentile
	games                 int
	tally                 Tally
	faults                FaultCounts
}

func (s *scoresheet) add(round []Record) {
	for _, r := range round {
		s.faults.add(r)
	}
	if s.Game.Seats == 1 {
		s.addSolo(round)
		return
	}
	if slices.ContainsFunc(round, func(r Record) bool { return r.Value == nil }) {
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

func (s *scoresheet) addSolo(round []Record) {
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

func (s *scoresheet) outcome() Outcome {
	o := Outcome{Bot: s.Bot.Name, Games: s.games, FaultCounts: s.faults}
	if s.Opponent != nil {
		o.Opponent, o.OpponentRole = s.Opponent.Name, s.Opponent.Role
	}
	if s.Game.Seats > 1 {
		o.Interval, o.Tally = s.measure.RateInterval(), &s.tally
		o.Elo = &Interval{Mean: stats.Elo(o.Mean, o.Games), Low: stats.Elo(o.Low, o.Games), High: stats.Elo(o.High, o.Games)}
		o.Verdict = verdict(o.Interval, 0.5)
	} else {
		o.Interval = s.soloInterval(s.measure)
		if len(s.scores) > 0 {
			slices.Sort(s.scores)
			o.Tenth = new(stat.Quantile(0.1, stat.Empirical, s.scores, nil))
		}
		if s.Opponent != nil {
			o.Second, o.Gain = new(s.soloInterval(s.second)), new(s.gain.Interval())
			o.Verdict = verdict(*o.Gain, 0)
		}
	}
	if s.SPRT != nil {
		status := s.sprt()
		accepted := map[stats.Decision]string{stats.AcceptH0: "low", stats.AcceptH1: "high", stats.Continue: "neither"}
		o.SPRT = &SPRT{Low: s.SPRT[0], High: s.SPRT[1], LLR: status.LLR, Accepted: accepted[status.Decision]}
	}
	return o
}

func (s *scoresheet) soloInterval(sample stats.Sample) Interval {
	interval := sample.Interval()
	if s.Game.Share {
		interval.Low, interval.High = max(interval.Low, 0), min(interval.High, 1)
	}
	return interval
}

func verdict(f Interval, noGain float64) Verdict {
	switch {
	case f.Low > noGain:
		return Better
	case f.High < noGain:
		return Worse
	}
	return Undecided
}
