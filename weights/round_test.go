package weights

import (
	"math"
	"math/rand/v2"
	"strconv"
	"testing"
)

func TestRoundingEqualsPrinting(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for i := range 100_000 {
		decimals := rng.IntN(30)
		value := rng.NormFloat64() * math.Pow10(rng.IntN(20)-decimals)
		if i%2 == 0 { // on a tie, or a last bit from it
			value = (math.Round(value*math.Pow10(decimals)) + 0.5) / math.Pow10(decimals)
		}
		want, _ := strconv.ParseFloat(strconv.FormatFloat(value, 'f', decimals, 64), 64)
		if got := roundTo(value, decimals); got != want {
			t.Fatalf("%v to %d decimals is %v, want %v", value, decimals, got, want)
		}
	}
}
