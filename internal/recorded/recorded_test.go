package recorded

import (
	"reflect"
	"strings"
	"testing"
)

func TestReadKeepsLinesAsPrinted(t *testing.T) {
	games, err := read(strings.NewReader("seed -7\nsize 16 8\nturn 0000002a\n0>  WAIT\t\n0> \n1! silent\nfinal ff\nscores -1 3\n"))
	if err != nil {
		t.Fatal(err)
	}
	turn := Turn{Input: 42, Lines: [2][]string{{" WAIT\t", ""}}, Silent: [2]bool{false, true}}
	want := []Game{{Seed: -7, Width: 16, Height: 8, Turns: []Turn{turn}, Final: 255, Scores: [2]int{-1, 3}}}
	if !reflect.DeepEqual(games, want) {
		t.Errorf("got %+v, want %+v", games, want)
	}
}

func TestReadNamesTheBadLine(t *testing.T) {
	for _, text := range []string{"seed 1\n0> WAIT", "seed 1\nturn xyz", "seed 1\nmove 3"} {
		if _, err := read(strings.NewReader(text)); err == nil || !strings.Contains(err.Error(), "line 2") {
			t.Errorf("%q: got error %v, want one about line 2", text, err)
		}
	}
}
