//tune:noexport

package snake

import (
	"math"
	"math/bits"
)

// dice is a SplitMix64 generator (Steele, Lea and Flood, 2014). Its state is one
// word, so a new stream for each of Chef's snakes costs nothing.
type dice uint64

// Each use of a game's seed has a stream of its own.
const (
	boardStream = iota + 1
	freezeStream
	snakeStream
)

func newDice(seed int64, stream uint64) dice {
	d := dice(seed)
	d = dice(d.next() + stream)
	return d.fork()
}

const diceStep = 0x9e3779b97f4a7c15

func (d *dice) next() uint64 {
	*d += diceStep
	return d.mix()
}

func (d dice) mix() uint64 {
	z := uint64(d)
	z = (z ^ z>>30) * 0xbf58476d1ce4e5b9
	z = (z ^ z>>27) * 0x94d049bb133111eb
	return z ^ z>>31
}

// fork starts another stream, at the cost of one draw from this one.
func (d *dice) fork() dice { return dice(d.next()) }

// below returns a number in 0..n-1, uniform to within n/2^64.
func (d *dice) below(n int) int {
	high, _ := bits.Mul64(d.next(), uint64(n))
	return int(high)
}

// oneIn is true with probability 1/n.
func (d *dice) oneIn(n uint64) bool { return d.next() < math.MaxUint64/n }
