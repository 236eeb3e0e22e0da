package tuner

import "bottune/internal/stats"

// A check that may stop early looks at its result after firstLook rounds, and again each time that they
// have doubled. Each look takes lookShare of the chance of a wrong verdict, and the end gets the rest
// (Haybittle, 1971), so all of them together are wrong no more often than one look at the end.
const (
	firstLook = 25
	lookShare = 0.01
)

// looks returns the rounds after which the match may stop.
func (s *scoresheet) looks() (rounds []int) {
	for look := firstLook; s.mayStop && look < s.Match.rounds(); look *= 2 {
		if look >= s.fewestToStop() {
			rounds = append(rounds, look)
		}
	}
	return rounds
}

// endShare is what the looks leave of the chance of a wrong verdict.
func (s *scoresheet) endShare() float64 { return 1 - lookShare*float64(len(s.looks())) }

// clear reports whether a look finds a result that more games would not change.
func (s *scoresheet) clear() bool {
	if s.faults.any() {
		return false
	}
	played, _, _ := s.evidence()
	better := s.lead(played, lookShare*falseAlarm(s.check)).Low > 0
	worse := s.lead(played, lookShare*stats.Tail).High < 0
	if s.Game.Guessed { // the verdict also depends on the sum
		summed := s.summed.sample().SkewedInterval(stats.Tail)
		return better && summed.Low > 0 || worse && summed.High < 0
	}
	return better || worse
}
