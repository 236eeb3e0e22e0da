//tune:noexport

package cellularena

import "slices"

// claims collects the targets of one turn's commands. The official referee keeps
// them in a Java HashMap and numbers new organs in the map's order, so this type
// follows that map's capacity.
type claims struct {
	list     []claim // in the order of first claim
	capacity int
}

type claim struct {
	player    int
	move      Move
	contested bool // claimed more than once
}

const (
	initialCapacity = 16
	longBucket      = 8  // a bucket of this length doubles a small map
	treeCapacity    = 64 // from here on, Java makes a tree of the bucket instead
)

func (cs *claims) reset() {
	cs.list, cs.capacity = cs.list[:0], initialCapacity
}

func (cs *claims) add(player int, m Move) {
	if 4*len(cs.list) > 3*cs.capacity {
		cs.capacity *= 2
	}
	bucketLength := 1
	for i := range cs.list {
		other := &cs.list[i]
		if other.move.To == m.To {
			other.contested = true
			return
		}
		if cs.bucket(other.move.To) == cs.bucket(m.To) {
			bucketLength++
		}
	}
	cs.list = append(cs.list, claim{player: player, move: m})
	if bucketLength >= longBucket && cs.capacity < treeCapacity {
		cs.capacity *= 2
	}
}

// bucket is Java's Objects.hash(x, y) modulo the capacity.
func (cs *claims) bucket(c Cell) int {
	const prime = 31
	x, y := c.XY()
	return (prime*(prime+x) + y) % cs.capacity
}

// inIDOrder sorts the claims by bucket, and within a bucket the latest first.
func (cs *claims) inIDOrder() []claim {
	slices.Reverse(cs.list)
	slices.SortStableFunc(cs.list, func(a, b claim) int {
		return cs.bucket(a.move.To) - cs.bucket(b.move.To)
	})
	return cs.list
}
