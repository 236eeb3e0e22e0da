package tuner

import "math"

// A breakage counts the games of a match that each side failed: those in which it had a fault and, where
// it played alone, those without a result.
type breakage struct {
	ours   FaultCount // its example is a round that only we failed, if there is one
	theirs float64    // for each of their seats
	onlyUs bool
}

func (b *breakage) add(round []Record) {
	before := b.theirs
	var example *Record
	for i, r := range round {
		blamed := make([]bool, len(r.Bots))
		blamed[0] = len(r.Bots) == 1 && r.Failure != ""
		for _, fault := range r.Faults {
			blamed[fault.Seat] = true
		}
		for seat := range blamed {
			switch {
			case !blamed[seat]:
			case seat == r.Seat && (len(r.Bots) > 1 || i == 0):
				b.ours.Games++
				example = &r
			default:
				b.theirs += 1 / float64(max(len(r.Bots)-1, 1))
			}
		}
	}
	if example != nil && !b.onlyUs {
		b.onlyUs = b.theirs == before
		b.ours.Bot, b.ours.Seat = example.Bots[example.Seat], example.Seat
		b.ours.Seed, b.ours.Case = example.Seed, example.Case
	}
}

func (b *breakage) fragility() *Fragility {
	if !clearlyMore(float64(b.ours.Games), b.theirs) {
		return nil
	}
	return &Fragility{b.ours, int(math.Round(b.theirs))}
}

// clearlyMore reports whether one count of rare events exceeds another by two standard errors.
func clearlyMore(a, b float64) bool { return a-b > 2*math.Sqrt(a+b) }
