package snakebot

import (
	"hash/crc32"
	"math/rand/v2"
	"testing"

	"bottune/engine/snake"
)

// TestMovesArePinned holds the engine and the bot to the games that they play today.
// A speed-up must pass it as it stands, and so must a new term at its off value:
// otherwise old weights files would play otherwise than they were tuned to.
func TestMovesArePinned(t *testing.T) {
	pins := []struct {
		weights  Weights
		checksum uint32
	}{
		{Weights{
			StartRow: 0.9, StartCol: 0.5, Down: 1, Up: 1, SmallerRoom: 100, TakenSide: 0.6, TakenCorner: 0.3,
			OtherEnd: 1, OtherEndRadius: 12, Chef: 1.5, ChefRadius: 8, FleeRadius: 10,
		}, 0xa0fd9833},
		{Weights{
			StartRow: 0.61, StartCol: 0.07, Down: 0.37, Up: 2.21, SmallerRoom: 5.3, TakenSide: 1.73, TakenCorner: -0.41,
			OtherEnd: 0.29, OtherEndRadius: 47, Chef: 3.9, ChefRadius: 21, FleeRadius: 3,
		}, 0x118acea0},
		{Weights{StartRow: 1, StartCol: 1, SmallerRoom: 2000, FleeRadius: 30}, 0x96aacf07},
		{Weights{
			StartRow: 0.9, StartCol: 0.5, Down: 1, Up: 1, SmallerRoom: 500, TakenSide: 2.58452, TakenCorner: 0.44901,
			OtherEnd: 0.8, OtherEndRadius: 12, Chef: 1.7, ChefRadius: 14, FleeRadius: 10,
			Straight: 0.52085, Bridge: 0.56293, CutOff: 0.058856, Guard: 10,
			Escape: 25, EscapeRadius: 22, EscapeCells: 1000, DangerRadius: 12, EscapeHome: 1,
			Outward: 1.7545, Homeward: 1.5, DepthCap: 8, Survey: 0.05, Repair: 700, CoreReach: 4.73042,
			NeckLimit: 3, NeckGrowth: 10, NeckAlone: 0.6, NeckPocket: 0.06,
		}, 0x532b9c33},
		{Weights{
			StartRow: 0.9, StartCol: 0.5, Down: 1, Up: 1, SmallerRoom: 500, TakenSide: 3, TakenCorner: 0.20041,
			OtherEnd: 0.6, OtherEndRadius: 12, Chef: 1.89496, ChefRadius: 14, FleeRadius: 10, Straight: 0.97483,
			Guard: 10, Escape: 25, EscapeRadius: 38, EscapeCells: 2200, DangerRadius: 12, EscapeHome: 0.25,
			EscapeCalm: 0.5, Outward: 1.9381, Homeward: 2.05653, DepthCap: 7, Survey: 0.06, Repair: 700, CoreReach: 8,
			NeckLimit: 3, NeckGrowth: 10, NeckAlone: 0.6, NeckPocket: 0.06, Relief: 0.739801, ReliefMargin: 0.00405,
			ReliefEvery: 0.0007, Urgency: 0.25749, ExposurePocket: 0.0165675,
		}, 0xa6a585ed},
		{Weights{
			SmallerRoom: 100, TakenSide: 1.2, Chef: 2, ChefRadius: 14, Guard: 7, Outward: 1, Homeward: 0.5, DepthCap: 8,
			Survey: 0.06, Repair: 800, CoreReach: 4, StartCol: 0.5, Decoy: 0.1, DecoyLength: 400, DecoyGap: 12,
		}, 0xb99f28f6},
	}
	m := newMatch()
	for i, pin := range pins {
		var text []byte
		play := func() {
			for _, move := range m.record(t) {
				text = snake.AppendMove(text, move)
			}
		}
		m.start(-1, snake.Large, pin.weights)
		play()
		for seed := range int64(4) {
			m.start(seed, snake.Small, pin.weights)
			play()
		}
		random := rand.New(rand.NewPCG(4, 0))
		for seed := range int64(60) {
			m.startOn(t, seed, clutteredBoard(random, 70), pin.weights)
			play()
		}
		if got := crc32.ChecksumIEEE(text); got != pin.checksum {
			t.Errorf("weights %d: checksum %#08x, want %#08x", i, got, pin.checksum)
		}
	}
}
