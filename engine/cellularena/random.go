//tune:noexport

package cellularena

import (
	"crypto/sha1"
	"encoding/binary"
)

// javaRandom yields the numbers of Java's SHA1PRNG, which the official referee
// draws its maps from.
type javaRandom struct {
	state [sha1.Size]byte
	block [sha1.Size]byte
	used  int // bytes of block already handed out
}

func newJavaRandom(seed int64) *javaRandom {
	return &javaRandom{state: sha1.Sum(binary.LittleEndian.AppendUint64(nil, uint64(seed))), used: sha1.Size}
}

func (r *javaRandom) refill() {
	r.block, r.used = sha1.Sum(r.state[:]), 0
	before, carry := r.state, 1
	for i := range r.state {
		sum := int(int8(r.state[i])) + int(int8(r.block[i])) + carry
		r.state[i], carry = byte(sum), sum>>8
	}
	if r.state == before {
		r.state[0]++
	}
}

// bits returns a number of count bits, at most 32.
func (r *javaRandom) bits(count int) (value int64) {
	for ; count > 0; count -= 8 {
		if r.used == len(r.block) {
			r.refill()
		}
		value = value<<8 | int64(r.block[r.used])
		r.used++
	}
	return value >> -count
}

// below returns a number from 0 to n-1, as nextInt(n) does.
func (r *javaRandom) below(n int) int {
	if isPowerOfTwo(n) {
		return int(int64(n) * r.bits(31) >> 31)
	}
	return r.unbiased(int64(n))
}

// between returns a number from low to high, as nextInt(low, high+1) does.
func (r *javaRandom) between(low, high int) int {
	n := high - low + 1
	if isPowerOfTwo(n) {
		return low + int(r.bits(32)%int64(n))
	}
	return low + r.unbiased(int64(n))
}

// unbiased redraws the last, incomplete run of n values.
func (r *javaRandom) unbiased(n int64) int {
	for {
		if u := r.bits(31); u-u%n+n <= 1<<31 {
			return int(u % n)
		}
	}
}

// unit returns a number from 0 up to 1, as nextDouble does.
func (r *javaRandom) unit() float64 {
	high := r.bits(26)
	return float64(high<<27+r.bits(27)) / (1 << 53)
}

func isPowerOfTwo(n int) bool {
	return n&(n-1) == 0
}
