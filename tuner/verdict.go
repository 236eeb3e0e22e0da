package tuner

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"bottune/internal/stats"
)

func (s *scoresheet) outcome() Outcome {
	o := Outcome{Bot: s.Bot.Name, Games: s.games, Cases: len(s.measure.cases), FaultCounts: s.faults, Timing: s.times.timing()}
	if s.Game.Seats > 1 {
		o.Interval, o.Tally = s.measure.sample().RateInterval(), &s.tally
		o.Elo = &Interval{Mean: stats.Elo(o.Mean, o.Games), Low: stats.Elo(o.Low, o.Games), High: stats.Elo(o.High, o.Games)}
	} else if o.Interval = s.soloInterval(s.measure.sample()); len(s.scores) > 0 {
		slices.Sort(s.scores)
		o.Tenth = new(stat.Quantile(0.1, stat.Empirical, s.scores, nil))
	}
	if o.Rounds = s.worstFirst(); s.Opponent == nil {
		return o
	}
	o.Opponent, o.OpponentRole = s.Opponent.Name, s.Opponent.Role
	if s.Game.Seats == 1 {
		o.Second, o.Gain = new(s.soloInterval(s.second.sample())), new(s.gain.sample().Interval())
	}
	if s.judge(&o); s.SPRT != nil {
		o.SPRT, _ = s.sprt()
	}
	return o
}

// worstFirst orders the listed rounds by their gain or, without one, their score.
func (s *scoresheet) worstFirst() []Round {
	merit := func(r Round) float64 {
		switch {
		case r.Score == nil:
			return math.Inf(-1)
		case r.Gain != nil:
			return *r.Gain
		case s.Game.Minimize:
			return -*r.Score
		}
		return *r.Score
	}
	slices.SortStableFunc(s.rounds, func(a, b Round) int { return cmp.Compare(merit(a), merit(b)) })
	return s.rounds
}

func (s *scoresheet) soloInterval(sample stats.Sample) Interval {
	interval := sample.Interval()
	if s.Game.Share {
		interval.Low, interval.High = max(interval.Low, 0), min(interval.High, 1)
	}
	return interval
}

// lead is the interval of the bot's lead, which is 0 between equals.
func (s *scoresheet) lead(sample stats.Sample, tail float64) Interval {
	if s.Game.Seats == 1 {
		return sample.IntervalWithTail(tail)
	}
	rate := sample.RateIntervalWithTail(tail)
	return Interval{Mean: rate.Mean - 0.5, Low: rate.Low - 0.5, High: rate.High - 0.5}
}

// falseAlarm is the chance with which a run's nth check may call an equal bot better. After the
// first they sum to half of it, since Σ 1/(n(n-1)) = 1: so all together stay below 3.75%.
func falseAlarm(check int) float64 {
	if check <= 1 {
		return stats.Tail
	}
	return stats.Tail / float64(2*check*(check-1))
}

// judge gives the verdict, or what stands in the way of one.
func (s *scoresheet) judge(o *Outcome) {
	played, worst, best := s.evidence()
	lead, tail := s.lead(played, stats.Tail), falseAlarm(s.check)
	o.Verdict, o.behind = Undecided, s.lead(worst, stats.Tail).Mean < 0
	switch {
	case lead.Low > 0 && s.lead(worst, stats.Tail).Low <= 0, lead.High < 0 && s.lead(best, stats.Tail).High >= 0:
		o.Doubt = "the games that failed could account for the difference"
		return
	case lead.High < 0:
		o.Verdict = Worse
		return
	case lead.Low > 0 && s.lead(worst, tail).Low > 0:
		o.Verdict = Better
		return
	case lead.Low > 0:
		o.Doubt = fmt.Sprintf("check number %d of a run needs %.2f%% confidence, so that trying again cannot make a gain", s.check, 100-200*tail)
	}
	if half := (lead.High - lead.Low) / 2; lead.Bounded() && half > 0 && s.SPRT == nil {
		// Enough to find a difference of the estimate's size four times in five, in the next check.
		const power, smallest = 0.8, 0.25 // the latter of the interval's half-width
		z := distuv.UnitNormal.Quantile
		growth := math.Pow((z(1-falseAlarm(s.check+1))+z(power))/z(1-stats.Tail)*half/max(math.Abs(lead.Mean), smallest*half), 2)
		o.ToSettle = stats.Roughly(growth * float64(cmp.Or(o.Cases, o.Games)))
	}
}

// sprt returns where the sequential test stands, and whether it is over. It accepts neither bound
// if the games that failed decide between them.
func (s *scoresheet) sprt() (_ *SPRT, over bool) {
	test := stats.MeanSPRT{Mean0: s.SPRT[0], Mean1: s.SPRT[1]}.Test
	if s.Game.Seats > 1 {
		test = stats.SPRT{Elo0: s.SPRT[0], Elo1: s.SPRT[1]}.Test
	}
	played, worst, best := s.evidence()
	status := &SPRT{Low: s.SPRT[0], High: s.SPRT[1], LLR: test(played).LLR, Accepted: "neither"}
	atWorst, atBest := test(worst).Decision, test(best).Decision
	if atWorst == stats.AcceptH1 {
		status.Accepted = "high"
	} else if atBest == stats.AcceptH0 {
		status.Accepted = "low"
	}
	return status, status.Accepted != "neither" || atWorst == stats.AcceptH0 && atBest == stats.AcceptH1
}
