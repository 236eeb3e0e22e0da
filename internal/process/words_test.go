package process

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestSplit(t *testing.T) {
	for line, want := range map[string][]string{
		`  python3   bot.py `:                  {"python3", "bot.py"},
		`C:\bots\a.exe --dir "C:\My Bots\"`:    {`C:\bots\a.exe`, "--dir", `C:\My Bots\`},
		`sh -c 'a && b 2>/dev/null' '' x"y z"`: {"sh", "-c", "a && b 2>/dev/null", "", "xy z"},
		`bot $HOME *`:                          {"bot", "$HOME", "*"},
	} {
		if got, err := Split(line, ""); err != nil || !slices.Equal(got, want) {
			t.Errorf("%s: got %q, %v", line, got, err)
		}
	}
	for line, cause := range map[string]string{
		"make && ./bot": "needs a shell", "./bot 2>log": "needs a shell", "a | b": "needs a shell", "cd x; ./bot": "needs a shell",
		`bot "x`: "unclosed", " ": "empty",
	} {
		if got, err := Split(line, ""); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%s: got %q, %v", line, got, err)
		}
	}
}

func TestSplitReadsWhatQuoteWrites(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		args := append([]string{"no-such-bot"}, rapid.SliceOf(rapid.StringMatching(`[a-c '"\\$&;|>é]*`)).Draw(t, "args")...)
		if got, err := Split(Quote(args...), ""); err != nil || !slices.Equal(got, args) {
			t.Fatalf("%s: got %q, %v", Quote(args...), got, err)
		}
	})
}
