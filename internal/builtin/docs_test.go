package builtin

import (
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"

	"bottune/internal/phrase"
	"bottune/internal/playable"
)

var update = flag.Bool("update", false, "rewrite the docs' tables of weights")

func weightsTable(t *testing.T, game *Host) string {
	shipped, err := game.Named(playable.Shipped)
	if err != nil {
		t.Fatalf("the shipped weights of %s: %v", game.Game.Name, err)
	}
	table := "\n| weight | initial | shipped | off | range | meaning |\n|---|---|---|---|---|---|\n"
	for i, w := range game.Game.Weights {
		off := ""
		if w.Off != nil {
			off = fmt.Sprint(*w.Off)
		}
		table += fmt.Sprintf("| `%s` | %v | %s | %s | %s | %s |\n", w.Name, w.Initial, phrase.Number(shipped.Weights[i]), off, phrase.Range(w),
			strings.ReplaceAll(w.About, "*", "×"))
	}
	return table
}

func TestDocsListTheWeights(t *testing.T) {
	const opening, closing = "<!-- weights -->", "<!-- /weights -->"
	for _, game := range All {
		path := "../../docs/" + game.Recipe.Bot + ".md"
		page, err := os.ReadFile(path)
		before, rest, _ := strings.Cut(strings.ReplaceAll(string(page), "\r\n", "\n"), opening)
		listed, after, found := strings.Cut(rest, closing)
		if err != nil || !found {
			t.Fatalf("%s has no place for its table: %v", path, err)
		}
		if table := weightsTable(t, game); *update {
			if err := os.WriteFile(path, []byte(before+opening+table+closing+after), 0o644); err != nil {
				t.Fatal(err)
			}
		} else if declarations(listed) != declarations(table) {
			t.Errorf("%s is out of date; run make docs", path)
		}
	}
}

// declarations drops the shipped column, so that exporting new weights fails no test.
func declarations(table string) (kept string) {
	for row := range strings.Lines(table) {
		if cells := strings.Split(row, "|"); len(cells) > 4 {
			kept += strings.Join(append(cells[:3], cells[4:]...), "|")
		}
	}
	return kept
}
