package cellbot

import (
	"encoding/binary"
	"hash/crc32"
	"os"
	"testing"
)

// pinnedWeights are spelled out, so that neither new initial values nor new
// weights that are off at zero move the checksum.
var pinnedWeights = Weights{
	Organ: 1, Voronoi: 0.5, RivalVoronoi: 0.1,
	ProteinA: 0.35, ProteinB: 0.35, ProteinC: 0.35, ProteinD: 0.35,
	HarvesterA: 18, HarvesterB: 18, HarvesterC: 20, HarvesterD: 18, HarvesterDecay: 3,
	Nearness: 0.4, NearnessFalloff: 0.6, NearnessRadius: 5,
	AttackNear: 4, AttackFar: 1.5,
	Starvation: 25, Stranded: 10, Missing: 1, MissingRadius: 10,
	TurnDecay: 0.015, StockDecay: 0.08, ClosingTurns: 6,
	Haste: 0.6, Idle: 0.5,
	PruneStock: 0.15, PruneIncome: 2, PruneFalloff: 0.75, PruneEat: 0.9, PruneBeside: 0.7,
	PruneRival: 0.005, PruneProtein: 1, PruneHorizon: 28,
	SporeLeapProtein: 0.03, SporeLeapRival: 0.2, SporeMinLeap: 3, SporeStandoff: 3,
}

// A change that is only meant to be faster or clearer must keep this checksum,
// or old weights files no longer play as they were measured.
func TestMovesArePinned(t *testing.T) {
	const want = 0xdf6a760d

	eager := pinnedWeights
	eager.Voronoi, eager.RivalVoronoi, eager.AttackNear, eager.Haste, eager.Idle = 0.3, 0.4, 11, 1.3, 2
	eager.NearnessRadius, eager.MissingRadius, eager.SporeMinLeap, eager.SporeStandoff = 9, 4, 1, 1
	thrifty := pinnedWeights
	thrifty.Organ, thrifty.ProteinC, thrifty.HarvesterA, thrifty.Nearness, thrifty.Idle = 2, 1.2, 40, 1.5, 0
	thrifty.NearnessRadius, thrifty.MissingRadius, thrifty.PruneHorizon, thrifty.ClosingTurns = 2, 20, 9, 25
	players := []Weights{pinnedWeights, eager, thrifty}

	table := newTable()
	var sums []byte
	for seed := range int64(60) {
		sum := table.checksum(seed, [2]Weights{players[seed%3], players[(seed+1)%3]})
		sums = binary.LittleEndian.AppendUint32(sums, sum)
	}
	if got := crc32.ChecksumIEEE(sums); got != want {
		t.Errorf("the checksum of the moves is %#08x, want %#08x", got, want)
	}
}

// The yardstick is the write-up's bot, tuned. The docs' figures are measured against it.
func TestTheYardstickKeepsItsMoves(t *testing.T) {
	const want = 0x70e23527

	file, err := os.ReadFile("../../experiments/cellularena/yardstick.json")
	if err != nil {
		t.Fatal(err)
	}
	yardstick := weightsIn(t, file)
	table := newTable()
	var sums []byte
	for seed := range int64(30) {
		sums = binary.LittleEndian.AppendUint32(sums, table.checksum(seed, [2]Weights{yardstick, pinnedWeights}))
	}
	if got := crc32.ChecksumIEEE(sums); got != want {
		t.Errorf("the checksum of the moves is %#08x, want %#08x", got, want)
	}
}

// Shipped weights switch on the parts that the write-up lacks, such as replies, doubts and
// rehearsals. They are pinned as a copy, so that shipping new ones does not move the checksums.
func TestShippedWeightsKeepTheirMoves(t *testing.T) {
	file, err := os.ReadFile("testdata/pinned.json")
	if err != nil {
		t.Fatal(err)
	}
	shipped := weightsIn(t, file)
	for _, c := range []struct {
		name   string
		search Search
		games  int64
		want   uint32
	}{
		{"fast", Fast, 12, 0xf54b0003},
		{"contest", Contest, 2, 0x4de505c7},
	} {
		table := newTable()
		var sums []byte
		for seed := range c.games {
			table.searches[seed%2], table.searches[1-seed%2] = c.search, Fast
			sums = binary.LittleEndian.AppendUint32(sums, table.checksum(seed, [2]Weights{shipped, shipped}))
		}
		if got := crc32.ChecksumIEEE(sums); got != c.want {
			t.Errorf("%s: the checksum of the moves is %#08x, want %#08x", c.name, got, c.want)
		}
	}
}
