// Package league ranks bots, keeps their games, and chooses the games to play next.
//
// Start at Tournament.Play. Beneath it a League does the sums, with numbers for bots and for cases
// (seeds or input files): Bradley-Terry ratings for several seats, and for a single player its
// share of the best score on each case.
package league

import (
	"encoding/binary"
	"slices"

	"bottune/internal/game"
	"bottune/tuner"
)

// A Game seats bots on a case.
type Game struct {
	Case         int
	Seats        []int // the bot in each seat
	tuner.Result       // without Scores if it failed
}

// Rules say what kind of league it is.
type Rules struct {
	game.Game
	Bots  int
	Cases int // how many there are, or 0 if seeds never run out
}

// A League collects games.
type League struct {
	Rules
	rounds []*round
	byKey  map[roundKey]*round
}

// A round is a lineup's games on one case, in which each bot takes each seat. It counts only as
// a whole, as a part would favour a seat.
type round struct {
	seatings [][]int
	games    []Game
}

type roundKey struct {
	gameCase int
	lineup   string
}

// New returns a league without games.
func New(rules Rules) *League { return &League{Rules: rules, byKey: map[roundKey]*round{}} }

// Add records a game that has been played. It replaces an earlier result of the same game.
func (l *League) Add(g Game) {
	seatings := rotations(g.Seats)
	key := keyOf(g.Case, seatings)
	r := l.byKey[key]
	if r == nil {
		r = &round{seatings: seatings}
		l.byKey[key], l.rounds = r, append(l.rounds, r)
	}
	r.games = append(slices.DeleteFunc(r.games, func(old Game) bool { return slices.Equal(old.Seats, g.Seats) }), g)
}

// rotations returns the different ways to turn a lineup round the table, sorted.
func rotations(lineup []int) [][]int {
	all := make([][]int, len(lineup))
	for i := range all {
		all[i] = slices.Concat(lineup[i:], lineup[:i])
	}
	slices.SortFunc(all, slices.Compare)
	return slices.CompactFunc(all, slices.Equal)
}

func keyOf(gameCase int, seatings [][]int) roundKey {
	var lineup []byte
	for _, bot := range seatings[0] {
		lineup = binary.AppendUvarint(lineup, uint64(bot))
	}
	return roundKey{gameCase, string(lineup)}
}

func (r *round) gameCase() int { return r.games[0].Case }
func (r *round) lineup() []int { return r.seatings[0] }

func (r *round) has(seats []int) bool {
	return slices.ContainsFunc(r.games, func(g Game) bool { return slices.Equal(g.Seats, seats) })
}

// scored reports whether all the round's games have been played, and none has failed.
func (r *round) scored() bool {
	failed := func(g Game) bool { return g.Scores == nil }
	return len(r.games) == len(r.seatings) && !slices.ContainsFunc(r.games, failed)
}

// A comparison is how bot a fared against bot b in one game.
type comparison struct {
	a, b   int
	points float64
}

// comparisons lists, for each case, what its scored rounds say about each two bots.
func (l *League) comparisons() (byCase [][]comparison) {
	index := map[int]int{}
	for _, r := range l.rounds {
		if !r.scored() {
			continue
		}
		i, known := index[r.gameCase()]
		if !known {
			i, index[r.gameCase()], byCase = len(byCase), len(byCase), append(byCase, nil)
		}
		for _, g := range r.games {
			for s, a := range g.Seats {
				for t, b := range g.Seats {
					if a < b {
						byCase[i] = append(byCase[i], comparison{a, b, l.Points(g.Scores[s], g.Scores[t])})
					}
				}
			}
		}
	}
	return byCase
}

// square returns an n by n table of zero values.
func square[T any](n int) [][]T {
	rows := make([][]T, n)
	for i := range rows {
		rows[i] = make([]T, n)
	}
	return rows
}
