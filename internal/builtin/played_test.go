package builtin

import (
	"slices"
	"testing"
	"testing/fstest"

	"bottune/internal/played"
)

func TestSourcesAreComparedWithoutTestsOrLineEnds(t *testing.T) {
	hash := func(rules, test string) string {
		return sourcesIn(fstest.MapFS{"game/rules.go": {Data: []byte(rules)}, "game/rules_test.go": {Data: []byte(test)}}, "game")
	}
	if hash("a\nb", "x") != hash("a\r\nb", "y") || hash("a\nb", "x") == hash("a\nc", "x") {
		t.Error("the hash does not follow the rules alone")
	}
	var all []string
	for _, game := range All {
		id := game.Played()[played.Release]
		all = append(all, id["the "+game.Game.Name+" rules"], id["the built-in bot"])
	}
	if slices.Sort(all); len(slices.Compact(all)) != 2*len(All) {
		t.Error("some of the embedded sources are not hashed")
	}
}
